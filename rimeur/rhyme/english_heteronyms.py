"""Words whose sound depends on their sense. A writer that cannot tell the sense would rhyme a shed tear with hair."""

from rimeur.rhyme.english import Pronunciation, pronunciations

_ONE_USUAL_SENSE = frozenset(
    """adequate alternate appropriate associate august bowed bowing combat concert conduct console content contents
    contest convent converse convict deliberate desert deserts desolate dove frequent fried genuine incarnate intimate
    invalid job lead live lives minute moderate object objects perfect present presents project prophesied record
    records sow subject subjects tear tears wind winds wound""".split()  # noqa: SIM905
)
_NO_USUAL_SENSE = frozenset("abuse bass bow bows close excuse read refuse separate tearing use".split())  # noqa: SIM905
_RARE_SENSE, _EITHER_SENSE = 60.0, 6.0


def rhyme_doubt(word: str, pronunciation: Pronunciation) -> float:
    """What it costs, in nats, to rhyme on a sound that a reader may not give the word. A user can still insist."""
    if word in _NO_USUAL_SENSE:
        return _EITHER_SENSE
    return _RARE_SENSE * (word in _ONE_USUAL_SENSE and pronunciation != pronunciations(word)[0])
