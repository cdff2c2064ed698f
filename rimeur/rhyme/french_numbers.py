"""Numbers that a French line writes in figures, spelled out in either language."""

import re

_ROMAN_VALUES = {"I": 1, "V": 5, "X": 10}
_NUMBER = re.compile(
    r"(?P<figures>\d{1,3}(?:[ \u00a0\u202f]\d{3}){1,3}(?!\d)|\d{1,12})(?P<ordinal>(?:ers?|[èe]?res?|i?[èe]mes?|e)\b)?"
    r"|(?<=[a-zéè] )(?P<roman>(?=[IVX]{2})X{0,3}(?:IX|IV|V?I{0,3})(?<=[IVX]))(?P<roman_ordinal>e|ème)?\b"
)
_YEARS = range(1100, 2100)


def spell_numbers(line: str) -> str:
    """The line with its figures, and numerals such as that of Louis XIV, in French words."""
    return _NUMBER.sub(lambda match: f" {_spelled(match, 'fr')} ", line)


def spelled_in_english(line: str) -> list[str]:
    return [_spelled(match, "en").replace(",", "") for match in _NUMBER.finditer(line)]


def _spelled(match: re.Match[str], language: str) -> str:
    from num2words import num2words  # Slow to import, and few poems need it.

    value = int("".join(match["figures"].split())) if match["figures"] else _roman(match["roman"])
    if match["ordinal"] or match["roman_ordinal"] or (match["roman"] and language == "en"):
        kind = "ordinal"
    else:
        kind = "year" if value in _YEARS and match[0].isdigit() and value % 1000 else "cardinal"
    article = "the " if match["roman"] and not match["roman_ordinal"] and language == "en" else ""
    return article + str(num2words(value, lang=language, to=kind))


def _roman(numeral: str) -> int:
    values = [_ROMAN_VALUES[letter] for letter in numeral]
    return sum(
        -value if value < following else value for value, following in zip(values, [*values[1:], 0], strict=True)
    )
