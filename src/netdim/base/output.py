"""Write files so that a failure never costs what was there before, and notes so that none costs a file."""

import os
import secrets
import shutil
import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from netdim.base.errors import InputError, SettingError
from netdim.base.suffixes import format_suffix

Destination = str | os.PathLike[str]


def check_destination(
    destination: Destination,
    suffixes: Collection[str] = (),
    inputs: Iterable[Destination | None] = (),
    packed: bool = False,
) -> Path:
    """Refuse before the work starts what could not be written after it. `packed` allows .gz and its like."""
    path = Path(destination).expanduser()
    if suffixes and (format_suffix(path.name) if packed else path.suffix.lower()) not in suffixes:
        raise SettingError(f"{destination}: the name must end in {', '.join(suffixes)}")
    if path.is_dir():
        raise InputError(f"{destination}: that is a folder; give the name of a file")
    if not path.parent.is_dir():
        raise InputError(f"{destination}: the folder {path.parent} does not exist")
    # A file is replaced through its folder, and a pipe or a device is written to.
    needed = [path, path.resolve().parent] if path.is_file() else [path if path.exists() else path.parent]
    if not all(os.access(place, os.W_OK) for place in needed):
        raise InputError(f"{destination}: no permission to write there")
    if any(other and Path(other).expanduser().resolve() == path.resolve() for other in inputs):
        raise SettingError(f"{destination}: that file is already in use by this call; choose another name")
    return path


def check_destinations(
    outputs: Iterable[tuple[Destination | None, Collection[str]]], inputs: Iterable[Destination | None]
) -> None:
    """`check_destination` for each output that is given, with its suffixes. No two may be the same file."""
    taken = list(inputs)
    for destination, suffixes in outputs:
        if destination is not None:
            taken.append(check_destination(destination, suffixes, taken))


@contextmanager
def replacing(destination: Destination) -> Iterator[Path]:
    """A temporary path, with the same suffixes, that takes the destination's place once it is complete."""
    path = check_destination(destination)
    if path.exists() and not path.is_file():  # A pipe or a device must be written to, not replaced.
        yield path
        return
    path = path.resolve()
    draft = path.with_name(f".{secrets.token_hex(4)}-{path.name}")
    try:
        yield draft
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    except OSError as error:
        raise InputError(f"{destination}: {(error.strerror or str(error)).lower()}") from None
    finally:
        draft.unlink(missing_ok=True)


def print_note(text: str) -> None:
    """On standard error. The work goes on if nobody reads that any more, as after `2>&1 | head`."""
    try:
        print(text, file=sys.stderr, flush=True)
    except BrokenPipeError:
        silence(sys.stderr)


def silence(stream: TextIO) -> None:
    """For a stream that has failed. Python would flush it once more at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
