"""Loading a Hugging Face model. Importing transformers takes seconds, so it happens only here, on use."""

import sys
from contextlib import suppress
from typing import Any

from rimeur.errors import RimeurError


def load_pretrained(name: str, auto_class: str) -> tuple[Any, Any]:
    """A tokeniser and a model, by hub name or from a folder. Weights are read from safetensors only."""
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()

    def load(**where: bool) -> tuple[Any, Any]:
        options = {"trust_remote_code": False, **where}
        model = getattr(transformers, auto_class).from_pretrained(name, use_safetensors=True, **options)
        return transformers.AutoTokenizer.from_pretrained(name, **options), model

    try:
        # Asked about a model that is already here, a hub that cannot be reached is retried for minutes.
        with suppress(OSError):
            return load(local_files_only=True)
        if sys.stderr.isatty():
            print(f"Downloading {name}, once…", file=sys.stderr)
        return load()
    except Exception as error:  # Its loaders raise errors of many kinds, from several libraries.
        reason = (str(error).strip().splitlines() or [type(error).__name__])[0][:200]
        raise RimeurError(f"cannot load {name} as a folder or as a Hugging Face model: {reason}") from None
