"""The first lines of a text table, and the separator that they show."""

import re
from dataclasses import dataclass
from functools import cached_property

from netdim.base.errors import InputError, SettingError, setting
from netdim.io.sources.text import Line, lines
from netdim.io.tables.columns import is_whole
from netdim.io.tables.options import ReadOptions
from netdim.io.tables.rows import COMMENT, SPACES, split_line

WORD2VEC_HEAD = re.compile(rb"([0-9]{1,18})[ \t]+([0-9]{1,9})[ \t]*\n(.*)")
"""The counts of vectors and of coordinates, and the first row."""
SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "bar": "|", "space": SPACES}

_SAMPLE_ROWS = 200
_SAMPLE_BYTES = 1 << 20
_EMPTY_ROW = re.compile(r'[\s,;|"]*')
_ENDS_IN_DECIMAL_COMMA = re.compile(r"[^,\s]+\s+[^,\s]+(?:\s+-?[0-9]+(?:,[0-9]+)?(?:[eE][+-]?[0-9]+)?)+\s*")


@dataclass(frozen=True)
class Head:
    comments: list[Line]
    lines: list[Line]
    """The first lines that are neither empty nor comments."""
    separator: str
    further_lines: int
    """How many follow those, blank ones and comments included."""

    def cells(self, line: Line) -> list[str]:
        return split_line(line.text, self.separator)

    @cached_property
    def margin(self) -> int:
        """The empty columns on the left: a table need not start in a spreadsheet's first."""
        rows = [*map(self.cells, self.lines[len(self.lines) // 2 :] + self.lines[1:3])]
        first = self.cells(self.lines[0])  # A title or, with more cells, the one full row of a triangle.
        rows += [first] * (sum(map(bool, first)) > 2)
        return min(next((place for place, cell in enumerate(row) if cell), 0) for row in rows)


def read_head(data: bytes, options: ReadOptions, comment: str = COMMENT) -> Head:
    comments: list[Line] = []
    content: list[Line] = []
    further_lines = 0
    for line in lines(data):
        if options.comments is not False and re.match(comment, line.text.lstrip()):
            if len(comments) < 10 * _SAMPLE_ROWS:
                comments.append(line)
        elif not _EMPTY_ROW.fullmatch(line.text):
            content.append(line)
            is_long = len(content) > 2 and line.stop - content[0].start > _SAMPLE_BYTES
            if len(content) == _SAMPLE_ROWS or is_long:
                further_lines = data.count(b"\n", line.stop)
                break
    if not content:
        raise InputError(
            f"it has comments and no rows. If ids start with # or %, pass {setting('comments', False)}"
            if comments
            else "the file is empty"
        )
    separator = _named_separator(options.separator) or _likeliest_separator(content)
    return Head(comments, content, separator, further_lines)


def _named_separator(name: str | None) -> str | None:
    if name is None or name in SEPARATORS.values():
        return name
    if name not in SEPARATORS:
        raise SettingError(f"the separator must be one of {', '.join(SEPARATORS)}, not {name!r}")
    return SEPARATORS[name]


def _likeliest_separator(content: list[Line]) -> str:
    """The first that splits most rows, and before that any that splits them into integers."""
    # The later half is past any title and header.
    sample = [line.text for line in content[len(content) // 2 :]]
    split = {mark: [split_line(text.lstrip(mark), mark) for text in sample] for mark in SEPARATORS.values()}
    for mark in "\t;,":  # Under a full row, marks side by side enclose empty cells, and do not align columns.
        cells = split_line(content[0].text, mark)
        is_even = all(cells[1:]) and {text.count(mark) for text in sample} == {len(cells) - 1}
        if len(cells) > 2 and is_even and any(2 * mark in line.text for line in content):
            return mark
    for mark, rows in split.items():
        if all(len(row) > 1 and is_whole(row[0]) and is_whole(row[1]) for row in rows):
            return _widened(mark, content)
    for mark, rows in split.items():
        if mark == "," and all(map(_ENDS_IN_DECIMAL_COMMA.fullmatch, sample)):
            continue
        if mark in ",;|" and _is_inside_ids(mark, content):
            continue
        if 2 * sum(len(row) > 1 for row in rows) >= len(rows):
            return _widened(mark, content)
    # Rows of one field are either broken or a list of nodes, whose names may hold spaces.
    return next((mark for mark in SEPARATORS.values() if any(mark in line.text for line in content)), "\t")


def _is_inside_ids(mark: str, content: list[Line]) -> bool:
    """As in `sp|P1|A sp|P2|B`: split at spaces the rows share nodes, and split at the mark they do not."""

    def ends_recur(rows: list[list[str]]) -> bool:
        return bool({row[0] for row in rows if len(row) > 1} & {row[1] for row in rows if len(row) > 1})

    spaced, marked = ([split_line(line.text, separator) for line in content] for separator in (SPACES, mark))
    return {len(row) for row in spaced} in ({2}, {3}) and ends_recur(spaced) and not ends_recur(marked)


def _widened(mark: str, content: list[Line]) -> str:
    """A file typed with tabs here and spaces there is separated by either."""
    if mark != "\t":
        return mark
    tabbed = [line.text for line in content if "\t" in line.text.strip()]
    same = all(split_line(text, "\t") == split_line(text, SPACES) for text in tabbed)
    integers = all(is_whole(cell) for text in tabbed[1:] for cell in split_line(text, SPACES))
    mixed = any("\t" not in line.text.strip() and line.number > content[0].number for line in content[1:])
    return SPACES if same and (integers or mixed) else mark
