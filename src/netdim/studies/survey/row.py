"""What a worker does with one network."""

import hashlib
import json
from dataclasses import dataclass, replace
from pathlib import Path

import netdim
from netdim.base.errors import InputError, NetdimError
from netdim.base.wording import printable
from netdim.core.graph import Cleaning
from netdim.dimension.api import estimate_dimension, second_opinion
from netdim.dimension.methods import METHODS
from netdim.io.graphs.collection import identity, is_file
from netdim.io.graphs.read import read
from netdim.io.sources.download import current_version, distrust_copy
from netdim.io.sources.urls import is_url, shareable
from netdim.io.tables.options import ReadOptions
from netdim.measures.ties import largest_component
from netdim.measures.triangles import local_clustering
from netdim.studies.jobs.checkpoint import Row

COLUMNS: dict[str, type] = {
    "file": str,
    **dict.fromkeys(("nodes", "edges"), int),
    "clustering": float,
    **dict.fromkeys(("dimension", "interval_low", "interval_high"), int),
    "verdict": str,
    "ceiling": int,
    **dict.fromkeys(("temperature", "band_estimate"), float),
    **dict.fromkeys(("error", "cleaning", "settings", "input", "version", "method", "process"), str),
    **dict.fromkeys(("no_geometry_chance", "estimate", "estimate_error"), float),
    "model": str,
}
ADDED_COLUMNS = {"method": "fit"} | dict.fromkeys(
    ("process", "no_geometry_chance", "estimate", "estimate_error", "model")
)
"""What an older table may lack, and what its rows hold there."""
KEYS = ("file", "method", "model")
_FROM_RESULT = (
    "dimension",
    "estimate",
    "estimate_error",
    "verdict",
    "ceiling",
    "temperature",
    "process",
    "no_geometry_chance",
)


@dataclass(frozen=True)
class Job:
    location: str
    digest: str | None
    """Of the file as the client sees it. None where it cannot read it."""
    reading: ReadOptions
    largest_component: bool
    seed: int
    method: str
    model: str | None = None
    """The fingerprint of `modules_of(method)`."""
    member: str | None = None
    """Which of the file's networks, if it holds several."""

    @property
    def name(self) -> str:
        """For the table: with no password or query, and with bytes that are not text spelled out."""
        location = self.location if is_file(self.location) else identity(self.location)
        location += f"[{self.member}]" if self.member else ""
        return location.encode(errors="backslashreplace").decode()

    @property
    def settings(self) -> str:
        chosen = {name: value for name, value in vars(self.reading).items() if value is not None}
        chosen |= {"largest_component": True} if self.largest_component else {}
        return json.dumps({"seed": self.seed, **chosen})

    @property
    def key(self) -> Row:
        return {"file": self.name, "method": self.method, "model": self.model}

    def is_done(self, row: Row) -> bool:
        return bool(self.digest) and (row.get("input"), row.get("settings")) == (self.digest, self.settings)

    def row(self, values: Row, final: bool = True) -> Row:
        """A row that is not `final` has no digest, so the next run tries it again."""
        made = {
            "settings": self.settings,
            "input": self.digest if final else None,
            "version": netdim.__version__,
        }
        return dict.fromkeys(COLUMNS) | self.key | values | made


def modules_of(method: str) -> list[str]:
    """All that makes a row. Readers and methods are named, since no import leads to them."""
    estimators = [METHODS[name].location.partition(":")[0] for name in (method, "bands")]
    return [__name__, "netdim.io.graphs", *estimators]


def digest_of(location: str) -> str | None:
    try:
        if not is_file(location):
            return f"served:{current_version(location)[:16]}" if is_url(location) else "address"
        with Path(location).open("rb") as file:
            return f"sha256:{hashlib.file_digest(file, 'sha256').hexdigest()[:16]}"
    except (OSError, InputError):
        return None


def survey_one(job: Job) -> Row | None:
    """None where the file is not here as the client saw it."""
    if is_file(job.location) and job.digest and digest_of(job.location) != job.digest:
        return None
    try:
        return job.row(_measure(job))
    except NetdimError as error:
        return job.row(
            {"error": printable(str(error).removeprefix(f"{shareable(job.location)}: "))},
            final=is_file(job.location),
        )
    except Exception as error:  # One network must not cost the others.
        return job.row({"error": printable(f"{type(error).__name__}: {error}"[:300])}, final=False)


def _measure(job: Job) -> Row:
    if is_url(job.location):
        distrust_copy(job.location)
    graph = read(job.location, replace(job.reading, member=job.member or job.reading.member))
    graph = largest_component(graph) if job.largest_component else graph
    result = estimate_dimension(graph, job.method, rng=job.seed)
    low, high = result.interval or (None, None)
    return {
        "nodes": graph.node_count,
        "edges": graph.edge_count,
        "clustering": float(local_clustering(graph.adjacency).mean()),
        "interval_low": low,
        "interval_high": None if result.open_ended else high,
        **{name: getattr(result, name, None) for name in _FROM_RESULT},
        "band_estimate": second_opinion(result, graph, "bands").estimate,
        "cleaning": None if graph.cleaning == Cleaning() else str(graph.cleaning),
    }
