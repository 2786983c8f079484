"""An Inspect model whose every request is cached, paid for and retried by us.

That happens below `Model.generate`, so it holds for `react()`, for bridged agents and for users' own.
"""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Callable
from copy import copy
from dataclasses import asdict, dataclass

from inspect_ai.model import ChatMessage, ChatMessageUser, GenerateConfig, Model, ModelOutput
from inspect_ai.tool import ToolChoice, ToolInfo

from evmassay.models import replies
from evmassay.models.budget import Budget, Payer, Size
from evmassay.models.endpoint import Endpoint, MalformedCall, RequestFailure
from evmassay.models.errors import Unavailable
from evmassay.models.options import ModelOptions
from evmassay.models.prices import Tokens, estimated_tokens
from evmassay.models.replies import Reply
from evmassay.models.secrets import Secrets
from evmassay.models.windows import window_of

_FRAMING_TOKENS = 600
"""What a provider adds to a request: its chat template, and its instructions on tools."""
_CONNECTIONS = 16
_TRIES_AT_A_CALL = 3
_CALL_AGAIN = "That tool call could not be read. Make it again, with its arguments as JSON."


@dataclass(frozen=True)
class Meter:
    """What all the models of one attempt share."""

    budget: Budget
    options: ModelOptions
    asked: Counter[str]
    hear: Callable[[list[ChatMessage], ModelOutput | None], None]
    """It is told each request, and then the request with its reply."""


class MeteredModel(Model):
    """`generate` raises `CouldNotCheck`. An overflow or a cut-off reply is a stop reason, as in Inspect."""

    def __init__(
        self,
        model: str,
        endpoint: Endpoint,
        payer: Payer,
        draw: str,
        meter: Meter,
        adopt: Callable[[Model], "MeteredModel"],
    ) -> None:
        """`model` is its name with its settings. `adopt` meters a model that an agent opens by itself."""
        self.context_tokens, self.reply_tokens = window_of(model, meter.options)
        api = copy(endpoint.model.api)
        api.generate = self._answer  # type: ignore[method-assign]
        config = GenerateConfig(
            max_tokens=self.reply_tokens, cache_prompt=True, max_retries=0, max_connections=_CONNECTIONS
        )
        super().__init__(api, config)
        self.adopt, self.limits = adopt, payer.account.limits
        self._endpoint, self._budget, self._payer, self._options = (
            endpoint,
            meter.budget,
            payer,
            meter.options,
        )
        self._draw, self._asked, self._hear = draw, meter.asked, meter.hear
        self._sampling = GenerateConfig(**asdict(meter.options.sampling_for(model)))
        self._keys: dict[str | None, str] = {}

    def forget(self, output: ModelOutput) -> None:
        """A reply that was of no use must not be the answer for ever."""
        if key := self._keys.pop(output.message.id, None):
            replies.forget(key)

    async def _answer(
        self, input: list[ChatMessage], tools: list[ToolInfo], tool_choice: ToolChoice, config: GenerateConfig
    ) -> ModelOutput:
        # Bytes that were not UTF-8 reach us as lone surrogates, which no request can carry.
        input = [
            type(each).model_validate(Secrets(()).without(each.model_dump())) if _torn(each) else each
            for each in input
        ]
        config = config.merge(self._sampling)  # What the user has set holds for every agent.
        self._hear(input, None)
        key = self._key(replies.request_text(input, tools), tool_choice, config)
        reply = replies.saved(key) if self._options.cache else None
        if reply and self._budget.replay(self._payer, _tokens(reply.output) or Tokens(), reply.sent):
            reply.output.usage = None
        else:
            reply = await self._well_formed(input, tools, tool_choice, config)
            if reply.output.stop_reason in ("stop", "tool_calls") and not isinstance(reply, MalformedCall):
                replies.save(key, reply)
        self._keys[reply.output.message.id] = key
        self._hear(input, reply.output)
        return reply.output

    async def _well_formed(
        self, messages: list[ChatMessage], tools: list[ToolInfo], choice: ToolChoice, config: GenerateConfig
    ) -> Reply:
        for _ in range(_TRIES_AT_A_CALL):
            text = replies.request_text(messages, tools)
            most = len(text.encode(errors="replace")) + _FRAMING_TOKENS  # No token is shorter than a byte.
            size = Size(
                estimated_tokens(text), most, config.max_tokens or self.reply_tokens, config.num_choices or 1
            )
            reply = await self._fetched(messages, tools, choice, config, size)
            if not isinstance(reply, MalformedCall):
                break
            messages = [*messages, reply.output.message, ChatMessageUser(content=_CALL_AGAIN)]
        return reply

    def _key(self, text: str, choice: ToolChoice, config: GenerateConfig) -> str:
        """The same request, made twice in one attempt, is two samples."""
        endpoint = self._endpoint
        parts = (
            (endpoint.name, endpoint.address, endpoint.arguments),
            (self._draw, self._payer.stage),
            (text, choice, config.model_dump(exclude_none=True)),
        )
        digest = hashlib.sha256(json.dumps(parts, default=str).encode()).hexdigest()
        self._asked[digest] += 1
        return f"{digest}-{self._asked[digest]}"

    async def _fetched(
        self,
        messages: list[ChatMessage],
        tools: list[ToolInfo],
        choice: ToolChoice,
        config: GenerateConfig,
        size: Size,
    ) -> Reply:
        payer, tries = self._payer, 0
        while True:
            await self._endpoint.ready()
            tries += 1
            async with self._budget.reserved(payer, size) as entry:
                allowed = config.merge(GenerateConfig(max_tokens=entry.output_tokens))
                answer = await self._endpoint.send(messages, tools, choice, allowed)
                if isinstance(answer, RequestFailure):
                    if not answer.billed:
                        self._budget.release(payer, entry)
                elif (
                    answer.output.stop_reason in ("model_length", "content_filter")
                    and not answer.output.usage
                ):
                    self._budget.release(payer, entry)
                else:
                    self._budget.settle(payer, entry, size, _tokens(answer.output), answer.sent)
            if isinstance(answer, Reply):
                if answer.output.stop_reason == "max_tokens" and entry.output_tokens < size.reply:
                    raise self._budget.exhausted(payer, size)
                return answer
            if not answer.retry or tries > self._options.retries:
                times = f" {tries} times" if tries > 1 else ""
                payer.account.outage = f"{payer.model} failed{times}: {answer.cause}"
                raise Unavailable(payer.account.outage)
            await self._endpoint.pause(answer, tries)


def _torn(message: ChatMessage) -> bool:
    return bool(re.search("[\ud800-\udfff]", replies.request_text([message], ())))


def _tokens(output: ModelOutput) -> Tokens | None:
    usage = output.usage
    if usage is None:
        return None
    counts = (
        usage.input_tokens,
        usage.output_tokens,
        usage.input_tokens_cache_read,
        usage.input_tokens_cache_write,
    )
    fresh, written, read, stored = (max(0, count or 0) for count in counts)
    # Some providers leave reasoning out of the output, and count it in the total alone.
    tokens = Tokens(
        fresh + read + stored, max(written, usage.total_tokens - fresh - read - stored), read, stored
    )
    return tokens if tokens.total else None
