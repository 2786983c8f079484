"""The findings that a project already knows of, so that only new ones fail its builds.

An entry is removed only when its proof no longer works, its function no longer exists, or the static tool
that reported it no longer does. Other entries stay until the user deletes them. Each has a `reason` for the
user to fill in. The file has `"format": 2`, and format 1 is still read.
"""

import json
import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from evmassay.auditing.places import read_kept
from evmassay.auditors.protocol import Scope
from evmassay.auditors.settings import Settings
from evmassay.base.files import write_file
from evmassay.base.words import counted, from_here
from evmassay.errors import InputError
from evmassay.findings import SEVERITIES, Accepted, Finding, Outcome, Severity
from evmassay.solidity.graph import closure

FORMAT = 2
"""Format 2 adds each entry's harm."""

_EXHAUSTIVE = ("patterns", "slither")
"""These say the same of the same code every time, so what they no longer report is gone."""
_UNSHOWN = "This run did not find it, but nothing shows that it is fixed. If it is, delete its entry."


class KnownFinding(BaseModel):
    """It holds no line, so that edits leave the file as it is."""

    model_config = ConfigDict(frozen=True, extra="forbid", populate_by_name=True)

    id: str
    severity: Severity
    title: str
    bug_class: str = Field(alias="class")
    contract: str
    function: str
    file: str
    """From the baseline's own folder."""
    auditor: str
    detector: str | None = None
    harm: str | None = None
    """An entry with none is from format 1, whose release told bugs less exactly."""
    reason: str | None = None
    """The user's own, which an update keeps."""


Pair = tuple[Finding, KnownFinding, KnownFinding | None]
"""A finding, its entry as it would be written now, and the one that the baseline has for it."""


