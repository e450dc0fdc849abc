"""The one way to run work on Dask: a cluster of our own or the user's, and results as they arrive."""

import importlib.metadata
import itertools
import logging
import queue
import signal
import sys
import time
import uuid
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from importlib.machinery import ModuleSpec
from multiprocessing import resource_tracker
from typing import Any, TypeVar

import netdim
from netdim.errors import InputError, refusing
from netdim.parallel import execution, reporter

Item = TypeVar("Item")
Output = TypeVar("Output")

_CONNECT_SECONDS, _POLL_SECONDS, _PATIENCE_SECONDS = 4, 0.2, 3
_TASKS_PER_THREAD = 2


@dataclass(frozen=True)
class Killed:
    """In place of the output of work whose worker died every time, even with no other work of ours running."""

    reason: str = "it kept killing its worker, most likely for lack of memory"


@contextmanager
def connected(scheduler: Any, workers: int) -> Iterator[Any]:
    """A client for an address, a cluster or a client. For None, of `workers` new processes on loopback."""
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
            _check_versions(client)
        yield client


def run_all(
    client: Any, work: Callable[[Item], Output], items: Iterable[Item], idle: Callable[[], None]
) -> Iterator[tuple[Item, Output | Killed]]:
    """Each item with `work(item)`, as it finishes. `idle` is called while there is nothing to yield."""
    suspects = []
    for item, output in _stream(client, work, iter(items), idle):
        if isinstance(output, Killed):
            suspects.append(item)
        else:
            yield item, output
    # Dask blames all the tasks that a dead worker held, so each gets another chance on its own.
    for item in suspects:
        yield from _stream(client, work, iter([item]), idle)


def _stream(
    client: Any, work: Callable[[Item], Output], items: Iterator[Item], idle: Callable[[], None]
) -> Iterator[tuple[Item, Output | Killed]]:
    """Few tasks are out at a time, so memory does not grow with the number of items."""
    running: dict[Any, Item] = {}
    finished: queue.SimpleQueue[Any] = queue.SimpleQueue()
    capacity = _Capacity(client)
    try:
        while True:
            for item in itertools.islice(items, max(0, capacity.tasks() - len(running))):
                with warnings.catch_warnings():
                    warnings.filterwarnings(
                        "ignore", "Sending large graph"
                    )  # Scattered data would die with a worker.
                    future = client.submit(
                        partial(_on_one_thread, work, item), key=f"netdim-{uuid.uuid4().hex}"
                    )
                running[future] = item
                future.add_done_callback(finished.put)
            if not running:
                return
            try:
                future = finished.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                idle()
                continue
            yield running.pop(future), _output(future)
            future.release()
    finally:
        for future in running:
            future.release()


class _Capacity:
    """Follows a cluster that grows or shrinks, and notices one that is gone."""

    def __init__(self, client: Any) -> None:
        self._client, self._threads, self._checked, self._told = client, 0, -1.0, False
        self._staffed = time.monotonic()

    def tasks(self) -> int:
        if (now := time.monotonic()) > self._checked + 1:
            with _losing_scheduler():
                self._threads, self._checked = sum(self._client.nthreads().values()), now
            if self._threads:
                self._staffed, self._told = now, False
            elif now > self._staffed + _PATIENCE_SECONDS and not self._told:
                self._told = True
                reporter().note("The cluster has no workers. Waiting for one; Ctrl-C stops.")
        return _TASKS_PER_THREAD * max(1, self._threads)


def _on_one_thread(work: Callable[[Item], Output], item: Item) -> Output:
    with execution(1):  # Dask has given this task one thread.
        return work(item)


def _output(future: Any) -> Any:
    from distributed import KilledWorker

    with _losing_scheduler():
        error = future.exception()
        if error is None:
            return future.result()
    if isinstance(error, KilledWorker):
        return Killed()
    raise error


@contextmanager
def _losing_scheduler() -> Iterator[None]:
    try:
        yield
    except (OSError, CancelledError, AttributeError):  # A closed client has no scheduler to ask.
        raise InputError("the scheduler was lost. What is saved stays saved: run again to go on") from None


def _check_versions(client: Any) -> None:
    with refusing("netdim must be installed for the scheduler and for every worker"):
        found = {client.run_on_scheduler(importlib.metadata.version, "netdim")}
        found |= set(client.run(importlib.metadata.version, "netdim").values())
    if others := found - {netdim.__version__}:
        raise InputError(
            f"the cluster has netdim {min(others)}, and this is {netdim.__version__}. Install the same on both"
        )


@contextmanager
def _own_cluster(workers: int) -> Iterator[Any]:
    from distributed import LocalCluster

    # A spawned process runs the caller's script again, unless that goes by this name. Workers need none of it.
    main = sys.modules["__main__"]
    spec, main.__spec__ = getattr(main, "__spec__", None), ModuleSpec("__main__", None)
    with ExitStack() as stack:
        stack.callback(setattr, main, "__spec__", spec)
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


@contextmanager
def _without_dask_logs() -> Iterator[None]:
    """What matters in them reaches the caller as a result or an error."""
    from distributed.utils import silence_logging_cmgr

    with silence_logging_cmgr(logging.CRITICAL + 1):
        yield
