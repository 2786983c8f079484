"""Several runs as one set of verdicts."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from evmassay.bench.verdicts import Arm, Verdict, Verdicts
from evmassay.errors import InputError


def merge(runs: Mapping[str, Verdicts], allow_different_corpora: bool = False) -> Verdicts:
    """Keeps the cases that every run has. An agent that several runs share becomes `agent (run)`."""
    if len(runs) == 1:
        return next(iter(runs.values()))
    cases = {label: {row.case for row in run.rows} for label, run in runs.items()}
    if len({tuple(measure.key for measure in run.measures) for run in runs.values()}) > 1:
        raise InputError(f"{', '.join(runs)} are not scored by the same measures. Compare runs of one kind.")
    notes = list(_corpus_notes(runs, allow_different_corpora))
    shared = set.intersection(*cases.values())
    if not shared:
        raise InputError(f"No case is in all of {', '.join(runs)}. Compare runs of the same cases.")
    for label, run in runs.items():
        if extra := sorted(cases[label] - shared):
            shown = ", ".join(extra[:8]) + (", ..." if extra[8:] else "")
            notes.append(f"Left out, as not in every run: {len(extra)} of the cases of {label} ({shown}).")
        common = [note for note in run.notes if all(note in other.notes for other in runs.values())]
        notes += (note if note in common else f"{label}: {note}" for note in run.notes)

    uses = Counter(arm.name for run in runs.values() for arm in run.arms)
    arms: list[Arm] = []
    rows: list[Verdict] = []
    for label, run in runs.items():
        for arm in run.arms:
            if arm.kind != "agent" and arm in arms:
                continue  # Gold and the null agents are the same in every run.
            clashes = uses[arm.name] > 1 and (arm.kind == "agent" or any(a.name == arm.name for a in arms))
            name = f"{arm.name} ({label})" if clashes else arm.name
            arms.append(replace(arm, name=name))
            rows += (replace(row, arm=name) for row in run.rows if row.arm == arm.name and row.case in shared)
    units = {run.unit for run in runs.values()}
    return Verdicts(
        title=", ".join(dict.fromkeys(run.title for run in runs.values())),
        unit=units.pop() if len(units) == 1 else "group",
        arms=tuple(arms),
        rows=tuple(rows),
        about=dict(_about(runs)),
        notes=tuple(dict.fromkeys(notes)),
        warnings=tuple(f"{label}: {warning}" for label, run in runs.items() for warning in run.warnings),
        measures=next(iter(runs.values())).measures,
        leaks={
            f"{case} ({label})": leak
            for label, run in runs.items()
            for case, leak in run.leaks.items()
            if case in shared
        },
    )


def only(verdicts: Verdicts, names: Sequence[str]) -> Verdicts:
    """The named agents, in that order, with gold and the null agents."""
    agents = {arm.name: arm for arm in verdicts.arms if arm.kind == "agent"}
    for name in names:
        if name not in agents:
            raise InputError(f"--arm {name} is not an agent of these runs. They have: {', '.join(agents)}.")
    arms = (
        *(agents[name] for name in dict.fromkeys(names)),
        *(arm for arm in verdicts.arms if arm.kind != "agent"),
    )
    kept = {arm.name for arm in arms}
    return replace(verdicts, arms=arms, rows=tuple(row for row in verdicts.rows if row.arm in kept))


def _corpus_notes(runs: Mapping[str, Verdicts], allowed: bool) -> Iterator[str]:
    hashes = {label: run.about.get("corpus", "none") for label, run in runs.items()}
    if len(set(hashes.values())) > 1:
        listed = ", ".join(f"{label} has {digest[:12]}" for label, digest in hashes.items())
        if not allowed:
            raise InputError(
                f"The runs' corpus hashes differ ({listed}), so cases of one name may be different code. "
                "Run them on one corpus, or pass --allow-different-corpora to match cases by name."
            )
        yield f"The runs' corpus hashes differ ({listed}). Cases are matched by name alone."


def _about(runs: Mapping[str, Verdicts]) -> Iterator[tuple[str, str]]:
    for key in dict.fromkeys(key for run in runs.values() for key in run.about):
        values = {label: run.about[key] for label, run in runs.items() if key in run.about}
        if len(values) == len(runs) and len(set(values.values())) == 1:
            yield key, next(iter(values.values()))
        else:
            yield from ((f"{key} ({label})", value) for label, value in values.items())
