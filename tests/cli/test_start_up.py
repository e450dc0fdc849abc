import subprocess
import sys

import pytest

_SLOW_IMPORTS = ("scipy.special", "scipy.sparse", "matplotlib", "networkx", "rich", "urllib.request")


@pytest.mark.parametrize(
    "line", ["info g.txt", "convert g.txt -o g.mtx", "lid g.txt", "dimension g.txt --method growth"]
)
def test_a_quick_command_imports_nothing_slow(line, tmp_path):
    rows = [f"{u} {v}\n" for u in range(1, 200) for v in range(0, u, u // 4 + 1 + u % 7)]
    (tmp_path / "g.txt").write_text("".join(rows))
    code = f"""
import sys
from netdim.cli.app import run
print(run({line.split()}), set({_SLOW_IMPORTS}) & set(sys.modules))
"""
    for _ in range(2):  # The first run may compile, which imports much.
        printed = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True)
    assert printed.stdout.splitlines()[-1] == "0 set()"
