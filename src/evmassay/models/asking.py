"""Three ways to put a question. Each gives a whole answer, or raises `CouldNotCheck`."""

from collections.abc import Callable, Sequence

from inspect_ai.model import (
    ChatMessage,
    ChatMessageUser,
    GenerateConfig,
    ModelOutput,
    ResponseSchema,
    execute_tools,
)
from inspect_ai.tool import Tool, ToolDef
from inspect_ai.util import json_schema

from evmassay.models.errors import CouldNotCheck, TooLong
from evmassay.models.metered import MeteredModel
from evmassay.models.options import provider_of
from evmassay.models.prose import Shape, read_json

Tools = Sequence[Tool | ToolDef]

_TRIES = 2
_CONSTRAINED_FROM = {"ollama": 0, "llama-cpp-python": 0, "vllm": 0, "sglang": 0, "openai": 1}
"""The try from which a provider gets the schema. Small models need it, and not every server takes one."""
_LONGEST_TOOL_OUTPUT = 128 * 1024


async def ask(
    model: MeteredModel, messages: list[ChatMessage], tools: Tools = (), config: GenerateConfig | None = None
) -> ModelOutput:
    """A reply that is cut off is asked for once more."""
    for _ in range(_TRIES):
        output = await model.generate(messages, tools, config=config or GenerateConfig())
        if output.stop_reason == "model_length":
            raise TooLong(f"The request did not fit the context of {model}.")
        if output.stop_reason == "content_filter":
            raise CouldNotCheck(f"{model} declined to answer.")
        if output.stop_reason != "max_tokens":
            return output
    model.limits.add("--reply-tokens")
    raise CouldNotCheck(
        f"The reply of {model} was cut off at {model.reply_tokens:,} tokens (--reply-tokens)."
    )


async def ask_json(
    model: MeteredModel, messages: list[ChatMessage], shape: type[Shape], *, told: bool = True
) -> Shape:
    """A malformed reply is answered once with what is wrong.

    Unless the messages have `told` the model the shape, its schema goes with the first request too.
    """
    schema = ResponseSchema(name=shape.__name__, json_schema=json_schema(shape))
    first = _CONSTRAINED_FROM.get(provider_of(str(model)), _TRIES) if told else 0
    outputs: list[ModelOutput] = []
    for number in range(_TRIES):
        config = GenerateConfig(response_schema=schema if number >= first else None)
        outputs.append(await ask(model, messages, config=config))
        try:
            return read_json(outputs[-1].completion, shape)
        except ValueError as error:
            problem = str(error)
        again = f"That reply could not be read: {problem}. Reply with the one JSON object, and nothing else."
        again += "" if told else f" Its keys are: {', '.join(shape.model_fields)}."
        # Some providers refuse a message that is empty.
        said = [outputs[-1].message] if outputs[-1].completion.strip() else []
        messages = [*messages, *said, ChatMessageUser(content=again)]
    for output in outputs:
        model.forget(output)
    raise CouldNotCheck(f"The reply of {model} could not be read: {problem}.")


async def converse(
    model: MeteredModel,
    messages: list[ChatMessage],
    tools: Tools,
    *,
    steps: int,
    done: Callable[[], bool],
    nudge: str,
) -> None:
    """Run the model's tool calls until `done()`, for at most `steps` replies. `messages` grows meanwhile.

    `nudge` says how to finish. It answers a reply that calls no tool, and comes before the last step.
    """
    output = None
    for left in reversed(range(steps)):
        output = await ask(model, messages, tools)
        messages.append(output.message)
        if output.message.tool_calls:
            messages += (await execute_tools(messages, tools, _LONGEST_TOOL_OUTPUT)).messages
        if done():
            return
        if left == 1 or not output.message.tool_calls:
            warning = "This is your last step. " if left == 1 else ""
            messages.append(ChatMessageUser(content=warning + nudge))
    if output:
        model.forget(output)
    model.limits.add("steps")
    raise CouldNotCheck(f"{model} did not finish within {steps} steps.")
