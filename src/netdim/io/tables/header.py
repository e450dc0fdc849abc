"""Where the rows of a table start: past any titles, and a header that is unlike the rows below it."""

import itertools
import os
import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

import polars as pl

from netdim.base.errors import InputError, setting
from netdim.io.sources.text import Line, excerpt, lines
from netdim.io.tables.columns import is_missing, is_number, is_whole
from netdim.io.tables.dialect import SEPARATORS, Head
from netdim.io.tables.names import (
    ID_NAMES,
    LABELS,
    WEIGHTS,
    are_numbered,
    end_columns,
    is_index,
    is_no_end,
    names_nodes,
    simplified,
)
from netdim.io.tables.options import ReadOptions
from netdim.io.tables.rows import SPACES, Dialect, Rows, map_rows, split_line

_DIGITS = re.compile("[0-9]+")
_MAX_TITLE_LINES = 20
_MAX_MENTIONS = 1000  # Of a word, looked at to see whether it is an id.


@dataclass(frozen=True)
class Top:
    names: list[str]
    """Empty if there is no header."""
    start: int
    """The byte at which the rows start."""
    sample: list[list[str]]
    """The first rows."""
    notes: list[str]
    margin: int = 0
    """The columns on the left that have neither a name nor values."""

    @property
    def width(self) -> int:
        return max(len(self.names), *map(len, self.sample))


def find_header(data: bytes, head: Head, options: ReadOptions, known: Collection[str] | None = None) -> Top:
    """For a table of edges or, given the ids that are `known` from elsewhere, for a table about nodes."""
    judge = _Judge(data, head, options, known)
    first, header = (0, None) if options.header is False else judge.first_row()
    if first == len(head.lines):
        cure = f". If that line is an edge, pass {setting('header', False)}" if known is None else ""
        raise InputError(f"it has a header and no rows{cure}")
    skipped = dict.fromkeys(head.lines[:first], "a title") | ({header: "the header"} if header else {})
    names, sample = judge.names(header) if header else [], judge.rows[first:]
    if _has_row_names(names, sample, head.lines[first].text):
        names = ["", *names]  # R writes row names, and gives their column no name.
    notes = [f"line {line.number} ({excerpt(line.text)}) taken as {part}" for line, part in skipped.items()]
    margin = min(head.margin, next((place for place, name in enumerate(names) if name), head.margin))
    return Top(names, max((line.stop for line in skipped), default=0), sample, notes, margin)


