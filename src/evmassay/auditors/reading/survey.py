"""Puts one question to all of the source: whole if it fits, and otherwise part by part.

Source that does not fit a model's context is read without its dependencies.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field

from inspect_ai.model import ChatMessage, ChatMessageSystem, ChatMessageUser

from evmassay.auditors.protocol import Job
from evmassay.auditors.reading.answers import Answer, claimed, prompt
from evmassay.auditors.reading.parts import LEAST_ROOM, Part, SourceParts
from evmassay.base.words import counted
from evmassay.findings import Finding
from evmassay.models.asking import ask_json
from evmassay.models.errors import CouldNotCheck, TooLong
from evmassay.models.metered import MeteredModel
from evmassay.models.windows import room_for_source


@dataclass
class Survey:
    findings: list[Finding] = field(default_factory=list)
    unread: dict[str, str] = field(default_factory=dict)
    """The cause for each target, by its key, of whose code some part got no answer."""
    notes: list[str] = field(default_factory=list)


async def survey(
    job: Job,
    source: SourceParts,
    model: MeteredModel,
    question: Callable[[Part], Awaitable[Iterable[Finding]]],
) -> Survey:
    """The window is only an estimate, so a part that overflows is cut in two and asked again."""
    result = Survey()
    asked: list[Part] = []

    async def put(part: Part) -> None:
        try:
            found = await question(part)
            result.findings += found
        except CouldNotCheck as error:
            if isinstance(error, TooLong) and part.tokens > 2 * LEAST_ROOM:
                await asyncio.gather(*map(put, source.cut(part, part.tokens * 3 // 5)))
                return
            touched = (each for each in job.scope.targets if part.files & source.files_of(each))
            result.unread.update({target.key: str(error) for target in touched})
        asked.append(part)

    room = max(LEAST_ROOM, room_for_source(model.context_tokens, model.reply_tokens))
    await asyncio.gather(*map(put, source.cut(source.whole, room)))
    if unshown := source.installed.difference(*(part.files for part in asked)):
        files = counted(len(unshown), "file")
        result.notes.append(f"{files} of installed dependencies did not fit, and {model} was not shown them.")
    if len(asked) > 1:
        result.notes.append(
            f"The source did not fit one request, so {model} saw it in {len(asked)} parts. "
            "A flaw that spans parts may have been missed."
        )
    return result


def messages_for(
    job: Job, source: SourceParts, part: Part, instructions: str, after: str = ""
) -> list[ChatMessage]:
    """What all requests share comes first, for providers that cache a prompt by its beginning."""
    names = ", ".join(each.name for each in job.scope.targets if part.files & source.files_of(each))
    text = f"Contracts under audit: {names}\n{source.shown(part)}\n\n{after}".rstrip()
    return [ChatMessageSystem(content=instructions), ChatMessageUser(content=text)]


async def read(
    job: Job, model: MeteredModel, *also: str, hints: Callable[[Part], str] = lambda part: ""
) -> Survey:
    """One request for each part, for its findings. `also` names further prompts."""
    source = SourceParts(job.scope)

    async def question(part: Part) -> list[Finding]:
        messages = messages_for(job, source, part, prompt("task", *also, "answer"), hints(part))
        answer = await ask_json(model, messages, Answer)
        return [claimed(said, job.scope, job.settings.auditor) for said in answer.findings]

    job.progress(f"{model} is reading {counted(len(job.scope.targets), 'contract')}")
    return await survey(job, source, model, question)
