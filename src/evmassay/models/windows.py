"""How much a model can read and write in one request."""

from evmassay.models.options import DEFAULT_REPLY_TOKENS, ModelOptions, provider_of

PROMPT_TOKENS = 1500
"""Set aside for instructions, hints and a second try."""

_UNKNOWN_CONTEXT = 128_000
_OLLAMA_CONTEXT = 4096
"""Its default. It drops what does not fit and says nothing, so the model's own window can't be assumed."""


def window_of(name: str, options: ModelOptions) -> tuple[int, int]:
    """The context and the longest reply, in tokens."""
    from inspect_ai.model._model_info import _get_model_info_direct  # The public one opens the provider.

    info = _get_model_info_direct(name)
    listed = _OLLAMA_CONTEXT if provider_of(name) == "ollama" else info and info.context_length
    context = options.context_tokens or listed or _UNKNOWN_CONTEXT
    longest = (info and info.output_tokens) or DEFAULT_REPLY_TOKENS
    return context, options.reply_tokens or min(DEFAULT_REPLY_TOKENS, longest, context // 4)


def room_for_source(context: int, reply: int) -> int:
    return max(context - reply - PROMPT_TOKENS, context // 4)
