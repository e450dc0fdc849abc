"""Split the body of a text table into cells, a block at a time."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
import polars as pl

from netdim.base.arrays import Ints
from netdim.base.errors import InputError
from netdim.io.sources.text import excerpt
from netdim.kernels.parallel import run_each

Output = TypeVar("Output")

SPACES = " "
"""As a separator: any run of spaces and tabs."""
COMMENT = r"^[#%]"
SPACED_COMMENT = r"^[#%]+(?:\s|$)"
BLANKS = " \t\xa0"

_BLOCK_BYTES = 1 << 20
_TAB_TO_SPACE = bytes.maketrans(b"\t", b" ")
# A remark, or the attributes that networkx writes, after the two ids of a row.
_TRAILER = r"^([^ ]+ [^ ]+(?: [^ #{][^ ]*)*?) (?:#.*|\{.*\})$"


@dataclass(frozen=True)
class Dialect:
    separator: str = SPACES
    comment: str | None = COMMENT
    """A pattern for the lines that are comments."""
    trailers: bool = False
    """Whether to cut a trailing `# remark` or `{attributes}`."""


def comment_among(ids: Iterable[str]) -> str:
    """Where ids such as hashtags start with a comment mark, only a mark that stands alone opens a comment."""
    return SPACED_COMMENT if any(re.match(r"[#%][^\s#%]", node) for node in ids) else COMMENT


@dataclass(frozen=True)
class Rows:
    """Rows that are neither empty nor comments, with the lines on which they stand."""

    numbers: pl.Series
    cells: pl.Series
    comments: pl.DataFrame
    """The `number` and `text` of each comment between them."""
    padded: bool = False

    def __len__(self) -> int:
        return len(self.cells)

    def widths(self) -> pl.Series:
        return self.cells.list.len()

    def column(self, index: int) -> pl.Series:
        """Null where a row is too short."""
        column = self.cells.list.get(index, null_on_oob=True)
        return column.str.strip_chars(BLANKS) if self.padded else column

    def filter(self, keep: pl.Series) -> "Rows":
        return Rows(self.numbers.filter(keep), self.cells.filter(keep), self.comments, self.padded)

    def spread(self, start: int, step: int = 1) -> tuple[Ints, "Rows"]:
        """Every `step`-th cell from field `start` on as a row of its own, and the row that each was in."""
        cells = self.cells.list.slice(start)
        if step > 1:
            cells = cells.list.gather_every(step)
        origins = np.repeat(np.arange(len(self)), cells.list.len().to_numpy())
        single = (
            cells.filter(cells.list.len() > 0).explode().str.split("\0") if len(origins) else cells.clear()
        )
        return origins, Rows(self.numbers.gather(origins), single, self.comments, self.padded)

    def refuse(self, faulty: pl.Series, cause: str) -> None:
        """Raise for the first row at fault, if there is one."""
        if faulty.any():
            row = faulty.arg_true()[0]
            raise InputError(f"line {self.numbers[row]:,} ({excerpt(' '.join(self.cells[row]))}) {cause}")


def split_line(text: str, separator: str) -> list[str]:
    """One line's cells, without the empty ones at its end. For the head of a file."""
    if separator == SPACES:
        text = text.replace("\t", " ").strip()
    if '"' in text and len(text) < csv.field_size_limit():
        cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
    else:
        cells = [cell for cell in text.split(separator) if cell or separator != SPACES]
    cells = [cell.strip(BLANKS) for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def map_rows(
    work: Callable[[Rows], Output], data: bytes, start: int, dialect: Dialect, line: int = 1
) -> list[Output]:
    """`work(rows)` for each block of the text from byte `start` on. `line` is the number of the text's first line."""

    def run(block: tuple[int, int, int]) -> Output:
        begin, end, first_line = block
        return work(_split(data[begin:end], first_line + line - 1, dialect))

    return run_each(run, list(_blocks(data, start)), label="Reading")


def first_rows(data: bytes, start: int, dialect: Dialect) -> Rows:
    """The first block alone."""
    begin, end, first_line = next(_blocks(data, start))
    return _split(data[begin:end], first_line, dialect)


def _blocks(data: bytes, start: int) -> Iterator[tuple[int, int, int]]:
    """Each block's first byte, end and first line. A block ends at a line break outside quotes."""
    line = data.count(b"\n", 0, start) + 1
    quoted = b'"' in data
    while True:
        stop = data.find(b"\n", start + _BLOCK_BYTES) + 1 or len(data)
        if quoted and data.count(b'"', start, stop) % 2:
            stop = _end_of_quote(data, stop)
        yield start, stop, line
        if stop == len(data):
            return
        line += int(np.count_nonzero(np.frombuffer(data, np.uint8)[start:stop] == ord("\n")))
        start = stop


def _end_of_quote(data: bytes, start: int) -> int:
    """The end of the first line from `start` on that closes a quote. A stray one is given up on."""
    stop = start
    while stop < min(len(data), start + _BLOCK_BYTES):
        begin, stop = stop, data.find(b"\n", stop) + 1 or len(data)
        if data.count(b'"', begin, stop) % 2:
            return stop
    return start


def _split(block: bytes, first_line: int, dialect: Dialect) -> Rows:
    separator = dialect.separator
    if separator == SPACES and b"\t" in block:
        block = block.translate(_TAB_TO_SPACE)
    text = pl.Series("text", [block.decode()]).str.split("\n").explode()
    # Empty cells at the end of a row say nothing, and a row of them is an empty row.
    text = (
        text.str.strip_chars(" \xa0") if separator == SPACES else text.str.strip_chars_end(BLANKS + separator)
    )
    frame = text.to_frame().with_row_index("number", first_line).filter(text != "")
    comments = frame.clear()
    if dialect.comment and (b"#" in block or b"%" in block or dialect.comment != COMMENT):
        is_comment = frame["text"].str.strip_chars_start(BLANKS).str.contains(dialect.comment)
        frame, comments = frame.filter(~is_comment), frame.filter(is_comment)
    numbers, text = frame["number"], frame["text"]
    if dialect.trailers and (b"#" in block or b"{" in block):
        text = text.str.replace_all(" +", " ").str.replace(_TRAILER, "$1")
    padded = separator != SPACES and any(blank.encode() in block for blank in BLANKS if blank != separator)

    if b'"' not in block and not (separator == SPACES and b"  " in block):
        return Rows(numbers, text.str.split(separator), comments, padded)
    return Rows(*split_cells(numbers, text, separator), comments, padded)


def split_cells(numbers: pl.Series, text: pl.Series, separator: str) -> tuple[pl.Series, pl.Series]:
    """The line numbers and the cells of the rows in `text`, which may hold quotes and runs of spaces."""
    if text.str.contains('"', literal=True).any():
        cell = f'(?:"[^"{separator}]+"|[^"{separator}]*)'
        if not text.str.contains(f"^{cell}(?:[{separator}]{cell})*$").all():
            return _split_quoted(numbers, text, separator)
        text = text.str.replace_all('"', "", literal=True)
    if separator == SPACES and text.str.contains("  ", literal=True).any():
        text = text.str.replace_all(" +", " ")
    return numbers, text.str.split(separator)


def _split_quoted(numbers: pl.Series, text: pl.Series, separator: str) -> tuple[pl.Series, pl.Series]:
    """The slow way, for quotes that hold separators, quotes or line breaks."""
    reader = csv.reader(
        (line + "\n" for line in text), delimiter=separator, skipinitialspace=True, strict=True
    )
    starts, rows = [], []
    start = 0
    try:
        for cells in reader:
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                starts.append(start)
                rows.append(cells)
            start = reader.line_num
    except csv.Error as error:
        cause = f"has a quote that does not close at the end of its cell ({error})"
        raise InputError(f"line {numbers[start]:,} ({excerpt(text[start])}) {cause}") from None
    # Joining and splitting again is many times faster than building a list column from Python lists.
    joined = pl.Series(["\0".join(row) for row in rows], dtype=pl.String)
    return numbers.gather(starts), joined.str.split("\0")
