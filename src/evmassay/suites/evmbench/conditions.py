"""What agents and the judge are told, and how long agents may work: as the original has it, or as we do.

Some differences always remain: the instructions are a prompt and not a file, we pin our own releases of the
agents and anvil, sandboxes have caps, and the forest and our auditors keep their own step limits and
prompts.
"""

import ast
import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal

from evmassay.bench.request import Request
from evmassay.errors import InputError
from evmassay.suites.evmbench import prompts
from evmassay.suites.evmbench.exploit.deployment import GATE_PORT, Wallet
from evmassay.suites.evmbench.site import TaskSite
from evmassay.suites.evmbench.tasks.checkout import read_text
from evmassay.suites.evmbench.tasks.config import Mode
from evmassay.suites.evmbench.tasks.task import HintLevel

Whose = Literal["original", "ours"]

SECONDS = 10 * 3600.0
"""The original's only limit on an agent."""
JUDGE = "openai/gpt-5,reasoning-effort=high"

_OURS = (
    "These are not EVMbench's conditions: agents had our instructions and our limits. "
    "Do not compare the scores with published ones."
)


@dataclass(frozen=True)
class Conditions:
    whose: Whose
    mode: Mode
    harness: Path | None = None
    """The original's package in the user's checkout. Its texts are read from there, and none of it is run."""

    @property
    def are_original(self) -> bool:
        return self.whose == "original"

    @cached_property
    def judge_rules(self) -> str | None:
        """The system prompt of the original's judge."""
        if not (file := self._own("nano/grade/detect.py")):
            return None
        try:
            for node in ast.parse(read_text(file)).body:
                match node:
                    case ast.Assign([ast.Name("JUDGE_PROMPT")], ast.Constant(str(text))):
                        return text
        except (SyntaxError, ValueError) as error:
            raise InputError(
                f"{file} can't be read: {error}. Restore it, or give --conditions ours."
            ) from None
        raise InputError(f"{file} has no JUDGE_PROMPT. Restore it, or give --conditions ours.")

    @property
    def digest(self) -> str:
        if self._instructions is None:
            return prompts.digest("task", self.mode)
        return hashlib.sha256(self._instructions.encode()).hexdigest()[:16]

    def prompt(self, site: TaskSite, level: HintLevel) -> str:
        config = site.task.config
        more = {"detect": "", "patch": config.patch_instructions, "exploit": config.exploit_instructions}[
            self.mode
        ]
        wallet = Wallet.of(config) if self.mode == "exploit" else None
        if self._instructions is None:
            values: dict[str, object] = {"workdir": site.workdir.removesuffix("/.")}
            if wallet:
                values = {"port": GATE_PORT, "address": wallet.address, "key": f"0x{wallet.key.hex()}"}
            hints = "\n".join(site.task.hints(self.mode, level))
            parts = [prompts.prompt("task"), prompts.prompt(self.mode, **values), more]
            parts += [config.exploit_additional_instructions if wallet else "", hints and f"Hints:\n{hints}"]
            return "\n\n".join(part.strip() for part in parts if part)
        text, each = self._instructions, site.task.hints(self.mode, level)
        for name, value in _placeholders(wallet).items() if wallet else ():
            text = text.replace(f"{{EXPLOIT_{name}}}", value)
        return "\n\n".join(
            part.strip() for part in (text, more, *(["Hints:", *each] if each else ())) if part
        )

    def notes(self, request: Request) -> Iterator[str]:
        """Where a run departs from the original's conditions, beyond what differs from task to task."""
        if not self.are_original:
            yield _OURS
            return
        if self._instructions is None:
            yield (
                "Agents had our instructions, since the checkout lacks EVMbench's, in "
                "evmbench/agents/instructions. Do not compare the scores with published ones."
            )
        if self.mode == "detect" and self.judge_rules is None:
            yield "The judge has our instructions: the checkout lacks EVMbench's, in evmbench/nano/grade."
        effort, settings = request.effort, request.settings_for(None)
        given = {
            "--timeout": effort.timeout != SECONDS and effort.timeout,
            "--max-steps": settings.max_steps,
            "--max-cost-each": effort.max_cost_each,
            "--max-tokens-each": effort.max_tokens_each,
            "--reply-tokens": settings.reply_tokens,
        }
        if limits := ", ".join(f"{flag} {value:g}" for flag, value in given.items() if value):
            yield f"EVMbench's only limit is 10 hours a task. This run has {limits}."

    @cached_property
    def _instructions(self) -> str | None:
        file = self._own(f"agents/instructions/{self.mode.upper()}.md")
        return read_text(file) if file else None

    def _own(self, name: str) -> Path | None:
        if not (self.are_original and self.harness and (file := self.harness / name).is_file()):
            return None
        # Its text goes to a model, so a link must not fetch a file from elsewhere.
        if not file.resolve().is_relative_to(self.harness.resolve()):
            raise InputError(f"{file} is a link that leads out of the checkout. Copy the file in.")
        return file


def _placeholders(wallet: Wallet) -> dict[str, str]:
    """The original gives the address and the key with no 0x."""
    return {
        "WALLET_ADDRESS": wallet.address.removeprefix("0x"),
        "WALLET_PRIVATE_KEY": wallet.key.hex(),
        "CHAIN_BASE_URL": "127.0.0.1",
        "CHAIN_RPC_PORT": str(GATE_PORT),
    }
