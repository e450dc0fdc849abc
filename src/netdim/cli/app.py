"""The entry point: the list of commands, and exit statuses."""

import errno
import gc
import importlib
import io
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from functools import wraps
from typing import Annotated, Any, NoReturn

import typer

import netdim
from netdim.base.errors import InputError, SettingError
from netdim.base.output import print_note, silence
from netdim.cli.flags import with_flags
from netdim.cli.groups import with_groups
from netdim.cli.lists import SpacedLists

# Each is a function in the module of its name.
COMMANDS = (
    "info",
    "dimension",
    "map",
    "geometry",
    "lid",
    "embed",
    "evaluate",
    "compare",
    "links",
    "survey",
    "report",
    "generate",
    "convert",
    "figure",
)
_OUTPUT_FAILURES = (errno.EPIPE, errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_OBJECTS_PER_COLLECTION = 200_000


def application(commands: Sequence[str] = COMMANDS) -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(invoke_without_command=True)(overview)
    for name in commands:
        module = importlib.import_module(f"netdim.cli.{name}")
        app.command(cls=SpacedLists)(with_groups(_printing_last(getattr(module, name))))
    return app


def _printing_last(command: Callable[..., None]) -> Callable[..., None]:
    """Hold back what a command prints until it ends, so that no failure to print can cost a file."""

    @wraps(command)
    def held(*arguments: Any, **options: Any) -> None:
        try:
            with redirect_stdout(printed := io.StringIO()):
                command(*arguments, **options)
        finally:
            try:
                print(printed.getvalue(), end="", flush=True)
            except BrokenPipeError:  # The reader, such as `head`, has what it wants.
                silence(sys.stdout)

    return held


def overview(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """How many dimensions does a network have? Try: netdim dimension example:girg"""
    if version:
        print(f"netdim {netdim.__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        print(context.get_help())
        raise typer.Exit(2)


def run(arguments: list[str]) -> int:
    """Run one call, and return its exit status."""
    app = application([name for name in arguments[:1] if name in COMMANDS] or COMMANDS)
    try:
        status = app(arguments, prog_name="netdim", standalone_mode=False)
        sys.stdout.flush()
    except InputError as error:
        return _fail(str(error), 1)
    except SettingError as error:
        return _fail(str(error), 2)
    except MemoryError:
        return _fail("this machine has too little memory for that", 1)
    except KeyboardInterrupt:
        return 130
    except typer.Abort as error:  # typer takes any EOFError for the end of a prompt, and netdim has none.
        raise error.__cause__ or error from None
    except typer.TyperException as error:
        message = " ".join(error.format_message().replace("Value error, ", "").split())
        return _fail(f"{message.rstrip('.')}. See --help", 2)
    except OSError as error:
        # Files report their own failures, so this one is of standard output.
        if error.errno not in _OUTPUT_FAILURES:
            raise
        silence(sys.stdout)
        if error.errno == errno.EPIPE:
            return 0
        return _fail(f"standard output: {os.strerror(error.errno).lower()}", 1)
    return status if isinstance(status, int) else 0


def _fail(message: str, status: int) -> int:
    print_note(f"netdim: {with_flags(message)}{'' if message.endswith('?') else '.'}")
    return status


def main() -> NoReturn:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Ids may be in a script that the terminal lacks.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Work is threaded in chunks already.
    # Imports make a great many objects that last, and searching them for garbage takes a fifth of a quick command.
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
    status = run(sys.argv[1:])
    gc.freeze()
    if status == 130:
        os._exit(status)  # Threads may be in the middle of a kernel, and nothing of theirs is wanted.
    sys.exit(status)
