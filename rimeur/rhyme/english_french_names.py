"""French names as an English reader says them: French values for the letters, and the stress at the end."""

import re

from rimeur.rhyme.phones import Pronunciation, is_vowel, parse, without_accents

_FRENCH_LOOK = re.compile(
    r"[éèêâîôûçëï]|eau(?!t)|^[dl]'[aeiouyh]"
    r"|(?:[aeo]ux|ault|aud|[aeiouy]que|gne|oi[sxt]|oi[rn]?e|oir|eu|euse|eur|euil|[ae]il+e|ouille|[aeio]nne|ette"
    r"|elle|aire|iere|aine|quier|gn[ao]n|gny|gnac|ourt|ourg|ieres|ailles|yphe|ippe)$"
)
_VOWEL = "[aeiouyéèêëàâîïôûùü]"
_NASAL_END = f"(?!{_VOWEL}|[nmh])"
_MUTE_END = "(?=(?:es?)?$)"
# The first rule that matches wins. A vowel's stress is added afterwards.
_RULES = [
    (re.compile(pattern), parse(phones))
    for pattern, phones in (
        ("e?au(?:l?[tdx]|s)$|e?au|ô|o[ts]$|o$", "OW0"),
        ("(?<=[vm])ill", "IH0 L"),
        (f"[ae]ill?{_MUTE_END}", "EY0"),
        ("aill", "AY0"),
        ("eill", "EY0"),
        ("o?euill?", "OY0"),
        ("ouill", "UW0 Y"),
        ("o[iîy](?:[stx]$)?(?!n$)", "W AA0"),
        ("oin$", "W AE0 N"),
        ("ou(?=r)", "UH0"),
        ("o[uû](?:[stx]$)?", "UW0"),
        ("o?eur", "ER0"),
        ("o?eu(?:[sx]$)?", "UW0"),
        ("iens?$", "IY0 EH0 N"),
        (f"[ae]?in{_NASAL_END}", "AE0 N"),
        (f"[ae]n{_NASAL_END}", "AA0 N"),
        ("[ae]m(?=[bp])", "AA0 M"),
        ("[ae][iî](?=[rn]e?s?$|r)|[èêë]", "EH0"),
        ("[ae][iîy](?:[stx]$)?|ée?s?$|(?<=..)e[tz]$|(?<=[igh])ers?$|é", "EY0"),
        ("(?<=..)es?$", ""),
        (f"e(?=(?:[bcdfgptv][lrh]|[^aeiouyéèê]){_VOWEL})", "AH0"),
        ("e", "EH0"),
        ("[aàâ]", "AA0"),
        (f"[iy](?=[^aeiouy]?(?:e|ue)?s?$|{_VOWEL})|[îï]", "IY0"),
        ("[iy]", "IH0"),
        ("o(?=r)", "AO0"),
        (f"o(?=[^aeiouy]?{_VOWEL}.|se$)", "OW0"),
        ("o", "AA0"),
        ("[uûùü]", "UW0"),
        (f"gn{_MUTE_END}", "N"),
        ("gn", "N Y"),
        ("ch(?=[rl])|c?qu?|ck", "K"),
        ("s?ch|sh", "SH"),
        ("ph", "F"),
        ("th", "TH"),
        ("s?c(?=[eiyéèê])|ç|ss", "S"),
        ("c(?:c(?![eiyéèê]))?", "K"),
        ("ge(?=[ao])|g(?=[eiyéèê])|j", "ZH"),
        ("gu(?=[aeiyéèê])", "G"),
        (f"(?<={_VOWEL})s(?={_VOWEL})", "Z"),
        ("(?<=[rn])[dtg]?s?$|h|'", ""),
        ("x", "K S"),
        *((f"{letter}+", letter.upper()) for letter in "bdfgklmnprstvwz"),
    )
]


def looks_french(spelling: str) -> bool:
    return bool(_FRENCH_LOOK.search(spelling))


def read_as_french(spelling: str) -> Pronunciation:
    """Empty if no vowel is sounded."""
    spelling = "".join(letter if re.match(f"{_VOWEL}|ç", letter) else without_accents(letter) for letter in spelling)
    phones: list[str] = []
    position = 0
    while position < len(spelling):
        for pattern, sounds in _RULES:
            if (match := pattern.match(spelling, position)) and match.end() > position:
                phones += sounds
                position = match.end()
                break
        else:
            position += 1
    vowels = [index for index, phone in enumerate(phones) if is_vowel(phone)]
    for index in vowels[::-2]:
        phones[index] = phones[index][:-1] + ("1" if index == vowels[-1] else "2")
    return tuple(phones) if vowels else ()
