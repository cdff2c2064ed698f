"""The error that users see."""


class RimeurError(Exception):
    """A fault in what the user gave or asked for. The message names the cause."""
