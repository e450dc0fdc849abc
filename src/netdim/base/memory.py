"""Refusing work that cannot fit in memory, before it starts."""

from netdim.base.errors import require


def check_memory(needed_bytes: float, subject: str, cure: str) -> None:
    import psutil

    needed, present = needed_bytes / 2**30, psutil.virtual_memory().total / 2**30
    require(
        needed <= present,
        f"{subject} would need about {needed:,.0f} GiB of memory, and this machine has {present:,.0f}. {cure}",
    )
