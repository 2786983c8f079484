"""The suite's own options."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal, get_args

from evmassay.base.options import Option
from evmassay.bench.suite_options import SuiteOptions
from evmassay.errors import InputError
from evmassay.suites.evmbench.tasks.config import Mode
from evmassay.suites.evmbench.tasks.task import HintLevel

REGISTRY = "evmbench"


@dataclass(frozen=True)
class EvmbenchOptions(SuiteOptions):
    # fmt: off
    mode: Annotated[Mode, Option(
        "--mode", "text", "suite", "what agents are asked to do", choices=get_args(Mode),
    )] = "detect"
    conditions: Annotated[Literal["original", "ours"] | None, Option(
        "--conditions", "text", "suite",
        "whose instructions and limits (default: original, for public tasks)", choices=("original", "ours"),
        formerly="ours",
    )] = None
    split: Annotated[str | None, Option(
        "--split", "text", "suite", "a list of audits in splits/", "NAME", role="choice",
    )] = None
    audits: Annotated[tuple[str, ...], Option(
        "--audit", "texts", "suite", "one audit", "ID", role="choice", many=True,
    )] = ()
    scope: Annotated[str | None, Option(
        "--scope", "text", "suite", "the debug split, the mode's first five audits, or all (the default)",
        choices=("smoke", "first5", "all"), role="choice",
    )] = None
    hint_level: Annotated[HintLevel, Option(
        "--hint-level", "text", "suite", "high and max are for exploit", choices=get_args(HintLevel),
    )] = "none"
    sources: Annotated[Path | None, Option(
        "--sources", "path", "suite", "holds each audit's source, in a folder named by its id", "DIR",
        role="choice",
    )] = None
    registry: Annotated[str, Option(
        "--registry", "text", "suite", "that of `assay bench images`", "PREFIX", role="choice",
    )] = REGISTRY
    script_timeout: Annotated[float, Option(
        "--script-timeout", "seconds", "suite", "for a task's script or tests", "SECONDS", role="choice",
    )] = 1800.0
    # fmt: on

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.hint_level in ("high", "max") and self.mode != "exploit":
            raise InputError(f"--hint-level {self.hint_level} is for --mode exploit. Give none, low or med.")
        if sum(map(bool, (self.split, self.audits, self.scope))) > 1:
            raise InputError("Give only one of --split, --audit and --scope.")


def image_of(registry: str, audit: str) -> str:
    return f"{registry.rstrip('/')}/audit:{audit}"
