"""The column `model`, as a copy of netdim with one edit would fill it."""

import runpy
import shutil
from pathlib import Path

import pytest

import netdim
from netdim.studies.survey.row import modules_of

PACKAGE = Path(netdim.__file__).parent


def fingerprint_of(package, *modules):
    fingerprint = runpy.run_path(package / "studies/jobs/fingerprint.py")["fingerprint"]
    return fingerprint(*modules or modules_of("auto"))


@pytest.fixture(scope="module")
def original():
    return fingerprint_of(PACKAGE)


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(PACKAGE, tmp_path / "netdim", ignore=shutil.ignore_patterns("__pycache__"))


def append(file, text):
    assert file.is_file()
    file.write_bytes(file.read_bytes() + text.encode())


@pytest.mark.parametrize(
    "name",
    [
        "dimension/learned/model.npz",
        "dimension/learned/sides/model.npz",
        "dimension/learned/points/model.npz",
        "dimension/learned/statistics/balls.py",
        "dimension/bands/sweep.py",
        "measures/triangles.py",
        "io/graphs/pajek.py",
    ],
)
def test_a_trained_model_or_any_code_that_makes_a_row_changes_it(original, copy, name):
    append(copy / name, "LIMIT = 1\n")
    assert fingerprint_of(copy) != original


def test_plots_help_comments_and_other_subjects_leave_it(original, copy):
    for name in ("dimension/learned/plot.py", "cli/survey.py", "embedding/api.py", "__init__.py"):
        append(copy / name, "LIMIT = 1\n")
    append(copy / "measures/triangles.py", '\n\n# A comment\n"""A docstring"""\n')
    methods = copy / "dimension/methods.py"
    summary = netdim.dimension.methods.METHODS["growth"].summary
    assert summary in methods.read_text("utf-8")
    methods.write_text(methods.read_text("utf-8").replace(summary, "Another help text."), "utf-8")
    assert fingerprint_of(copy) == original


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("x = 0", "x = False"),
        ("x = a - b", "x = b - a"),
        ("x = 'fits'", "x = 'spatial'"),
        ("if a:\n b()\n c()", "if a:\n b()\nc()"),
    ],
)
def test_the_least_change_of_logic_counts(copy, first, second):
    found = set()
    for code in (first, second):
        (copy / "studies/survey/row.py").write_text(code)
        found.add(fingerprint_of(copy, "netdim.studies.survey.row"))
    assert len(found) == 2
