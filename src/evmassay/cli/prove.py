"""`assay prove`: climb the ladder again with a saved proof, or check a fix against it."""

from __future__ import annotations

import argparse
import json
import os
from pathlib import Path
from typing import TYPE_CHECKING

from evmassay.base.escape import terminal
from evmassay.base.options import Option, add_flags, format_flag

if TYPE_CHECKING:
    from evmassay.proof.retrial import Retrial

_EXIT_STATUS = {"stopped": 0, "works": 1, "honest use broken": 2, "no longer applies": 2}
_RUNGS = {
    "synthetic": "the prover accepts it",
    "standalone": "a fresh export passes under forge",
    "live": "it replays on anvil as signed transactions",
}
_VERDICTS = {
    ("works", False): "The attack works.",
    ("works", True): "The attack still works on the new code.",
    ("stopped", False): "The attack fails, and its control still runs.",
    ("stopped", True): "The new code stops the attack, and honest use still works.",
    ("honest use broken", False): "The control can't run, so the proof shows nothing.",
    ("honest use broken", True): "The new code breaks honest use, so it can't be called a fix.",
    (
        "no longer applies",
        True,
    ): "The proof no longer applies, so it says nothing of the new code. Audit that.",
}

# fmt: off
FLAGS = (
    Option("--against", "path", "options", "changed source, a file or a folder, to run the proof on", "PATH"),
    Option("--regression", "switch", "options",
           "also write a test that fails until the bug is fixed, into the project at --against "
           "(default: the working folder)"),
    format_flag(),
)
# fmt: on


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "proof", type=Path, metavar="PROOF_DIR", help="a proof's folder, as an audit wrote it"
    )
    add_flags(parser, *FLAGS)
    parser.epilog = (
        "Exit status: 1 if the attack works; 0 if it fails and honest use still works; "
        "2 for bad input, if honest use is broken, or if the proof no longer applies; 3 if a tool fails. "
        "Limits: forge forgets ether that is sent to a contract after it self-destructs, so a harm measured "
        "by that balance is refused. A theft of tokens is not weighed against gas, because tokens have no "
        "price here. blockhash is real only for blocks that the scenario mined, and EIP-2935's history "
        "contract answers nothing."
    )


def run(args: argparse.Namespace) -> int:
    from evmassay.proof.export.regression import check_fits, write_regression
    from evmassay.proof.fix import load_for
    from evmassay.proof.retrial import concluded, retry
    from evmassay.proof.store import load_proof
    from evmassay.proof.story import story
    from evmassay.search.fixes import check_and_search

    saved = load_proof(args.proof)
    is_fix = args.against is not None or args.regression
    project = load_for(saved.proof.scenario, args.against or Path()) if is_fix else None
    if project and args.regression:
        check_fits(saved.proof, project)
    check = check_and_search(saved.proof, project) if project else None
    trial = concluded(check) if check else retry(saved.proof)
    test = None
    # A test that calls a function by a name that it no longer has could never fail.
    shown = check.proof if check and check.is_changed else saved.proof
    if project and shown and args.regression and trial.outcome in ("works", "stopped"):
        test = write_regression(shown, saved.about.get("title", ""), project)
    told = story(trial.proof) if trial.proof and trial.outcome == "works" else ()
    print(_json(trial, told, test) if args.format == "json" else _text(trial, told, is_fix))
    if args.regression and args.format == "text":
        print(_written(trial, test))
    return _EXIT_STATUS[trial.outcome]


def _rungs(trial: Retrial) -> dict[str, str]:
    passed = ["claimed", *_RUNGS].index(trial.evidence)
    statuses = ["passed"] * passed
    if trial.outcome != "works":
        statuses.append("refused")
    return dict(zip(_RUNGS, statuses + ["not tried"] * len(_RUNGS), strict=False))


def _text(trial: Retrial, told: tuple[str, ...], is_fix: bool) -> str:
    lines = [f"{number:>3}. {sentence}" for number, sentence in enumerate(told, 1)]
    if told and trial.proof:
        lines += [f"     {trial.proof.harm.summary}", ""]
    for rung, status in _rungs(trial).items():
        detail = {"passed": _RUNGS[rung], "refused": trial.reason}.get(status) or ""
        lines.append(f"  {rung:<11} {status:<8} {detail}".rstrip())
    lines += ["", *(f"Note: {note}" for note in trial.notes), _VERDICTS[trial.outcome, is_fix]]
    return "\n".join(map(terminal, lines))


def _written(trial: Retrial, test: Path | None) -> str:
    if test is None:
        why = ": the proof calls functions that have changed, so it could never fail"
        return f"No test was written{why if trial.outcome == 'stopped' else ''}."
    state = "fails until the bug is fixed" if trial.outcome == "works" else "fails if the bug comes back"
    return terminal(f"Wrote {os.path.relpath(test)}, which {state}. Run it with forge test.")


def _json(trial: Retrial, told: tuple[str, ...], test: Path | None) -> str:
    harm = trial.proof.harm if trial.proof and trial.outcome == "works" else None
    report = {
        "schema": 1,
        "outcome": trial.outcome,
        "evidence": trial.evidence,
        "rungs": _rungs(trial),
        "reason": trial.reason,
        "harm": harm and harm.kind,
        "summary": harm and harm.summary,
        "story": told,
        "notes": trial.notes,
        "regression": test and str(test),
    }
    return json.dumps(report, indent=2)
