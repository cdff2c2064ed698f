"""Real English verse as training data: the network's own French for it, paired with the poet's line."""

import random
from collections.abc import Iterator, Sequence
from copy import deepcopy
from functools import cache
from itertools import chain, groupby, islice

import numpy as np
import torch
from tqdm import tqdm

from rimeur.data.corpus import Pair, read_poem_fields
from rimeur.data.inputs import Direction, Role, Style, sources
from rimeur.data.prepare import UNSCANNED, Corpus
from rimeur.data.thinning import thinned
from rimeur.data.vocabulary import END, START, Vocabulary
from rimeur.fsa.readings import readings
from rimeur.nmt.decoder import Decoder
from rimeur.nmt.english_words import ARCHAIC, OFFENSIVE
from rimeur.nmt.model import Model
from rimeur.nmt.network import Network
from rimeur.nmt.ttable import TTable
from rimeur.ragged import Ints, padded
from rimeur.rhyme.english import pronunciations
from rimeur.training.inference import speed_up
from rimeur.words import MARKS, english_words

_STANZAS_AT_ONCE = 2000
_LINES_AT_ONCE = {"cpu": 256, "cuda": 4096}
_TEMPERATURE, _SAMPLED_AMONG = 0.7, 8
_FUNCTION_WORDS = 150
_SHARED_STEMS = 3000
"""Below this, a token that is an English word is as likely to begin a French one."""
_IAMBS = "01010101010"
_HIGHEST_STRESS_COST = 4.0
_MODERN = {"thy": "your", "thee": "you", "ye": "you", "thyself": "yourself", "hath": "has", "doth": "does"}

Stanza = list[list[str]]


def back_translated(corpus: Corpus, model: Model) -> Iterator[Pair]:
    """Lines in present-day words, with French that says all their gist: the line thinned, or less one word."""
    device = model.network.token_bias.device
    network = deepcopy(model.network).eval()
    speed_up(network, device)
    table, rng = TTable.load(), random.Random(0)
    translations = cache(lambda word: [entry[0] for entry in table.translations(word)])
    function_words = MARKS | {word.lower() for word in model.words[:_FUNCTION_WORDS]}
    spellings = (model.vocabulary.spell(word) for word in model.words if table.french_count(word.lower()) < 3)
    only_english = [tokens[0] for tokens in spellings if len(tokens) == 1 and tokens[0] > _SHARED_STEMS]
    columns = np.setdiff1d(np.arange(network.shape.vocabulary), only_english)
    plain = list(_plain_stanzas(corpus, {word.lower() for word in model.words} - ARCHAIC - OFFENSIVE)) * corpus.passes
    stanzas, chance = iter(plain), torch.Generator(device).manual_seed(0)
    with tqdm(desc="back-translating", total=sum(map(len, plain)), unit="line", disable=None) as progress:
        while batch := list(islice(stanzas, _STANZAS_AT_ONCE)):
            gists = [thinned(line, function_words, rng) for line in chain(*batch)]
            translated = zip(gists, _into_french(network, model.vocabulary, gists, columns, chance), strict=True)
            for stanza in batch:
                own_gists, french = zip(*islice(translated, len(stanza)), strict=True)
                around: list[list[str]] = [[], *french, []]
                for english, gist, before, own, after in zip(
                    stanza, own_gists, around, french, around[2:], strict=False
                ):
                    said = {meaning for word in own for meaning in translations(word)}
                    unsaid = len(set(gist) - said - function_words) + (gist != english)
                    is_french = own and all(word in MARKS or translations(word) for word in own)
                    if is_french and unsaid <= 1:
                        yield Pair(own, english, before, after, "" if _is_iambic(english) else UNSCANNED)
                progress.update(len(stanza))


def _plain_stanzas(corpus: Corpus, known: set[str]) -> Iterator[Stanza]:
    """Runs of lines that hold only known words, from poems in random order, up to the corpus's limit of lines."""
    poems = [stanzas for (stanzas,) in read_poem_fields(corpus.path, "stanzas")]
    random.Random(0).shuffle(poems)
    elided = {f"{word[:-2]}'d": word for word in known if word.endswith("ed") and len(word) > len("heed")}
    modern = elided | {word: word for word in (known | MARKS) - elided.keys()} | _MODERN
    lines = 0
    for stanza in chain(*poems):
        respelt = ([modern.get(word.lower(), "") for word in english_words(text)] for text in stanza)
        for is_known, run in groupby(respelt, key=lambda line: bool(line) and all(line)):
            if is_known:
                yield (plain := list(run))
                lines += len(plain)
        if corpus.limit is not None and lines >= corpus.limit:
            return


def _is_iambic(words: list[str]) -> bool:
    """Whether the line scans, with an inverted first foot or without, and leans little on weak words."""
    for template in (_IAMBS, "10" + _IAMBS[2:]):
        costs = {0: 0.0}
        for word in words:
            if word not in MARKS:
                options = _readings(word)
                fits = (
                    (at + len(b), so_far + c)
                    for at, so_far in costs.items()
                    for b, c in options
                    if template.startswith(b, at)
                )
                costs = dict(sorted(fits, reverse=True))
        if any(syllables >= 4 and cost <= _HIGHEST_STRESS_COST for syllables, cost in costs.items()):
            return True
    return False


@cache
def _readings(word: str) -> list[tuple[str, float]]:
    return [reading for sound in pronunciations(word) for reading in readings(word, sound)]


@torch.inference_mode()
def _into_french(
    network: Network, vocabulary: Vocabulary, lines: Sequence[list[str]], columns: Ints, chance: torch.Generator
) -> list[list[str]]:
    """Sampled, so that a line has other French each time. A line that runs on without ending gets no French."""
    encoded = [vocabulary.encode(line) for line in lines]
    order = np.argsort([len(tokens) for tokens in encoded], kind="stable")
    french: list[list[str]] = [[] for _ in lines]
    for batch in np.array_split(order, -(-len(order) // _LINES_AT_ONCE[chance.device.type])):
        english = padded([encoded[i] for i in batch])
        decoder = Decoder(network, sources(english, np.full_like(english, Role.WORD)))
        steps = decoder.steps(Direction.INTO_FRENCH, Style.LITERAL, columns)
        rows, parents, written = np.arange(len(batch)), None, np.full((len(batch), 1), START)
        while len(rows) and written.shape[1] < 2 * len(encoded[batch[-1]]) + 4:
            scores = steps(rows, parents, written[:, -1].copy(), np.full(len(rows), -1))
            likeliest, places = scores.topk(_SAMPLED_AMONG)
            drawn = torch.multinomial((likeliest / _TEMPERATURE).softmax(dim=1), 1, generator=chance)
            tokens = columns[places.gather(1, drawn)[:, 0].cpu().numpy()]
            for row, line in zip(rows[tokens == END], written[tokens == END, 1:].tolist(), strict=True):
                french[batch[row]] = vocabulary.decode(line)
            (parents,) = np.nonzero(tokens != END)
            rows, written = rows[parents], np.column_stack([written, tokens])[parents]
    return french
