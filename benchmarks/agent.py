"""What the agent's checks let through, with no model: each case's reference attack, as if a model wrote it.

    python benchmarks/agent.py [CORPUS] [--only NAME]... [--tune]

The script's set-up counts as suggested, so it gets every check, and its way out is not used. On a fixed
half or a decoy the attacker's failing steps are also left out, and with --tune the attack is tuned. Any proof
there is false, and makes the exit status 1.
"""

import argparse
import sys
from collections import Counter
from pathlib import Path

from evmassay.auditors.agent.hearing import Hearing
from evmassay.auditors.agent.playing import is_playable, scratch_chain
from evmassay.auditors.agent.proposal import Proposal, drafted
from evmassay.auditors.agent.rules import broken_rule
from evmassay.auditors.agent.tuning import tuned
from evmassay.auditors.agent.worlds import widened
from evmassay.bench.corpus.admission import projects_of
from evmassay.bench.corpus.load import load_corpus
from evmassay.proof.verdict import Proof


def verdicts(script, project, *, safe, tune):
    draft = drafted(Proposal(script), project, None)
    if refusal := broken_rule(draft, project):
        yield refusal
        return
    scenario, deployment = draft.scenario, widened(None, draft.scenario, project)
    hearing = Hearing(project, deployment, trusted=0, seed=0)
    yield hearing.verdict(scenario.steps)
    if safe:
        with scratch_chain(scenario) as scratch:
            working = tuple(
                s for s in scenario.steps if scratch.play(s).receipt.ok or not scenario.is_attack(s)
            )
        if working != scenario.steps and is_playable(scenario.with_steps(working)):
            yield hearing.verdict(working)
        yield from map(hearing.verdict, tuned(deployment, scenario.steps, 0) if tune else ())


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("corpus", nargs="?", type=Path, help="default: the built-in pairs")
    parser.add_argument("--only", action="append", metavar="NAME")
    parser.add_argument("--tune", action="store_true")
    options = parser.parse_args()
    counts = Counter()
    for entry in load_corpus(options.corpus).entries:
        if options.only and entry.name not in options.only:
            continue
        projects = projects_of(entry)
        for half in entry.halves:
            found = list(
                verdicts(entry.script, projects[half.name], safe=not half.vulnerable, tune=options.tune)
            )
            proof = next((each for each in found if isinstance(each, Proof)), None)
            counts[half.vulnerable, proof is not None] += 1
            if half.vulnerable and not proof:
                print(f"refused  {entry.name}: {found[0].gate}: {found[0].reason}", flush=True)
            elif proof and not half.vulnerable:
                print(f"FALSE    {entry.name}: {proof.harm.summary}", flush=True)
    for vulnerable, kind in ((True, "vulnerable"), (False, "safe")):
        total = counts[vulnerable, True] + counts[vulnerable, False]
        print(f"{counts[vulnerable, True]} of {total} {kind} halves proved")
    return int(counts[False, True] > 0)


if __name__ == "__main__":
    sys.exit(main())
