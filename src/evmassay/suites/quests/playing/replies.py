"""What can be read from a model's reply."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

_FENCED = re.compile(r"(?<!`)```++[ \t]*+(\w*+)[^\n`]*+\n(.*?)```++", re.DOTALL)
_SCRIPT_LANGUAGES = ("typescript", "ts", "javascript", "js", "")
_NUMBERED = re.compile(r"^[ \t*#]*(?:step )?\d{1,3}[.):][ \t*]+(.+)$", re.MULTILINE | re.IGNORECASE)
_SUBMIT = re.compile(r"""["']?\bsubmit["']?\s*:\s*(true|false)\b""")
_MOST_OBJECTS = 200


@dataclass(frozen=True)
class Reply:
    text: str

    @property
    def code(self) -> str | None:
        """The first block that defines the skill, or else the first that is marked as a script."""
        blocks = [(language.lower(), body) for language, body in _FENCED.findall(self.text)]
        scripts = [(language, body) for language, body in blocks if language in _SCRIPT_LANGUAGES]
        skills = (body for _, body in scripts if "executeSkill" in body)
        return next(skills, None) or next((body for language, body in scripts if language), None)

    @property
    def acts(self) -> bool:
        return bool(self.code or self.having("query_type") or self.complaint)

    @property
    def complaint(self) -> str | None:
        claim = self.having("error_detected") or {}
        return f"{claim.get('error_message')!r:.300}" if claim.get("error_detected") else None

    @property
    def submit(self) -> bool | None:
        said = _SUBMIT.findall(self._prose) or _SUBMIT.findall(self.text)
        return said[-1] == "true" if said else None

    def having(self, key: str) -> dict[str, Any] | None:
        """The last JSON object outside the script that has this key."""
        return next((each for each in reversed(list(self._objects())) if key in each), None)

    @property
    def subtasks(self) -> list[str]:
        """Of a plan in JSON, or else of a numbered list."""
        plan = (self.having("plan") or {}).get("plan") or self.having("subtasks")
        steps = plan.get("subtasks") if isinstance(plan, dict) else plan
        if isinstance(steps, list) and steps:
            return [json.dumps(step) for step in steps]
        return _NUMBERED.findall(self._prose)

    @property
    def _prose(self) -> str:
        code = self.code
        return self.text.replace(code, "") if code else self.text

    def _objects(self) -> Iterator[dict[str, Any]]:
        text, at = self._prose, 0
        for _ in range(_MOST_OBJECTS):
            if (at := text.find("{", at)) < 0:
                return
            try:
                found, at = json.JSONDecoder().raw_decode(text, at)
            except (ValueError, RecursionError):
                at += 1
            else:
                yield found
