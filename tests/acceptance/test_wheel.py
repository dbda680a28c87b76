import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[2]


def test_the_wheel_alone_grades_a_bank_without_pytorch(tmp_path):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    site = tmp_path / "site"
    zipfile.ZipFile(wheel).extractall(site)
    (site / "torch.py").write_text("raise AssertionError('grading must not import PyTorch')")
    assert all(path.name.startswith(("slovka", "torch")) for path in site.iterdir())

    def python(*arguments):
        environment = os.environ | {"PYTHONPATH": str(site)}
        command = [sys.executable, *map(str, arguments)]
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)

    assert str(site) in python("-c", "import slovka_models; print(slovka_models.__file__)")
    bank = ROOT / "examples" / "bank.xlsx"
    summary = json.loads(python("-m", "slovka", "grade", bank, "--report", "r.html", "--json"))
    assert summary["verdicts"]["agrees"] > summary["total"] / 2
    assert (tmp_path / "r.html").stat().st_size > 1000
