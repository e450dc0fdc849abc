"""The `threads` and `progress` arguments that public functions share."""

from contextlib import AbstractContextManager

from netdim.display.progress import Terminal
from netdim.parallel import execution


def running(threads: int | None, progress: bool) -> AbstractContextManager[None]:
    return execution(threads, Terminal() if progress else None)
