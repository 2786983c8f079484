"""One model at one address: opening it, and what its failures mean."""

import os
import random
import re
import time
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import entry_points
from json import loads
from typing import Any
from urllib.parse import urlsplit

import anyio
from inspect_ai.model import ChatMessage, GenerateConfig, ModelOutput, get_model
from inspect_ai.tool import ToolChoice, ToolInfo

from evmassay.errors import InputError
from evmassay.models.confinement import without_user_files
from evmassay.models.options import ModelOptions, provider_of
from evmassay.models.prices import estimated_tokens, tariff_of
from evmassay.models.replies import Reply
from evmassay.models.sampling import Sampling
from evmassay.models.secrets import Secrets, keys_in_environment
from evmassay.models.sent import Sent
from evmassay.toolchain.inspect_internals import (
    drop_raw_exchange,
    not_the_frontier,
    one_request_a_reply,
    status_code_of,
)

_LONGEST_PAUSE = 300.0
_LONGEST_CAUSE = 300
_OVERFLOW = re.compile(r"context[ _](length|size|window)|prompt is too long|too many tokens", re.IGNORECASE)
_OF_THE_RESPONSES_API = re.compile(r"/(gpt-([5-9]|1\d)|o\d)\b|codex")
"""OpenAI's reasoning models. Over chat completions, the newest refuse tools."""
_NO_SUCH_ROUTE = (404, 405, 501)
_ADVICE = {401: " Check the key.", 403: " Check the key.", 404: " Check the model's name and the address."}


@dataclass(frozen=True)
class RequestFailure:
    cause: str
    retry: bool
    after: float | None = None
    """The seconds that the server asked us to wait."""
    rate_limit: bool = False
    billed: bool = False
    """The server may have done the work."""


class MalformedCall(Reply):
    """Gemini's reply when its model fails to write a tool call. It is billed, and may be asked for again."""


class Endpoint:
    """Raises InputError for an unknown provider, a missing key or a missing package."""

    def __init__(self, name: str, options: ModelOptions) -> None:
        self.name, self._options = name, options
        own = options.addresses(name)
        base_url, key = (options.base_url, options.api_key) if own else (None, None)
        self.arguments = _arguments(name, base_url, options.model_args if own else ())
        try:
            with without_user_files():
                for plugin in entry_points(group="inspect_ai", name=provider_of(name)):
                    plugin.load()
                self.model = get_model(name, base_url=base_url, api_key=key, memoize=False, **self.arguments)
        except Exception as error:
            raise InputError(Secrets([key, *keys_in_environment()]).without(_unopened(name, error))) from None
        key = self.model.api.api_key or ""
        if not (key.isascii() and key.isprintable()):
            raise InputError(
                f"The key for {name} holds a line break or another stray character. Set it anew."
            )
        # A reply is cleaned of its own key alone: a variable such as USDC_TOKEN may rightly appear in it.
        self._key, self._secrets = Secrets([key]), Secrets([key, *keys_in_environment()])
        client = getattr(self.model.api, "client", None)
        # Only the client knows an address that came from the environment.
        self.address = str(getattr(client, "base_url", None) or self.model.api.base_url)
        if hasattr(client, "max_retries"):
            client.max_retries = 0  # type: ignore[union-attr]  # Its retries would go round the ledger.
        self.model.api.count_text_tokens = _counted  # type: ignore[method-assign]
        self.tariff = tariff_of(name, options.prices)
        one_request_a_reply(self.model.api)
        if _is_elsewhere(name, base_url) and not _OF_THE_RESPONSES_API.search(name):
            not_the_frontier(self.model.api)
        self._may_lack_responses = _is_elsewhere(name, base_url) and "responses_api" not in self.arguments
        self._quiet_until = 0.0

    async def send(
        self, messages: list[ChatMessage], tools: list[ToolInfo], choice: ToolChoice, config: GenerateConfig
    ) -> Reply | RequestFailure:
        """One try, which is billed once at most."""
        seconds, is_a_guess = self._options.request_timeout, self._may_lack_responses
        try:
            with anyio.move_on_after(seconds):
                answer = await self.model.api.generate(messages, tools, choice, config)
                output, call = answer if isinstance(answer, tuple) else (answer, None)
                if isinstance(output, Exception):
                    raise output
                if not output.choices:
                    return RequestFailure("its answer held no reply.", retry=True, billed=True)
                self._may_lack_responses = False
                asked = Sampling(config.reasoning_effort, config.temperature)
                kind = MalformedCall if call and _is_malformed(call.response) else Reply
                return kind(
                    output=ModelOutput.model_validate(self._key.without(output.model_dump())),
                    sent=Sent.of(self.name, call.request, asked) if call else None,
                )
            return RequestFailure(
                f"no answer within {seconds:g} s (--request-timeout).", retry=True, billed=True
            )
        except Exception as error:
            if (
                is_a_guess and status_code_of(error) in _NO_SUCH_ROUTE
            ):  # Many a proxy has only chat completions.
                self._may_lack_responses = self.model.api.responses_api = False  # type: ignore[attr-defined]
                return await self.send(messages, tools, choice, config)
            return self._understood(error)
        finally:
            drop_raw_exchange()

    async def ready(self) -> None:
        """A rate limit holds back every request to this model, not only the one that met it."""
        while (seconds := self._quiet_until - time.monotonic()) > 0:
            await anyio.sleep(seconds)

    async def pause(self, failure: RequestFailure, tries: int) -> None:
        backoff = min(60.0, 2.0 ** (tries - 2)) * random.uniform(1, 1.25)
        seconds = backoff if failure.after is None else failure.after
        if failure.rate_limit:
            # Short waits that keep failing mean that others are taking what the limit frees.
            seconds = max(seconds, backoff) if tries > 2 else seconds
            self._quiet_until = max(self._quiet_until, time.monotonic() + seconds)
        await anyio.sleep(seconds)

    def _understood(self, error: Exception) -> Reply | RequestFailure:
        status = status_code_of(error)
        body = getattr(error, "body", None)
        said = body.get("message") if isinstance(body, dict) else None
        text = " ".join(self._secrets.without(str(said or error) or type(error).__name__).split())
        text = text[:_LONGEST_CAUSE].removesuffix(".")
        if status == 413 or (status == 400 and _OVERFLOW.search(text)):
            return Reply(output=ModelOutput.from_content(self.name, text, stop_reason="model_length"))
        decision = self.model.api.should_retry(error)
        after = getattr(decision, "retry_after", None)
        if status is None or status < 400:
            reached = not _never_connected(error)
            cause = f"its answer could not be read ({text})." if reached else "it could not be reached."
            return RequestFailure(cause, retry=True, after=after, billed=reached)
        hopeless = getattr(error, "code", None) == "insufficient_quota" or (after or 0) > _LONGEST_PAUSE
        wait = f" It asks for a wait of {after:.0f} s." if after and hopeless else ""
        cause = f"status {status}, {text}.{_ADVICE.get(status, wait)}"
        return RequestFailure(cause, bool(decision) and not hopeless, after, rate_limit=status == 429)


