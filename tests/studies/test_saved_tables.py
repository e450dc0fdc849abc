import errno
import shutil
import threading
from pathlib import Path

import pandas as pd
import pytest

from netdim import InputError
from netdim.studies.jobs.checkpoint import Checkpoint
from netdim.studies.survey.row import ADDED_COLUMNS, COLUMNS

KINDS = {"file": str, "dimension": int, "share": float, "error": str}
ROWS = [
    {"file": "café; bar.txt", "dimension": 2, "share": 0.25, "error": None},
    {"file": "b, c.txt", "dimension": None, "share": None, "error": "it is empty"},
]


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"index": True},
        {"na_rep": "NA"},
        {"sep": ";", "decimal": ",", "encoding": "cp1252", "lineterminator": "\r\n"},
        {"sep": "\t", "encoding": "utf-16"},
        {"encoding": "utf-8-sig", "quoting": 1},
    ],
    ids=str,
)
def test_a_table_that_another_tool_saved_resumes_whole(options, tmp_path):
    path = tmp_path / "table.csv"
    pd.DataFrame(ROWS).assign(mine=["007", "é"]).to_csv(path, **{"index": False} | options)
    with Checkpoint(path, KINDS, ["file"]) as checkpoint:
        checkpoint.add({"file": "new", "dimension": 3})
    with Checkpoint(path, KINDS, ["file"]) as checkpoint:
        assert [{name: row[name] for name in KINDS} for row in checkpoint.rows[:2]] == ROWS
        assert [row["mine"] for row in checkpoint.rows] == ["007", "é", None]


def test_a_survey_of_the_first_format_resumes_after_pandas(tmp_path):
    path = shutil.copy(Path(__file__).parent / "survey_saved_by_pandas.csv", tmp_path / "survey.csv")
    with Checkpoint(path, COLUMNS, ["file", "method"], optional=ADDED_COLUMNS) as checkpoint:
        assert [(row["dimension"], row["method"]) for row in checkpoint.rows] == [(None, "fit"), (1, "fit")]


def test_a_cell_that_is_no_number_is_named_and_the_table_kept(tmp_path):
    (path := tmp_path / "table.csv").write_text(text := "file,dimension,share,error\na,2.5,,\n")
    for _ in range(2):  # The first refusal must let go of the lock.
        with pytest.raises(InputError, match=r"'dimension' has '2\.5', which is not a whole number"):
            Checkpoint(path, KINDS, ["file"])
    assert path.read_text() == text


def test_two_runs_into_one_table_lose_no_row(tmp_path):
    def second():
        with Checkpoint(tmp_path / "table.csv", KINDS, ["file"]) as checkpoint:
            checkpoint.add(ROWS[1])

    with Checkpoint(tmp_path / "table.csv", KINDS, ["file"]) as first:
        (other := threading.Thread(target=second)).start()
        other.join(0.3)
        first.add(ROWS[0])
    other.join(10)
    assert pd.read_csv(tmp_path / "table.csv")["file"].tolist() == [row["file"] for row in ROWS]


def test_a_table_keeps_its_separator_and_decimal_mark(tmp_path):
    (path := tmp_path / "table.csv").write_text(text := "\ufefffile;dimension;share;error\na;2;0,25;\n")
    with Checkpoint(path, KINDS, ["file"]) as checkpoint:
        checkpoint.add({"file": "b", "share": 1.5})
    assert path.read_text() == text + "b;;1,5;\n"


@pytest.mark.parametrize("code", [errno.ENOLCK, errno.EOPNOTSUPP])
def test_a_file_system_without_locks_is_written_to(code, tmp_path, monkeypatch):
    def refuse(*arguments):
        raise OSError(code, "No locks")

    monkeypatch.setattr("fcntl.flock", refuse)
    with Checkpoint(tmp_path / "table.csv", KINDS, ["file"]) as checkpoint:
        checkpoint.add({"file": "a"})
    assert pd.read_csv(tmp_path / "table.csv")["file"].tolist() == ["a"]
