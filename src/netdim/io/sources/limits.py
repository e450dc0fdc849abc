"""Sizes past which a file is refused, each far above what real data needs. docs/formats.md lists them."""

from netdim.base.errors import InputError

MAX_LINE_BYTES = 16 << 20
MAX_EXPANSION = 200
MAX_LAYERS = 100_000
FREE_EXPANSION_BYTES = 128 << 20
FREE_DECLARED_NODES = 20_000_000


def expansion_limit(packed_bytes: int) -> int:
    return max(FREE_EXPANSION_BYTES, MAX_EXPANSION * packed_bytes)


def check_expansion(unpacked_bytes: int, packed_bytes: int) -> None:
    if unpacked_bytes > expansion_limit(packed_bytes):
        raise InputError(
            f"it unpacks to more than {expansion_limit(packed_bytes) >> 20:,} MiB, the limit for an archive "
            "of its size. If you trust it, unpack it first"
        )


def check_complete(declarer: str, declared: int, found: int, noun: str, cure: str = "") -> None:
    """Where a file says how many rows it has, a cut shows."""
    if found != declared:
        cause = "The file may be cut off" if found < declared else "Correct that line"
        raise InputError(
            f"{declarer} declares {declared:,} {noun}, and {found:,} follow. {cause}{cure and '; '}{cure}"
        )


def check_declared_nodes(nodes: int, file_bytes: int, free: int = FREE_DECLARED_NODES) -> None:
    """A few bytes can declare any number of nodes, and each costs memory."""
    limit = max(free, file_bytes)
    if not 0 <= nodes <= limit:
        raise InputError(f"it declares {nodes:,} nodes; the limit for a file of its size is {limit:,}")