class _File(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format: int
    findings: list[KnownFinding]


@dataclass(frozen=True)
class Baseline:
    path: Path
    entries: tuple[KnownFinding, ...]

    def applied(self, outcome: Outcome, scope: Scope, settings: Settings) -> Outcome:
        """Moves what it knows out of the findings. With `--update-baseline` it first learns them all."""
        found = [(finding, self._entry(finding, scope, settings.auditor)) for finding in outcome.findings]
        # The sources of a standard-JSON input are not on disk.
        compiled = {self._name(source.path) for source in scope.project.sources.values()}
        listed = {old.file for old in self.entries} - compiled
        absent = {file for file in listed if not os.path.lexists(self.path.parent / file)}
        pairs = [(finding, entry, self._match(entry, absent)) for finding, entry in found]
        pairs = self._with_rediagnosed(pairs)
        matched = {old for _, _, old in pairs}
        # A finding that a comment accepts is still there.
        seen = {
            self._match(self._entry(each.finding, scope, settings.auditor), absent)
            for each in outcome.accepted
        }
        unmatched = (
            old for old in self.entries if old not in matched | seen and old.auditor == settings.auditor
        )
        missed = self._looked_for(unmatched, self._deleted(absent, settings), outcome, scope)
        if settings.update_baseline:
            gone = [old for old in missed if _is_gone(old, scope, settings)]
            renewed = [new.model_copy(update={"reason": old and old.reason}) for _, new, old in pairs]
            kept = [old for old in self.entries if old not in matched and old not in gone]
            try:
                self._write([*renewed, *kept])
            except OSError as error:
                fault = f"The baseline {from_here(self.path)} can't be written: {error.strerror}."
                return replace(outcome, faults=(*outcome.faults, fault))
            added = sum(old is None for _, _, old in pairs)
            total = counted(len(renewed) + len(kept), "finding")
            notes = [f"{from_here(self.path)} now lists {total}: {added} added, {len(gone)} removed."]
            notes += (
                f'Removed: {old.title} ({old.id}), whose reason was "{old.reason}".'
                for old in gone
                if old.reason
            )
            notes += (f"Kept: {old.title} ({old.id}). {_UNSHOWN}" for old in missed if old not in gone)
        else:
            notes = [f"In the baseline, but not found in this run: {old.title} ({old.id})." for old in missed]

        findings, accepted = [], list(outcome.accepted)
        for finding, _, old in pairs:
            if settings.update_baseline or (old and not _is_worse(finding, old)):
                accepted.append(Accepted(finding, "baseline", old.reason if old else None))
            else:
                worse = [f"The baseline lists it as {old.severity}, so it counts as new."] if old else []
                findings.append(replace(finding, notes=(*finding.notes, *worse)))
        return replace(
            outcome, findings=tuple(findings), accepted=tuple(accepted), notes=(*outcome.notes, *notes)
        )

    def _entry(self, finding: Finding, scope: Scope, auditor: str) -> KnownFinding:
        source = scope.sources_by_file.get(finding.file)
        copied = ("id", "severity", "title", "bug_class", "contract", "function", "detector", "harm")
        file = self._name(source.path) if source else finding.file
        return KnownFinding(**{name: getattr(finding, name) for name in copied}, file=file, auditor=auditor)

    def _name(self, path: Path) -> str:
        name = os.path.relpath(path, os.path.realpath(self.path.parent))
        return os.fsencode(name).decode(errors="backslashreplace")

    def _match(self, new: KnownFinding, absent: set[str]) -> KnownFinding | None:
        """An id holds the file's name, so one in a file that has moved is known by its other names."""

        def names(entry: KnownFinding) -> tuple[str | None, ...]:
            return entry.auditor, entry.detector, entry.bug_class, entry.contract, entry.function

        same = (old for old in self.entries if old.id == new.id)
        alike = (old for old in self.entries if names(old) == names(new))
        moved = (old for old in alike if old.file == new.file or old.file in absent)
        return next(same, None) or next(moved, None)

    def _with_rediagnosed(self, pairs: list[Pair]) -> list[Pair]:
        """An entry of format 1 may blame another call of the same attack. Each stands for one bug."""
        taken = {old for _, _, old in pairs}
        free = [old for old in self.entries if old.harm is None and old not in taken]
        found: list[Pair] = []
        for finding, new, old in pairs:
            calls = {*finding.called, (finding.contract, finding.function)} if finding.called else set()
            alike = (
                each
                for each in free
                if each.auditor == new.auditor and (each.contract, each.function) in calls
            )
            if old is None and (old := next(alike, None)):
                free.remove(old)
                note = f'The baseline knows it as "{old.title}" ({old.id}). Check that this is the same bug.'
                finding = replace(finding, notes=(*finding.notes, note))
            found.append((finding, new, old))
        return found

    def _deleted(self, absent: set[str], settings: Settings) -> set[str]:
        """A run on a part of the project can't tell a file that was deleted from one that has moved."""
        is_partial = settings.contracts or settings.changed_since
        folders = [path.resolve() for path in settings.paths if path.is_dir() and not is_partial]
        places = {file: (self.path.parent / file).resolve() for file in absent}
        return {file for file, place in places.items() if any(map(place.is_relative_to, folders))}

    def _looked_for(
        self, entries: Iterable[KnownFinding], deleted: set[str], outcome: Outcome, scope: Scope
    ) -> list[KnownFinding]:
        """A partial run says nothing of the contracts that it left out."""
        if outcome.interrupted or outcome.faults:
            return []
        sources = scope.project.sources
        done = {(each.file, each.name) for each in outcome.contracts if each.status == "searched"}
        targets = [each for each in scope.targets if (scope.files[each.source], each.name) in done]
        read = {self._name(sources[name].path) for each in targets for name in closure(sources, each.source)}
        passed_over = {
            *(
                each.name
                for each in scope.project.artifacts
                if each.kind == "contract" and each not in targets
            ),
            *(name for failure in scope.project.failures for name in failure.contracts),
        }
        return [
            entry
            for entry in entries
            if (entry.file in deleted or entry.file in read) and entry.contract not in passed_over
        ]

    def _write(self, entries: list[KnownFinding]) -> None:
        entries.sort(key=lambda entry: (entry.file, entry.contract, entry.function, entry.id))
        document = _File(format=FORMAT, findings=entries).model_dump(by_alias=True)
        write_file(self.path, json.dumps(document, indent=2).encode() + b"\n")


def load_baseline(path: Path, *, updating: bool) -> Baseline:
    """A file that is no baseline is refused even when `updating`, so that none is ever overwritten."""
    if not os.path.lexists(path):
        if updating:
            return Baseline(path, ())
        raise InputError(f"The baseline {from_here(path)} does not exist. Add --update-baseline to write it.")
    try:
        data = json.loads(read_kept(path))
    except json.JSONDecodeError as error:
        raise _damaged(path, f"it is not JSON at line {error.lineno}: {error.msg}") from None
    except (ValueError, RecursionError):
        raise _damaged(path, "it is nested too deeply, or holds too long a number") from None
    version = data.get("format") if isinstance(data, dict) else None
    if type(version) is not int or version < 1:
        raise _damaged(path, 'it has no whole "format" number')
    if version > FORMAT:
        problem = f"has format {version}, and this release reads format {FORMAT}"
        raise InputError(f"{from_here(path)} {problem}. Upgrade evmassay.")
    try:
        return Baseline(path, tuple(_File.model_validate(data).findings))
    except ValidationError as error:
        first = error.errors()[0]
        raise _damaged(path, f"{'.'.join(map(str, first['loc']))}: {first['msg']}") from None


def _is_gone(entry: KnownFinding, scope: Scope, settings: Settings) -> bool:
    if settings.auditor in _EXHAUSTIVE:
        return True
    from evmassay.auditing.fixed import is_fixed  # It loads the prover and the search.

    return is_fixed(entry.id, entry.contract, entry.function, scope, settings)


def _is_worse(finding: Finding, entry: KnownFinding) -> bool:
    """Format 1's release took some thefts for locks, and ranked what honest use strands one level lower."""
    was_understated = entry.harm is None and finding.harm in ("theft", "lock") and finding.proof is not None
    return SEVERITIES.index(finding.severity) - was_understated > SEVERITIES.index(entry.severity)


def _damaged(path: Path, cause: str) -> InputError:
    return InputError(
        f"{from_here(path)} is not a baseline: {cause}. Mend it, or write a new one with "
        "--baseline OTHER_FILE --update-baseline."
    )
