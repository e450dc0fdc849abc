"""A Dask client: of the user's cluster, or of one that is started here."""

import logging
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from importlib.machinery import ModuleSpec
from multiprocessing import resource_tracker
from typing import Any

from netdim.base.errors import InputError, refusing
from netdim.base.process_wide import process_wide
from netdim.studies.jobs.fingerprint import fingerprint

_CONNECT_SECONDS = 4


@contextmanager
def connected(scheduler: Any, workers: int, modules: Sequence[str] = ()) -> Iterator[Any]:
    """A client for an address, a cluster or a client. For None, of `workers` new processes on loopback.

    A cluster is refused unless its `modules` have the same fingerprint as here.
    """
    from distributed import Client

    with ExitStack() as stack:
        if isinstance(scheduler, Client):
            client = scheduler
        else:
            stack.enter_context(_without_dask_logs())
            target = stack.enter_context(_own_cluster(workers)) if scheduler is None else scheduler
            with refusing(f"no Dask scheduler answers at {scheduler}", lambda text: text.split(" after ")[0]):
                client = Client(target, timeout=_CONNECT_SECONDS if scheduler else 60, set_as_default=False)
            stack.callback(client.close)
        if scheduler is not None:
            _check_fingerprints(client, modules)
        yield client


def _check_fingerprints(client: Any, modules: Sequence[str]) -> None:
    advice = "the same netdim as here must be installed for the scheduler and for every worker"
    with refusing(f"the scheduler was lost, or cannot load netdim: {advice}"):
        found = {client.run_on_scheduler(fingerprint, *modules), *client.run(fingerprint, *modules).values()}
    if found != {fingerprint(*modules)}:
        raise InputError(f"the cluster has other methods or models: {advice}")


@contextmanager
def _own_cluster(workers: int) -> Iterator[Any]:
    from distributed import LocalCluster

    with _spawning_workers(), ExitStack() as stack:
        with _interrupts_held():
            cluster = LocalCluster(
                n_workers=workers,
                threads_per_worker=1,
                memory_limit=0,  # One graph may need far more than an even share.
                host="127.0.0.1",
                dashboard_address=None,
                scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
                silence_logs=logging.CRITICAL + 1,
                env={"POLARS_MAX_THREADS": "1"},
            )
            stack.enter_context(cluster)
        yield cluster


@process_wide
@contextmanager
def _spawning_workers() -> Iterator[None]:
    """Lasts as long as the cluster, since a worker that dies is spawned again."""
    import dask.config

    # A spawned process runs the caller's script again, unless that goes by this name. Workers need none of it.
    main = sys.modules["__main__"]
    spec, main.__spec__ = getattr(main, "__spec__", None), ModuleSpec("__main__", None)
    # Dask passes these to its workers by setting them in this process.
    names = [*dask.config.get("distributed.nanny.pre-spawn-environ"), "PYTHONHASHSEED", "__DASK_PARENT_PID"]
    variables = {name: os.environ.get(name) for name in names}
    try:
        yield
    finally:
        main.__spec__ = spec
        for name, value in variables.items():
            if value is None:
                os.environ.pop(name, None)
            else:
                os.environ[name] = value


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Threads and processes that start meanwhile never see Ctrl-C, which a terminal sends to them all."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    resource_tracker.ensure_running()  # Starting it later would lift the block.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@process_wide
@contextmanager
def _without_dask_logs() -> Iterator[None]:
    """What matters in them reaches the caller as a result or an error."""
    from distributed.utils import silence_logging_cmgr

    with silence_logging_cmgr(logging.CRITICAL + 1):
        yield
