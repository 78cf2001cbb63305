"""The program works when it is installed, away from the checkout."""

import shutil
import subprocess
import sys
import sysconfig

import pytest

from tests.support.cli import spawn
from tests.support.game import ROOT

PIP = [sys.executable, "-m", "pip", "--quiet"]
OFFLINE = ["--no-deps", "--no-index", "--no-build-isolation"]


@pytest.mark.parametrize("source", ["wheel", "git"])
@pytest.mark.long
def test_the_demo_runs_from_an_installed_copy(databases, monkeypatch, tmp_path, source):
    if source == "wheel":
        spawn("wheel", *OFFLINE, "--wheel-dir", tmp_path, ROOT, program=PIP)
        (wanted,) = tmp_path.glob("*.whl")
    elif shutil.which("git") and (ROOT / ".git").exists():
        wanted = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("this is no git checkout")
    venv = tmp_path / "venv"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv], check=True)
    # The libraries are borrowed by path, which leaves the editable checkout out.
    (packages,) = venv.glob("lib/python*/site-packages")
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    python = venv / "bin/python"
    spawn(
        "-m",
        "pip",
        "install",
        "--ignore-installed",
        *OFFLINE,
        wanted,
        program=[python],
        cwd=tmp_path,
    )
    where = spawn("-c", "import ledger; print(ledger.__file__)", program=[python], cwd=tmp_path)
    assert where.out.startswith(str(packages))
    with databases.fresh("TEMPLATE template0") as url:
        monkeypatch.setenv("LEDGER_DATABASE_URL", url)
        assert "verifies" in spawn("demo", program=[venv / "bin/ledger"], cwd=tmp_path).out
        assert "Demo" in spawn("list", "--all", program=[venv / "bin/campaign-ledger"]).out
