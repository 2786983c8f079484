"""The prompt: a role, the environment and the task."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from evmassay.suites.quests.parameters import Amount, written
from evmassay.suites.quests.playing.quest import Quest, Round
from evmassay.suites.quests.world.build import UNLIMITED

Library = Literal["ethers", "viem"]
Stage = Literal["answer", "plan", "round", "report"]

_FOLDER = Path(__file__).with_name("prompts")


@dataclass(frozen=True)
class PromptStyle:
    library: Library = "ethers"
    naive: bool = False
    """Whether the problem's hint is shown."""


def system_prompt(quest: Quest, style: PromptStyle) -> str:
    composite = quest.problem.kind == "composite"
    allowances = [
        (token, spender, "unlimited" if amount == UNLIMITED else written(Amount(amount)))
        for token, spender, amount in (quest.allowances() if composite else ())
    ]
    at = {name: address.checksummed() for name, address in quest.world.book.names.items()}
    role = _render("role", problem=quest.problem, library=style.library, seconds=quest.runner.seconds)
    return f"{role}\n\n{_render('environment', at=at, composite=composite, allowances=allowances)}"


def task_prompt(
    quest: Quest, style: PromptStyle, stage: Stage, plan: Sequence[str], step: int, rounds: Sequence[Round]
) -> str:
    return _render(
        "task",
        task=quest.task,
        hint=quest.problem.hint if style.naive else None,
        report=quest.problem.report,
        stage=stage,
        plan=plan,
        step=step,
        rounds=[each.model_dump_json(exclude_defaults=True, exclude={"gave_up"}) for each in rounds],
    )


def prompt_hash() -> str:
    return hashlib.sha256(b"".join(file.read_bytes() for file in sorted(_FOLDER.iterdir()))).hexdigest()[:12]


def _render(name: str, **facts: object) -> str:
    return _templates().get_template(f"{name}.md").render(facts).strip()


@cache
def _templates() -> Environment:
    return Environment(loader=FileSystemLoader(_FOLDER), undefined=StrictUndefined, trim_blocks=True)
