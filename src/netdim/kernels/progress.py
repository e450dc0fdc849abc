"""Progress and notes on standard error."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from typing import Any

from netdim.base.output import print_note

_PATIENCE_SECONDS = 0.4


class Terminal:
    """Shows a bar once a task has lasted long enough to be waited for, and only on a terminal."""

    def __init__(self, reword: Callable[[str], str] = str) -> None:
        self._reword = reword
        self._told_of_compiling = False
        self._bars: Any = None

    def note(self, text: str) -> None:
        print_note(self._reword(text))

    def compiling(self, cached: bool) -> None:
        if not self._told_of_compiling:
            self._told_of_compiling = True
            self.note(
                "Compiling kernels. This happens once for each install."
                if cached
                else "Compiling kernels. To do so only once, set NUMBA_CACHE_DIR to a writable folder."
            )

    @contextmanager
    def task(self, label: str, total: int | None) -> Iterator[Callable[[int], None]]:
        """A task with no total is a heading for those within it. One with a total speaks for them."""
        if not sys.stderr.isatty() or (
            self._bars and any(task.total is not None for task in self._bars.tasks)
        ):
            yield lambda steps: None
            return
        with nullcontext(self._bars) if self._bars else self._showing() as bars:
            task = bars.add_task(label, total=total)
            try:
                yield partial(bars.advance, task)
            finally:
                bars.remove_task(task)

    @contextmanager
    def _showing(self) -> Iterator[Any]:
        self._bars = bars = _new_bars()
        timer = threading.Timer(_PATIENCE_SECONDS, bars.start)
        timer.start()
        try:
            yield bars
        finally:
            timer.cancel()
            timer.join()
            self._bars = None
            if bars.live.is_started:
                bars.stop()


def _new_bars() -> Any:
    from rich import progress
    from rich.console import Console

    columns = progress.TextColumn("{task.description}", markup=False), progress.BarColumn()
    return progress.Progress(
        *columns,
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