async def _counted(text: str) -> int:
    """In place of Inspect's count, which downloads a tokenizer."""
    return estimated_tokens(text)


def _is_malformed(response: object) -> bool:
    candidates = response.get("candidates") if isinstance(response, dict) else None
    return any(each.get("finishReason") == "MALFORMED_FUNCTION_CALL" for each in candidates or ())


def _is_elsewhere(name: str, base_url: str | None) -> bool:
    return provider_of(name) == "openai" and bool(base_url or os.environ.get("OPENAI_BASE_URL"))


def _never_connected(error: BaseException | None) -> bool:
    """By name, since each provider brings its own HTTP client."""
    names = ("ConnectError", "ConnectTimeout", "ConnectionRefusedError", "ClientConnectorError")
    return error is not None and (type(error).__name__ in names or _never_connected(error.__cause__))


def _arguments(name: str, base_url: str | None, stated: tuple[str, ...]) -> dict[str, Any]:
    arguments: dict[str, Any] = {}
    if base_url:
        _check_address(base_url)
    if _is_elsewhere(name, base_url) and not _OF_THE_RESPONSES_API.search(name):
        # Every compatible server has chat completions; few have the Responses API.
        arguments["responses_api"] = False
    for each in stated:
        key, equals, value = each.partition("=")
        if not (key.isidentifier() and equals):
            raise InputError("--model-arg must be NAME=VALUE, as in responses_api=true.")
        if key in ("api_key", "base_url"):
            raise InputError(f"--model-arg can't set {key}. Use --base-url, and the provider's key variable.")
        arguments[key] = value
        with suppress(ValueError):
            arguments[key] = loads(value)
    return arguments


def _check_address(base_url: str) -> None:
    with suppress(ValueError):
        parts = urlsplit(base_url)
        if parts.username or parts.password or parts.query:
            raise InputError("--base-url must hold no password or query, which would end up in logs.")
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return
    raise InputError("--base-url must be a web address, such as http://127.0.0.1:8080/v1.")


def _unopened(name: str, error: Exception) -> str:
    said = " ".join(re.sub(r"\[/?(bold|blue|red)\]|ERROR:", "", str(error)).split()).removesuffix(".")
    if "API_KEY" in said:
        cure = "Set the key in the environment: .env files are not read. A local server takes any value."
    elif "pip install" in said:
        cure = "Install it beside evmassay."
    else:
        cure = "Name it as PROVIDER/MODEL, as in openai/gpt-5 or ollama/qwen3."
    return f"The model {name} can't be used: {said}. {cure}"
