import argparse
import gzip
import io
import re
import runpy
import tarfile
from pathlib import Path

import pytest

from rimeur.api.train import train
from rimeur.nmt.model import Model
from rimeur.nmt.recipe import read_recipe

SCRIPTS = Path(__file__).parents[2] / "scripts"
SIDES = {"fr": "La mer est\rbelle.\nOui.\nLe vent se lève.\n", "en": "The sea is fair.\n\nThe wind is rising.\n"}


def test_the_shipped_recipe_gives_the_shipped_shape(tmp_path):
    assert read_recipe(SCRIPTS / "recipes" / "translator.toml", tmp_path).shape == Model.load().network.shape


@pytest.mark.parametrize("name", ["translator", "translator-large"])
def test_a_recipe_reads_no_test_set(tmp_path, name):
    recipe = read_recipe(SCRIPTS / "recipes" / f"{name}.toml", tmp_path)
    assert not [c.path for c in recipe.corpora.values() if re.search("test|gaol|-dev", c.path.name)]


def test_the_papers_recipe_runs_at_small_size_on_local_archives(tmp_path):
    script = runpy.run_path(SCRIPTS / "prepare_wmt14.py")
    (tmp_path / "downloads").mkdir()
    for address, member in (script["TRAINING"] | script["DEVELOPMENT"]).items():
        with tarfile.open(tmp_path / "downloads" / Path(address).name, "w") as tar:
            for side, text in SIDES.items():
                content = gzip.compress(text.encode()) if member.endswith(".gz") else text.encode()
                entry = tarfile.TarInfo(member.format(side))
                entry.size = len(content)
                tar.addfile(entry, io.BytesIO(content))
    (tmp_path / "mine.tsv").write_text("je chante la mer\tI sing the sea\n", encoding="utf-8")
    script["prepare"](argparse.Namespace(out=tmp_path, songs=[tmp_path / "mine.tsv"]))
    rows = gzip.decompress((tmp_path / "wmt14.tsv.gz").read_bytes()).decode().splitlines()
    assert rows == ["La mer est belle.\tThe sea is fair.", "Le vent se lève.\tThe wind is rising."] * 5

    small = (SCRIPTS / "recipes" / "paper.toml").read_text().replace("= 1000", "= 16")
    (tmp_path / "paper.toml").write_text(re.sub(r"steps = \d+", "steps = 2", small))
    reports = []
    train(tmp_path / "paper.toml", tmp_path / "run", on_report=reports.append)
    assert [(report.stage, report.step) for report in reports] == [("pre-training", 2), ("fine-tuning", 2)]
