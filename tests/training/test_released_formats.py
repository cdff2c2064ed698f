"""`data/version-1` holds a run made by the release that wrote format 1, with the scores that it reported."""

import json
import shutil
from pathlib import Path

import pytest

from rimeur.api.train import train

STILL_STAGE = """
[[stages]]
name = "standing still"
steps = 1
learning_rate = 0.0
mix = { pairs = 1 }
"""


@pytest.fixture
def released(tmp_path):
    folder = shutil.copytree(Path(__file__).parent / "data" / "version-1", tmp_path / "released")
    with (folder / "recipe.toml").open("a") as recipe:
        recipe.write(STILL_STAGE)
    return folder, json.loads((folder / "run" / "log.jsonl").read_text())["perplexity"]


def test_a_model_of_format_1_scores_as_it_did(released):
    (folder, expected), reports = released, []
    options = {"start_from": folder / "run" / "model", "first_stage": "standing still", "on_report": reports.append}
    train(folder / "recipe.toml", folder / "new", device="cpu", **options)
    assert reports[0].perplexity == pytest.approx(expected, rel=1e-3)


def test_a_run_of_format_1_resumes(released):
    (folder, expected), reports = released, []
    shutil.copytree(folder / "run" / "model", folder / "run" / "start")
    train(folder / "recipe.toml", folder / "run", device="cpu", on_report=reports.append)
    assert [report.stage for report in reports] == ["standing still"]
    assert reports[0].perplexity == pytest.approx(expected, rel=0.02)
