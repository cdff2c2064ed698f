import pytest

from rimeur.api.brief import Brief
from rimeur.api.generate import Poet, Writing
from rimeur.api.tasks import make_tasks
from rimeur.api.trace import traced
from rimeur.cli.main import main
from rimeur.data.symbols import Symbols
from rimeur.diffusion.denoiser import Commission, Step
from rimeur.evaluation.trace import Trace, mean_trace
from rimeur.evaluation.trace_chart import draw

COUPLET = Brief(meter="0101", rhyme="AA")
FINISHED = ["the moon is bright ,/", "the sea is white ./"]
GUESSES = [["the the ./"], ["the moon is bright ,/", "the ./ is sea"], FINISHED]


class Scripted:
    """Its guesses are given, and its poem is their last."""

    def __init__(self, guesses):
        self.guesses = guesses

    def steps(self, commission, rng):
        guesses = [[commission.symbols.encode(line.split()) for line in guess] for guess in self.guesses]
        return (Step(guesses[-1], guess) for guess in guesses)


def writing(brief, guesses):
    (task,) = make_tasks(brief)
    names = sorted({name for guess in guesses for line in guess for name in line.split()})
    symbols = Symbols([*names, "<unk>"], len(names))
    return Writing(task, 3, Commission(symbols, task.projector(symbols)), Scripted(guesses))


def test_each_guess_is_scored_for_sense_and_metre():
    poem, trace = traced(own := writing(COUPLET, GUESSES))
    assert poem == own.poem()
    assert trace.sense == {"words": [25, 87.5, 100], "word pairs": pytest.approx([0, 100 * 4 / 7, 100])}
    assert trace.metre == {"format": [50, 100, 100], "stress": [0, 50, 100], "rhyme": [0, 0, 100]}


def test_a_guess_may_be_empty_or_lack_its_endings():
    odd = [[], ["", "./"], ["the moon is bright sea", "./ ./ the"]]
    own = writing(COUPLET, [*odd, FINISHED])
    assert traced(own)[1].metre["stress"] == [0, 0, 0, 100]
    assert [line.stress for line in own.poem(list(own.steps())[2].guess).lines] == [None, None]


def test_a_songci_is_traced_by_its_characters_and_tones():
    finished = ["天 。/", "月 月 天 天 月 月 天 。/", "天 天 月 ，/", "天 月 月 天 天 。/"]
    _, trace = traced(writing(Brief(cipai="十六字令"), [finished[:2], finished]))
    assert trace.sense["characters"] == [50, 100]
    assert (trace.metre["format"], trace.metre["tone"][-1]) == ([50, 100], 100)


def test_the_mean_stretches_shorter_runs():
    traces = [Trace({"words": [0, 100]}, {"rhyme": [0, 0]}), Trace({"words": [0, 0, 100]}, {"rhyme": [0, 100, 100]})]
    assert mean_trace(traces) == Trace({"words": [0, 25, 100]}, {"rhyme": [0, 50, 50]})


def test_the_plot_shows_every_curve():
    _, trace = traced(writing(COUPLET, GUESSES))
    shown = {line.get_label(): list(line.get_ydata()) for axes in draw([trace]).axes for line in axes.lines}
    assert shown == trace.sense | trace.metre


def test_tracing_prints_the_same_and_replaces_a_file_only_by_force(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(Poet, "writings", lambda *_: [writing(COUPLET, GUESSES), writing(COUPLET, GUESSES[1:])])
    (path := tmp_path / "steps.png").write_text("mine")
    assert main(["generate", "--trace", str(path)]) == 1
    assert (path.read_text(), capsys.readouterr().out) == ("mine", "")
    assert main(["generate"]) == 0
    plain = capsys.readouterr()
    assert main(["generate", "--trace", str(path), "--force"]) == 0
    assert capsys.readouterr() == plain
    assert path.read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("name", "message"), [("steps.txt", "ends in one of"), ("no/steps.png", "no folder"), ("folder.png", "is a folder")]
)
def test_a_bad_path_is_refused_before_the_model_is_sought(tmp_path, capsys, name, message):
    (tmp_path / "folder.png").mkdir()
    assert main(["generate", "--model", str(tmp_path / "none"), "--trace", str(tmp_path / name), "--force"]) == 1
    assert message in capsys.readouterr().err
