"""What a file's name says."""

import re
from pathlib import PurePath

PACKED_SUFFIXES = (".gz", ".bz2", ".xz", ".zst")
_COMPANION = re.compile(
    r"^(\.|~\$|read_?me|(licen[cs]e|copying|citation|changelog)(\.(txt|cff))?$|(meta|ent|gprops)\.)|"
    r"(^|[._-])(nodes?|vertices|labels?|attrs?|attributes|features?|positions|coord(inate)?s)"
    r"(_labels|_attrs|list)?\.(csv|tsv|txt)$|"
    r"\.(node_labels|node_attrs|nodes|labels|positions|coords|html?|md|rst|pdf|docx?|bib|png|jpe?g|svg)$|"
    r"\.(py|ipynb|r|sh|log|emb|vec|radii)$|^(thumbs\.db|desktop\.ini)$"
)


def format_suffix(name: str) -> str:
    """
    >>> format_suffix("web.v2.MTX.gz")
    '.mtx'
    """
    suffixes = [suffix.lower() for suffix in PurePath(name).suffixes]
    return next((suffix for suffix in reversed(suffixes) if suffix not in PACKED_SUFFIXES), "")


def is_companion(name: str) -> bool:
    """Whether a file in an archive or a folder is named like a readme, a picture or a table about nodes.

    >>> is_companion("cora.labels.gz"), is_companion("cora.edges.gz")
    (True, False)
    """
    path = PurePath(name.lower())
    return bool(_COMPANION.search(path.stem if path.suffix in PACKED_SUFFIXES else path.name))
