"""Loading a Hugging Face model. Importing transformers takes seconds, so it happens only here, on use."""

from typing import Any

from rimeur.errors import RimeurError


def load_pretrained(name: str, auto_class: str) -> tuple[Any, Any]:
    """A tokeniser and a model, by hub name or from a folder. Weights are read from safetensors only."""
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        model = getattr(transformers, auto_class).from_pretrained(name, use_safetensors=True, trust_remote_code=False)
        return transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False), model
    except Exception as error:  # Its loaders raise errors of many kinds, from several libraries.
        reason = (str(error).strip().splitlines() or [type(error).__name__])[0][:200]
        raise RimeurError(f"cannot load {name} as a folder or as a Hugging Face model: {reason}") from None
