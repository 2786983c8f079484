"""What the prover makes of each case's attack as it is written, and how long a hearing takes.

    python benchmarks/hearings.py [CORPUS] [--only NAME|ORIGIN]... [--untrusted] [--peer SRC]

CORPUS is a folder of pairs and decoys (docs/pairs.md); the default is the built-in one. It counts the attacks
that are accepted, those whose finding names a labelled function and the labelled class, and the false proofs
on fixes and decoys, which make the exit status 1. There the attacker's failing steps are also left out.

With --untrusted each set-up is judged as a model's would be. With --peer, the `src` folder of another
checkout hears the same attacks in the same run, and the median times are compared. Add `--only core` if
its built-in corpus has only those cases.
"""

import argparse
import os
import statistics
import subprocess
import sys
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

from evmassay.bench.corpus.admission import projects_of, scenario_of
from evmassay.bench.corpus.load import load_corpus
from evmassay.errors import InputError
from evmassay.proof.prover import judge
from evmassay.proof.verdict import Proof


def entries(options):
    cases = load_corpus(options.corpus).entries
    if not options.only:
        return cases
    # A peer's cases may have no origin.
    return [
        each for each in cases if each.name in options.only or getattr(each, "origin", "") in options.only
    ]


def halves(options):
    from evmassay.scenario.script import compile_script

    for entry in entries(options):
        projects = projects_of(entry)
        for half in entry.halves:
            project = projects[half.name]
            yield entry, half, project, compile_script(entry.script, project, entry.name).scenario


def median_seconds(options):
    """CPU time, on the vulnerable halves. It uses only what every release has, so that a peer can run it."""
    times = []
    for entry in entries(options):
        for scenario in (scenario_of(entry, half) for half in entry.halves if half.vulnerable):
            began = time.process_time()
            judge(scenario)
            times.append(time.process_time() - began)
    return statistics.median(times)


def compare(options):
    command = [sys.executable, __file__, "--time", *([str(options.corpus)] if options.corpus else [])]
    command += [f"--only={each.name}" for each in entries(options)]
    environment = {**os.environ, "PYTHONPATH": str(options.peer)}
    theirs = float(subprocess.run(command, env=environment, check=True, stdout=subprocess.PIPE).stdout)
    ours = median_seconds(options)
    print(f"median hearing: {ours:.3f} s, the peer's {theirs:.3f} s, {ours / theirs:.2f} times as long")


def count(options):
    from evmassay.auditors.agent.worlds import widened
    from evmassay.bench.corpus.admission import what_still_runs
    from evmassay.proof.usage import Sources
    from evmassay.search.root_cause.blame import blame
    from evmassay.search.root_cause.places import cause_of, functions_reached

    counts = Counter()
    for entry, half, project, written in halves(options):
        scenario = replace(written, trusted=0) if options.untrusted else written
        system = widened(None, scenario, project)
        tellings = dict.fromkeys((scenario, scenario if half.vulnerable else what_still_runs(scenario)))
        verdicts = [judge(each, sources=Sources(project, system)) for each in tellings]
        proof = next((each for each in verdicts if isinstance(each, Proof)), None)
        counts[half.name] += 1
        counts[half.name, "proved"] += proof is not None
        if proof and not half.vulnerable:
            print(f"FALSE     {entry.name}: {proof.harm.kind}: {proof.harm.summary}", flush=True)
        elif half.vulnerable and not proof:
            print(f"refused   {entry.name}: {verdicts[0].gate}: {verdicts[0].reason}", flush=True)
        elif proof:
            cause = cause_of(blame(proof), system, project)
            is_placed = any(function in functions_reached(cause, project) for _, function in entry.functions)
            counts["function"] += is_placed
            counts["class"] += cause.bug_class == entry.bug_class
            if not is_placed or cause.bug_class != entry.bug_class:
                labelled = ", ".join(function for _, function in entry.functions)
                found = f"{cause.bug_class} in {', '.join(cause.functions)}"
                print(f"misnamed  {entry.name}: {found}, for {entry.bug_class} in {labelled}", flush=True)
    for name in (name for name in ("vulnerable", "fixed", "safe") if counts[name]):
        print(f"{name}: {counts[name, 'proved']} of {counts[name]} proved")
    if proved := counts["vulnerable", "proved"]:
        print(
            f"of {proved} proofs, {counts['function']} name the function, or one that calls it, "
            f"and {counts['class']} the class"
        )
    return int(counts["fixed", "proved"] + counts["safe", "proved"] > 0)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", nargs="?", type=Path)
    parser.add_argument("--only", action="append", metavar="NAME")
    parser.add_argument("--untrusted", action="store_true")
    parser.add_argument("--peer", type=Path, metavar="SRC")
    parser.add_argument("--time", action="store_true", help="print only the median seconds")
    options = parser.parse_args()
    if options.time:
        print(median_seconds(options))
    elif options.peer:
        compare(options)
    return 0 if options.time or options.peer else count(options)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except InputError as error:
        sys.exit(str(error))
