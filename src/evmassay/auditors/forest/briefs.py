"""What each worker is told beside the task. No brief says where a bug is."""

import json
from collections.abc import Mapping
from importlib.resources import files
from string import Template

from evmassay.auditors.forest.shape import ROLES, Shape

_ANGLES = (
    "Begin at the entry points, and read forwards.",
    "Begin at the places where assets leave or rights change, and read backwards.",
    "Begin with what must always hold, and look for a sequence of calls that breaks it.",
    "Begin with the rare paths: empty states, extreme values, failures and the last user out.",
)


def scout(shape: Shape) -> str:
    catalogue = "\n".join(f"- {role}: {focus}" for role, focus in ROLES.items())
    return _filled("scout", most=shape.max_tree_roles, catalogue=catalogue)


def branch(role: str, number: int) -> str:
    angle = _ANGLES[(number - 1) % len(_ANGLES)]
    return _filled("branch", role=role, focus=ROLES[role], number=number, angle=angle)


def judge(role: str, reports: Mapping[str, str]) -> str:
    return _filled("judge", role=role, reports=_quoted(reports))


def global_judge(reports: Mapping[str, str]) -> str:
    return _filled("global", reports=_quoted(reports))


def _quoted(reports: Mapping[str, str]) -> str:
    """As JSON strings, so that no report can end its own quotation and pose as ours."""
    return json.dumps(reports, indent=1, ensure_ascii=False)


def text(name: str) -> str:
    return files(__package__).joinpath("prompts", f"{name}.md").read_text("utf-8")


def _filled(name: str, **values: object) -> str:
    return Template(text(name)).substitute(values)
