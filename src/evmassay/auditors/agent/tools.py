"""The tools with which one conversation runs things."""

from collections.abc import Awaitable, Callable
from importlib.resources import files

from inspect_ai.tool import ToolDef, ToolError

from evmassay.auditors.agent.bank import Bank
from evmassay.auditors.agent.desk import Action
from evmassay.auditors.agent.proposal import Proposal
from evmassay.errors import AssayError, InputError

_PARAMETERS = {
    "script": "The steps, one a line.",
    "deployment": "The contract whose deployment it starts from, or none. With one contract, leave it out.",
    "solidity": "The source of your own attacking contracts, if you have any.",
}
_ACTIONS: dict[Action, tuple[str, str]] = {
    "try": ("try_calls", "Play a script on a scratch chain, and see its calls, results and reverts."),
    "submit": ("submit_attack", "Put an attack before the prover."),
    "tune": ("tune_attack", "Search for better amounts, repeats and orders of an attack, and submit those."),
}


def instructions(name: str) -> str:
    return files(__package__).joinpath("prompts", f"{name}.md").read_text("utf-8")


class Workbench:
    def __init__(self, bank: Bank, on_proof: Callable[[], None] = lambda: None) -> None:
        self._bank, self._on_proof = bank, on_proof
        self.tried: set[str] = set()
        """The `Artifact.key` of each contract that an attack before the prover has called."""
        self.proved: set[str] = set()
        """The ids of the findings that its attacks have shown."""

    @property
    def tools(self) -> list[ToolDef]:
        playing = (
            ToolDef(self._tool(action), name, summary, _PARAMETERS, parallel=False)
            for action, (name, summary) in _ACTIONS.items()
        )
        return [ToolDef(self.deployment, "deployment", parallel=False), *playing]

    async def deployment(self, contract: str = "") -> str:
        """Show the working deployment of a contract: names, set-up, holdings and honest use.

        Args:
            contract: Its name. Add /2 for a second guess at its deployment.
        """
        return await self._guarded(self._bank.description(contract))

    def _tool(self, action: Action) -> Callable[..., Awaitable[str]]:
        async def play(script: str, deployment: str = "", solidity: str = "") -> str:
            return await self._guarded(self._play(action, Proposal(script, solidity), deployment))

        return play

    async def _play(self, action: Action, proposal: Proposal, deployment: str) -> str:
        answer = await self._bank.answer(action, proposal, deployment)
        self.tried |= answer.tried
        if answer.finding:
            self.proved.add(answer.finding.id)
            self._on_proof()
        return answer.text

    async def _guarded(self, work: Awaitable[str]) -> str:
        """A failure of ours is reported as a fault, and the conversation goes on."""
        try:
            return await work
        except InputError as error:
            raise ToolError(str(error)) from None
        except AssayError as error:
            self._bank.faults.append(f"A model's attack could not be checked: {error}")
            raise ToolError("The tool failed, through no fault of yours. Try another form.") from None
