ENDINGS = [
    "day",
    "night",
    "way",
    "light",
    "sea",
    "gold",
    "tree",
    "cold",
    "rain",
    "moon",
    "plain",
    "soon",
    "hill",
    "still",
]
"""The last words of a Shakespearean sonnet."""
