"""What a file's name says."""

from pathlib import PurePath

PACKED_SUFFIXES = (".gz", ".bz2", ".xz")


def format_suffix(name: str) -> str:
    """
    >>> format_suffix("web.v2.MTX.gz")
    '.mtx'
    """
    suffixes = [suffix.lower() for suffix in PurePath(name).suffixes]
    return next((suffix for suffix in reversed(suffixes) if suffix not in PACKED_SUFFIXES), "")
