"""A table of finished work, saved as it grows, so that a long job can resume."""

import errno
import time
from collections.abc import Hashable, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, nullcontext
from pathlib import Path
from typing import Any, Self

import filelock
import polars as pl

from netdim.base.output import Destination, check_destination
from netdim.io.sources.source import prefix_errors
from netdim.io.tables.write import TABLE_SUFFIXES, write_table
from netdim.kernels.parallel import reporter
from netdim.studies.jobs.saved import read_saved

Row = dict[str, Any]

_SAVING_SHARE = 0.05
_NO_LOCKS = (errno.ENOLCK, errno.EOPNOTSUPP, errno.ENOTSUP, errno.ENOSYS, errno.EINVAL)


class Checkpoint:
    """One row for each value of the `keys` columns. Without a destination it lives in memory.

    Each save replaces the whole file at once, so a kill at any moment leaves a complete table. A second
    checkpoint of the same file waits until the first is closed.
    A stored table may lack the `optional` columns, as one from before they were added does. Its rows then get
    the given values there.
    """

    def __init__(
        self,
        destination: Destination | None,
        columns: Mapping[str, type],
        keys: Sequence[str],
        in_order: bool = False,
        optional: Mapping[str, Any] | None = None,
    ) -> None:
        self._path = None if destination is None else check_destination(destination, TABLE_SUFFIXES)
        self._schema, self._keys, self._in_order = pl.Schema(columns), keys, in_order
        self._rows: dict[Hashable, Row] = {}
        self._foreign: list[str] = []
        self._style: dict[str, Any] = {}
        self._unsaved, self._due = False, 0.0
        with ExitStack() as stack:
            if self._path:
                with prefix_errors(self._path):
                    stack.enter_context(_lock(self._path))
            if self._path and self._path.is_file() and self._path.stat().st_size:
                with prefix_errors(self._path):
                    table, self._style = read_saved(self._path, self._schema, keys[0], optional or {})
                self._take(table)
            self._lock = stack.pop_all()

    def find(self, keys: Row) -> Row | None:
        return self._rows.get(self._key(keys))

    def add(self, row: Row) -> None:
        key = self._key(row)
        self._rows[key], self._unsaved = self._rows.get(key, {}) | row, True
        self.save_if_due()

    @property
    def rows(self) -> list[Row]:
        """As they were added or, if `in_order`, by their first key."""
        rows = list(self._rows.values())
        return sorted(rows, key=lambda row: row[self._keys[0]] or "") if self._in_order else rows

    def save_if_due(self) -> None:
        """Saving takes at most a twentieth of the time, however long the table grows."""
        if time.monotonic() >= self._due:
            self._save()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        with self._lock:
            self._save()

    def _take(self, table: pl.DataFrame) -> None:
        """Columns and rows that the user added are kept, even rows with no key or a repeated one."""
        self._foreign = [name for name in table.columns if name not in self._schema]
        self._schema = table.schema
        for place, row in enumerate(table.iter_rows(named=True)):
            self._rows[place if self._key(row) in self._rows else self._key(row)] = row

    def _save(self) -> None:
        if self._path and self._unsaved:
            start = time.monotonic()
            write_table(pl.DataFrame(self.rows, self._schema), self._path, self._foreign, **self._style)
            self._unsaved, self._due = False, start + (time.monotonic() - start) / _SAVING_SHARE

    def _key(self, row: Row) -> Hashable:
        return tuple(row.get(name) for name in self._keys)


def _lock(path: Path) -> AbstractContextManager[object]:
    """The lock is a file of its own, since each save replaces the table's."""
    real = path.resolve()
    lock = filelock.FileLock(real.with_name(f".{real.name}.lock"))
    try:
        return lock.acquire(blocking=False)
    except filelock.Timeout:
        reporter().note(f"Another run is writing to {path}. Waiting for it; Ctrl-C stops.")
        return lock.acquire()
    except (OSError, NotImplementedError) as error:
        if isinstance(error, OSError) and error.errno not in _NO_LOCKS:
            raise
        reporter().note(f"The file system has no locks. Start no other run on {path} until this one ends.")
        return nullcontext()
