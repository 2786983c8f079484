"""How much a model can read and write in one request.

Tokens are estimated at one per three bytes. `--context-tokens` and `--reply-tokens` override what is assumed
here.
"""

from evmassay.models.options import DEFAULT_REPLY_TOKENS, ModelOptions, provider_of
from evmassay.models.sampling import name_of

PROMPT_TOKENS = 1500
"""Set aside for instructions, hints and a second try."""

_UNKNOWN_CONTEXT = 128_000
_OLLAMA_CONTEXT = 4096
"""Its default. It drops what does not fit and says nothing, so the model's own window can't be assumed."""
_BRIEF_EFFORTS = (None, "none", "minimal", "low")
"""Above these, the reasoning alone can fill a reply of the usual length."""


def window_of(model: str, options: ModelOptions) -> tuple[int, int]:
    """The most that it reads, and its longest reply, in tokens."""
    from evmassay.toolchain.inspect_internals import model_info

    info = model_info(name_of(model))
    listed = _OLLAMA_CONTEXT if provider_of(model) == "ollama" else info and info.input_tokens
    context = options.context_tokens or listed or _UNKNOWN_CONTEXT
    longest = (info and info.output_tokens) or DEFAULT_REPLY_TOKENS
    if options.long_replies or options.sampling_for(model).reasoning_effort not in _BRIEF_EFFORTS:
        return context, options.reply_tokens or min(longest, context // 2)
    return context, options.reply_tokens or min(DEFAULT_REPLY_TOKENS, longest, context // 4)


def room_for_source(context: int, reply: int) -> int:
    return max(context - reply - PROMPT_TOKENS, context // 4)
