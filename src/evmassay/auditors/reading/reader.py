"""A model with tools to read and search, and none to run anything: the baseline for `agent`."""

import asyncio
from dataclasses import dataclass, field

from inspect_ai.model import ChatMessage, ChatMessageSystem, ChatMessageUser
from inspect_ai.tool import ToolDef, ToolError

from evmassay.auditors.protocol import Auditor, Job
from evmassay.auditors.reading.answers import Said, claimed, outcome_for, prompt
from evmassay.auditors.reading.parts import SourceParts
from evmassay.auditors.reading.tools import Library
from evmassay.auditors.settings import Settings
from evmassay.base.words import counted
from evmassay.findings import Outcome
from evmassay.models.asking import converse
from evmassay.models.errors import CouldNotCheck
from evmassay.models.plan import Stage

_STEPS = 16


class ReaderAuditor(Auditor):
    def plan(self, settings: Settings) -> list[Stage]:
        return [Stage("read", steps=settings.max_steps or _STEPS, each="file")]

    async def audit(self, job: Job) -> Outcome:
        scope = job.scope
        files = dict.fromkeys(scope.files[target.source] for target in scope.targets)
        readings = {file: _Reading(file, Library.of(scope)) for file in files}
        job.progress(f"{job.settings.model} is reading {counted(len(files), 'file')}")
        await asyncio.gather(*(reading.run(job) for reading in readings.values()))

        source = SourceParts(scope)
        imported = sorted(source.whole.files - source.installed - files.keys())
        missed = [file for file in imported if all(each.library.unread(file) for each in readings.values())]
        return outcome_for(
            job,
            (claimed(said, scope, job.settings.auditor) for each in readings.values() for said in each.said),
            {
                each.key: cause
                for each in scope.targets
                if (cause := readings[scope.files[each.source]].cause)
            },
            [f"The model did not read all of these imported files: {', '.join(missed)}."] if missed else [],
        )


@dataclass
class _Reading:
    """One conversation, about one file."""

    file: str
    library: Library
    said: list[Said] = field(default_factory=list)
    """What was submitted too early stays, so that no alarm is lost."""
    done: bool = False
    cause: str | None = None

    async def run(self, job: Job) -> None:
        names = ", ".join(
            each.name for each in job.scope.targets if job.scope.files[each.source] == self.file
        )
        messages: list[ChatMessage] = [
            ChatMessageSystem(content=prompt("task", "reader")),
            ChatMessageUser(content=f"Audit {names}, in the file {self.file!r}."),
        ]
        try:
            await converse(
                job.models.get("read"),
                messages,
                [*self.library.tools, ToolDef(self.submit_findings, "submit_findings")],
                steps=job.settings.max_steps or _STEPS,
                done=lambda: self.done,
                nudge="When you have read the file, call submit_findings.",
            )
        except CouldNotCheck as error:
            unread = self.library.unread(self.file)
            self.cause = str(error) + (f" It left {counted(len(unread), 'line')} unread." if unread else "")

    async def submit_findings(self, findings: list[Said]) -> str:
        """End the audit of the file.

        Args:
            findings: Every flaw that you found, or an empty list.
        """
        if unread := self.library.unread(self.file):
            self.said += findings
            raise ToolError(
                f"You have not read {self.file} from line {unread[0]}. Read it, and submit again."
            )
        self.said, self.done = findings, True
        return "Recorded."


AUDITOR = ReaderAuditor