class _Judge:
    """Weighs each of the first lines against the rows below it."""

    def __init__(self, data: bytes, head: Head, options: ReadOptions, known: Collection[str] | None) -> None:
        self.data, self.head, self.options, self.known = data, head, options, known
        self.rows = [head.cells(line) for line in head.lines]
        body = self.rows[len(self.rows) // 2 :]
        self.width = max(map(len, body))
        votes = Counter(place for row in body for place, cell in enumerate(row) if is_number(cell))
        given = Counter(place for row in body for place, cell in enumerate(row) if not is_missing(cell))
        self.numeric = {place for place in votes if 2 * votes[place] >= given[place]}
        ends = map(str, [options.source_column, options.target_column][: 2 if known is None else 1])
        self.ends = [int(end) - 1 if end.isdecimal() else head.margin + n for n, end in enumerate(ends)]

    def first_row(self) -> tuple[int, Line | None]:
        """Its place among the head's lines, and the header."""
        lines, header, place = self.head.lines, None, 0
        for place, line in enumerate(lines[:_MAX_TITLE_LINES]):
            names = self.names(line)
            is_wide, may_follow = len(names) > self.ends[-1], header is None or not any(map(is_number, names))
            # A title may look like a header too, so only names that fit the rows end the search.
            if is_wide and may_follow and self._has_names(line, place + 1):
                header = place
                if self._fits(names, self.width):
                    break
            elif header is not None and len(self.names(lines[header])) == self.width:
                break
            elif is_wide and self._is_unlike(names, place + 1):
                header = place
            elif self._is_row(place):
                break
        # Lines of one cell are titles, if the rows have more.
        titles = (self.width > 1 and sum(map(bool, row)) == 1 for row in self.rows[:place])
        first = len(list(itertools.takewhile(bool, titles)))
        if header is None and (self.options.header or (first < place and self._is_lone_header(first))):
            header = first
        if header is not None:
            return header + 1, lines[header]
        comments = [line for line in self.head.comments if line.number < lines[first].number][-3:]
        fitting = (line for line in comments[::-1] if self._fits(self.names(line), len(self.rows[first])))
        return first, next((line for line in fitting if self._has_names(line, first)), None)

    def _fits(self, names: list[str], width: int) -> bool:
        """Rows may leave their last cells empty, unless spaces separate them."""
        return len(names) == width or (len(names) > width and self.head.separator != SPACES)

    def names(self, line: Line) -> list[str]:
        """A header may stand behind a comment mark and, if typed by hand, not use the separator of the rows."""
        text = line.text.lstrip("#% \t") if line in self.head.comments else line.text
        splits = [split_line(text, mark) for mark in (self.head.separator, *SEPARATORS.values())]
        is_spaced, is_unsplit = self.head.separator == SPACES, len(splits[0]) == 1
        fitting = (split for split in splits if is_spaced or (is_unsplit and end_columns(split)))
        return next((split for split in fitting if len(split) == self.width > 1), splits[0])

    def _ids(self, *rows: list[str]) -> list[str]:
        return [row[end] for row in rows for end in self.ends if 0 <= end < len(row)]

    def _recurs(self, cell: str, below: int) -> bool:
        """Whether `cell` is an id from line `below` on, other than in a repeat of the line above."""
        if self.known is not None or not cell or below == len(self.rows):
            return cell in (self.known or ())
        word = re.compile(rb"%s(?!\w)(?<!\w%s)" % ((re.escape(cell.encode()),) * 2))
        start = self.head.lines[below].start
        for _ in range(_MAX_MENTIONS):
            if not (mention := word.search(self.data, start)):
                break
            line = next(lines(self.data, self.data.rfind(b"\n", 0, mention.start()) + 1))
            row, start = self.head.cells(line), line.stop
            if cell in self._ids(row) and [row] != self.rows[below - 1 : below]:
                return True
        return False

    def _is_spelled_alike(self, cell: str, below: int) -> bool:
        """As `n7` is among `n1` and `n2`, or a letter among letters."""
        return _shape(cell) in {_shape(node) for node in self._ids(*self.rows[below:]) if node != cell}

    def _has_names(self, line: Line, below: int) -> bool:
        """Whether the user asked for one of its cells as a column, or they are what people call columns."""
        names, options = self.names(line), self.options
        asked = map(str, filter(None, (options.source_column, options.target_column, options.chosen_weight)))
        simple = set(map(simplified, names))
        if any(not name.isdecimal() and simplified(name) in simple for name in asked):
            return True
        pair = end_columns(names) if self.known is None else None
        ids = [names[end] for end in pair] if pair else self._ids(names)
        is_about_nodes = self.known is not None and simple & {*ID_NAMES, *LABELS, *WEIGHTS}
        are_usual = pair or is_about_nodes or all(map(names_nodes, ids))
        if not are_usual or any(self._is_spelled_alike(name, below) for name in ids):
            return False
        recurring = [self._recurs(name, below) for name in ids]
        # `source` and `sink` may be nodes of a flow network, and `from` and `to` of a network of words.
        if pair and all(recurring) and options.header is None and line not in self.head.comments:
            raise _ambiguous(line)
        return bool(pair) or not (any(recurring) or (self.known is not None and any(map(is_number, names))))

    def _is_unlike(self, row: list[str], below: int) -> bool:
        """Whether `row` counts the columns, lists the rows of a matrix, or has only words over numbers."""
        lead = list(itertools.takewhile(lambda cell: not is_number(cell), row))
        counts, labels = row[len(lead) :], [other[0] for other in self.rows[below:]]
        if len(counts) >= len(self.ends) and are_numbered(counts) and self.width >= len(row):
            is_led = all(is_index(name) or names_nodes(name) for name in lead)
            # Three numbers may be an edge, unless they stand above text or above fractions.
            over_fractions = (
                len(row) > 2 and len(labels) > 9 and all("." in other[-1] for other in self.rows[below:])
            )
            is_odd = len(row) > 4 or (
                self.known is None and row[0] == "0" and (over_fractions or not {0, 1} & self.numeric)
            )
            if (is_led and not self._recurs(row[0], below)) if lead else is_odd:
                return True
        # Under a missing value, the first column of a symmetric matrix repeats the first row too.
        are_labels = len(set(labels)) == len(labels) > 2 and not (row[0] and is_missing(row[0]))
        if are_labels and labels == (row if len(row) < self.width else row[bool(lead) :])[: len(labels)]:
            return True
        over_numbers = [row[place] for place in self.numeric if place < len(row)]
        has_corner = len(row) > len(self.ends) + self.head.margin and not row[self.head.margin]
        has_value = any(is_number(cell) or (is_missing(cell) and not has_corner) for cell in over_numbers)
        if has_value or not over_numbers:
            return False
        # One word may be a bad value in a row whose ids recur.
        is_sure = has_corner or len(over_numbers) > 2 or any(is_no_end(cell, 3) for cell in over_numbers)
        return is_sure or not all(self._recurs(cell, below) for cell in self._ids(row))

    def _is_row(self, place: int) -> bool:
        """Whether a cell is like those below it. A word beside a number, as in `Wave 2`, must recur."""
        row, below = self.rows[place], place + 1
        ids, others = self._ids(row), sorted(set(self._ids(*self.rows[below:])))
        values = {at for at, cell in enumerate(row) if is_number(cell) or is_missing(cell)}
        if words := [row[at] for at in (self.numeric & {*self.ends}) - values if at < len(row)]:
            return any(self._recurs(word, below) for word in words)
        # Ids with digits show more by their whole spelling.
        prefix = os.path.commonprefix([node for node in others if not _DIGITS.search(node)])  # noqa: RUF071
        has_prefix = (
            len(others) > 2 and len(prefix) > 1 and all(node.startswith(prefix) for node in ids + others)
        )
        if has_prefix or values & self.numeric or any(map(is_missing, ids)) or (values and len(row) == 1):
            return True
        return any(self._is_spelled_alike(cell, below) or self._recurs(cell, below) for cell in ids)

    def _is_lone_header(self, place: int) -> bool:
        """For a line whose ids never recur: a header if a word names nodes, or if no other row is like it."""
        ids, others = self._ids(self.rows[place]), self._ids(*self.rows[place + 1 :])
        lacks_digits = all(map(_DIGITS.search, others)) and not any(map(_DIGITS.search, ids))
        has_sign = lacks_digits or any(map(names_nodes, ids))
        if self.known is not None or len(set(ids)) == 1:
            return has_sign
        if (
            self._is_row(place + 1)
            and not any(map(is_number, ids))
            and (has_sign or not self._has_lone_row(place + 1))
        ):
            return True
        raise _ambiguous(self.head.lines[place])

    def _has_lone_row(self, below: int) -> bool:
        def hashes(rows: Rows) -> pl.DataFrame:
            return pl.DataFrame([rows.column(end).hash().alias(str(end)) for end in {*self.ends}])

        blocks = map_rows(hashes, self.data, self.head.lines[below].start, Dialect(self.head.separator))
        pairs = pl.concat(blocks).unique()
        return bool(
            pl.concat(pairs.get_columns()).is_unique().to_numpy().reshape(-1, len(pairs)).all(axis=0).any()
        )


def _shape(cell: str) -> str:
    return "0" if is_number(cell) else re.sub(r"(?:^| ).$", " a", _DIGITS.sub("00", cell))


def _ambiguous(line: Line) -> InputError:
    cure = f"Pass {setting('header', True)} or {setting('header', False)}, and start any title with #"
    return InputError(f"line {line.number} ({excerpt(line.text)}) may be a header or an edge. {cure}")


def _has_row_names(names: list[str], sample: list[list[str]], first_line: str) -> bool:
    """Otherwise the header is only too short, as `from to` above `1 2 0.5`."""
    labels = [row[0] for row in sample]
    if not names or any(len(row) != len(names) + 1 for row in sample) or len(set(labels)) < len(labels):
        return False
    stands_out = is_whole(labels[0]) and (first_line.lstrip()[0] == '"' or not is_whole(sample[0][1]))
    return stands_out or (is_whole(labels[0]) and are_numbered(labels)) or labels == names[: len(labels)]
