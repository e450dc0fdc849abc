"""Sending out the networks that the table lacks, and saving their rows as they come back."""

from collections.abc import Callable
from typing import Any

from netdim.io.collection import identity
from netdim.io.ledger import Ledger, Row
from netdim.io.output import Destination
from netdim.parallel import reporter, run_each, thread_count
from netdim.results import counted
from netdim.workflows.cluster import Killed, connected, run_all
from netdim.workflows.survey.result import Survey
from netdim.workflows.survey.row import COLUMNS, Job, digest_of, survey_one


def run_survey(
    locations: list[str],
    new_job: Callable[[str, str | None], Job],
    output: Destination | None,
    scheduler: Any,
    notes: list[str],
    work: Callable[[Job], Row] = survey_one,
) -> Survey:
    with Ledger(output, COLUMNS, ["file"], in_order=True) as ledger:
        # A file keeps the name that it has in the table, however it is spelled now.
        names = {identity(row["file"]): row["file"] for row in ledger.rows if row["file"]}
        locations = [names.get(identity(location), location) for location in locations]
        jobs = list(map(new_job, locations, run_each(digest_of, locations, label="Looking for changes")))
        waiting = [job for job in jobs if not job.is_done(ledger.find({"file": job.location}))]
        if waiting:
            with (
                connected(scheduler, min(thread_count(), len(waiting))) as client,
                reporter().task("Surveying", len(waiting)) as advance,
            ):
                reporter().note(f"Surveying {counted(len(waiting), 'network')}.")
                for job, row in run_all(client, work, waiting, ledger.save_if_due):
                    ledger.add(
                        job.row({"error": row.reason}, final=False) if isinstance(row, Killed) else row
                    )
                    advance(1)
    asked = set(locations)
    rows = [{name: row[name] for name in COLUMNS} for row in ledger.rows if row["file"] in asked]
    if others := len(ledger.rows) - len(rows):
        notes.append(f"The table also keeps {counted(others, 'row')} of other files, not counted here.")
    return Survey(tuple(rows), len(waiting), tuple(notes))
