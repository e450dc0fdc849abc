"""Many networks at once. docs/surveys.md says more."""

import os
import re
from collections.abc import Iterable
from typing import Any

from netdim.base.arrays import Seed
from netdim.base.errors import InputError
from netdim.base.output import Destination
from netdim.base.wording import counted
from netdim.dimension.methods import DEFAULT_METHOD, check_verdict_method
from netdim.io.graphs.collection import find_graphs, identity, is_file, networks_in
from netdim.io.graphs.read import checked
from netdim.io.sources.source import Location
from netdim.io.tables.options import ReadOptions
from netdim.kernels.parallel import reporter, run_each, thread_count
from netdim.kernels.randomness import whole_seed
from netdim.kernels.running import running
from netdim.studies.jobs.checkpoint import Checkpoint, Row
from netdim.studies.jobs.cluster import connected
from netdim.studies.jobs.dispatch import Killed, run_all
from netdim.studies.jobs.fingerprint import fingerprint
from netdim.studies.survey.result import Survey
from netdim.studies.survey.row import ADDED_COLUMNS, COLUMNS, KEYS, Job, digest_of, modules_of, survey_one

_MEMBER = re.compile(r"\[[^\[\]/]*\]$")


def survey(
    paths: Location | Iterable[Location],
    output: Destination | None = None,
    *,
    method: str = DEFAULT_METHOD,
    scheduler: Any = None,
    largest_component: bool = False,
    rng: Seed = 0,
    threads: int | None = None,
    progress: bool = False,
    **reading: Any,
) -> Survey:
    """The dimension of many networks. A file that fails is in `errors`, and raises nothing.

    Args:
        paths: Files, folders, globs, URLs or lists of URLs. Each network in a stack gets a row.
        output: A .csv, .tsv or .parquet that keeps rows as they arrive. A later call does only what has changed.
            Rows that another `model` made are kept, and not reused.
        method: "auto", the quicker "learned", or "fit". The table keeps the rows of each side by side.
        scheduler: A Dask address or `Client`. Without one, processes are started here.
        largest_component: Whether to keep only that of each network.
        rng: A seed or a NumPy generator.
        threads: How many processes to start; one for each core by default.
        progress: Whether to show progress on standard error.
        **reading: The options of `read_graph`.
    """
    check_verdict_method(method)
    options, notes = checked(ReadOptions(**reading)), list[str]()
    seed, model = whole_seed(rng), fingerprint(*modules_of(method))
    listed = [paths] if isinstance(paths, str | os.PathLike) else paths
    with running(threads, progress):
        locations = find_graphs(listed, [output] if output else [], notes)
        with Checkpoint(output, COLUMNS, KEYS, in_order=True, optional=ADDED_COLUMNS) as checkpoint:
            # A file keeps the name that it has in the table, however it is spelled now.
            files = [_MEMBER.sub("", row["file"]) for row in checkpoint.rows if row["file"]]
            names = {identity(file): file for file in files if is_file(file)}
            locations = [names.get(identity(location), location) for location in locations]
            digests = run_each(digest_of, locations, label="Looking for changes")
            jobs = [
                Job(location, digest, options, largest_component, seed, method, model, member)
                for location, digest in zip(locations, digests, strict=True)
                for member in networks_in(location, options) or [None]  # type: ignore[list-item]
            ]
            found = {job.name: checkpoint.find(job.key) or {} for job in jobs}
            if waiting := [job for job in jobs if not job.is_done(found[job.name])]:
                found |= _computed(waiting, checkpoint, scheduler, notes)
    if others := len(checkpoint.rows) - len(found):
        kept = counted(others, "other row")
        notes.append(f"The table also keeps {kept}, of other files, methods or models, not counted here.")
    rows = ({column: found[name][column] for column in COLUMNS} for name in sorted(found))
    return Survey(tuple(rows), len(waiting), tuple(notes))


def _computed(jobs: list[Job], checkpoint: Checkpoint, scheduler: Any, notes: list[str]) -> dict[str, Row]:
    """Each job's row by name. They are saved as they come back."""
    rows, spared = {}, 0
    with (
        connected(scheduler, min(thread_count(), len(jobs)), modules_of(jobs[0].method)) as client,
        reporter().task("Surveying", len(jobs)) as advance,
    ):
        reporter().note(f"Surveying {counted(len(jobs), 'network')}.")
        for job, outcome in run_all(client, survey_one, jobs, checkpoint.save_if_due):
            row = rows[job.name] = _as_row(job, outcome)
            before = checkpoint.find(job.key) or {}
            # A mistyped option or a folder that is offline must not cost a result that still holds.
            may_hold = not is_file(job.location) or job.digest in (None, before.get("input"))
            if row["error"] and before.get("verdict") and may_hold:
                spared += 1
            else:
                checkpoint.add(row)
            advance(1)
    if spared:
        notes.append(f"The table keeps the earlier result of {counted(spared, 'network')} that failed now.")
    return rows


def _as_row(job: Job, outcome: Row | Killed | None) -> Row:
    if isinstance(outcome, Killed):
        return job.row({"error": outcome.reason}, final=False)
    if outcome is None and digest_of(job.location) == job.digest:
        raise InputError(
            f"{job.name}: a worker cannot see it, or sees another file there. "
            "Put the files where all machines see them at one path, or give URLs"
        )
    return outcome or job.row({"error": "it was changed or removed during the survey"}, final=False)
