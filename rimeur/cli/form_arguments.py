"""The arguments that give an English form, whether the poem is translated or new."""

import argparse

from rimeur.fsa.named_forms import FORMS


def form_arguments(parser: argparse.ArgumentParser) -> argparse._ArgumentGroup:
    group = parser.add_argument_group("form")
    add = group.add_argument
    add(
        "--meter",
        "--metre",
        help="a name (iambic-pentameter) or digits (0 weak, 1 strong, ? either); a comma list cycles",
    )
    add("--rhyme", metavar="SCHEME", help="such as ABAB, with x for an unrhymed line")
    add("--form", metavar="NAME", help=f"metre and rhyme at once: {', '.join(FORMS)}")
    add("--slant", action="store_true", help="allow near rhymes (me / eternity)")
    return group
