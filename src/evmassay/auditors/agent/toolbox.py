"""The tools with which a model attacks a project: the agent auditor's, the MCP server's and the commands'.

A method's docstring is what the model reads of it.
"""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace

from evmassay.auditors.agent.actions import Action, ToolAnswer
from evmassay.auditors.agent.proposal import FoundryTest, Proposal
from evmassay.auditors.agent.state import AuditState

Tool = Callable[..., Awaitable[ToolAnswer]]
LONGEST_REPLY = 12_000
"""In characters: about 3,000 tokens."""


class Toolbox:
    def __init__(self, state: AuditState, on_proof: Callable[[], None] = lambda: None) -> None:
        self.state, self._on_proof = state, on_proof
        self.tried: set[str] = set()
        """The `Artifact.key` of each contract that a story before the prover has put to the test."""
        self.proved: set[str] = set()
        """The ids of the findings that its attacks have shown."""

    async def deployment(self, contract: str = "") -> ToolAnswer:
        """Show the working deployment of a contract: names, set-up, holdings and honest use.

        Args:
            contract: Its name. Add /2 for a second guess at its deployment.
        """
        return ToolAnswer(await self.state.description(contract))

    async def try_calls(self, script: str, deployment: str = "", solidity: str = "") -> ToolAnswer:
        """Play a script on a scratch chain, and see its calls, results and reverts. Nothing is judged.

        Args:
            script: The steps, one a line.
            deployment: The contract whose deployment it starts from, or none. Needless with one contract.
            solidity: The source of your own attacking contracts, if you have any.
        """
        return await self._play("try", Proposal(script, solidity), deployment)

    async def submit_attack(self, script: str, deployment: str = "", solidity: str = "") -> ToolAnswer:
        """Put an attack, written as a script, before the prover.

        Args:
            script: The steps, one a line.
            deployment: The contract whose deployment it starts from, or none. Needless with one contract.
            solidity: The source of your own attacking contracts, if you have any.
        """
        return await self._play("submit", Proposal(script, solidity), deployment)

    async def tune_attack(self, script: str, deployment: str = "", solidity: str = "") -> ToolAnswer:
        """Search for better amounts, repeats and orders of an attack, and submit those.

        Args:
            script: The steps, one a line.
            deployment: The contract whose deployment it starts from, or none. Needless with one contract.
            solidity: The source of your own attacking contracts, if you have any.
        """
        return await self._play("tune", Proposal(script, solidity), deployment)

    async def search_story(self, script: str, deployment: str = "") -> ToolAnswer:
        """Hand the search an honest story, or a set-up, that it could not find. It attacks around that.

        Args:
            script: Honest steps alone, which must all succeed. Any `setup:` goes before them.
            deployment: The contract whose deployment it starts from, or none. Needless with one contract.
        """
        return await self._play("search", Proposal(script), deployment)

    async def submit_test(self, source: str, attacker: str = "", tune: bool = False) -> ToolAnswer:
        """Put an attack, written as a Foundry test, before the prover. Its assertions count for nothing.

        Args:
            source: The whole file. It is compiled as if it lay in the project's test folder.
            attacker: Her name in the test, if it is not plain. `none` if honest use alone does the harm.
            tune: Whether to search for better amounts, repeats and orders if it takes too little.
        """
        return await self.judge_test(
            FoundryTest(source, attackers=(attacker,) if attacker else (), is_tuned=tune)
        )

    async def judge_test(self, test: FoundryTest) -> ToolAnswer:
        return self._noted(await self.state.answers(test))

    async def _play(self, action: Action, proposal: Proposal, deployment: str) -> ToolAnswer:
        return self._noted([await self.state.answer(action, proposal, deployment)])

    def _noted(self, answers: Sequence[ToolAnswer]) -> ToolAnswer:
        findings = [answer.finding for answer in answers if answer.finding]
        self.tried.update(*(answer.tried for answer in answers))
        self.proved.update(finding.id for finding in findings)
        if findings:
            self._on_proof()
        text, is_run = "\n\n".join(each.text for each in answers), all(each.is_run for each in answers)
        faults = tuple(fault for answer in answers for fault in answer.faults)
        return replace(
            answers[0], text=text, finding=next(iter(findings), None), faults=faults, is_run=is_run
        )


ATTACKING: tuple[Tool, ...] = (
    Toolbox.try_calls,
    Toolbox.submit_attack,
    Toolbox.tune_attack,
    Toolbox.submit_test,
    Toolbox.search_story,
)
"""The methods that every model is offered as they are."""


def clipped(text: str) -> str:
    """The start has the verdict, and the end has the holdings."""
    if len(text) <= LONGEST_REPLY:
        return text
    head, tail = text[: LONGEST_REPLY * 2 // 3], text[-LONGEST_REPLY // 4 :]
    return f"{head}\n[{len(text) - len(head) - len(tail):,} characters are left out here.]\n{tail}"
