"""Audit whole Foundry projects with no option but a budget, and set our use of their tests beside forge.

    python benchmarks/real_projects.py PROJECT... [--budget 300] [--skip GLOB] [--only audit|recording]

`audit` gives the findings, each contract's status, the largest process, and the share of the audited
functions that succeed in forge's own run of all the tests and also in our stories. `recording` gives its
time beside that of `forge test`, and how soon a second run attacks. Forge compiles each project once into
--out, without via_ir as we do, and runs with no network and no ffi.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from pathlib import Path

from evmassay.scenario import abi
from evmassay.solidity.bytecode import instructions
from evmassay.solidity.load import LoadOptions, load_project
from evmassay.system.recording import cache, suites
from evmassay.system.recording.arguments import RUNS
from evmassay.system.recording.choice import Choice
from evmassay.system.recording.recorder import of_tests
from evmassay.system.setup import confine
from evmassay.toolchain import foundry, solc

ASSAY = [sys.executable, "-m", "evmassay", "audit", "."]


class Forge:
    def __init__(self, folder, project, out, skip):
        self.home = out / "forge"
        self.home.mkdir(parents=True, exist_ok=True)
        [version] = {artifact.compiler for artifact in _audited(project)}
        places = {f"FOUNDRY_{key}": str(self.home / key.lower()) for key in ("OUT", "CACHE_PATH")}
        off = dict.fromkeys(("FOUNDRY_VIA_IR", "FOUNDRY_FFI", "FOUNDRY_BUILD_INFO", "FOUNDRY_SIZES"), "false")
        self.env = {**foundry.environment(self.home), **places, **off, "FOUNDRY_LINT_LINT_ON_BUILD": "false"}
        self.options = ["--root", str(folder), "--offline", "--use", str(solc.executable(version))]
        self.options += [word for glob in ("*.s.sol", *skip) for word in ("--skip", glob)]
        built = subprocess.run([foundry.forge(), "build", *self.options], env=self.env, capture_output=True)
        if built.returncode:
            sys.exit(f"forge can't build {folder}: {built.stderr.decode()[-600:]}")

    def test(self, *options):
        argv = [sys.executable, confine.__file__, str(foundry.forge()), "test", *self.options, *options]
        argv += ["--fuzz-runs", str(RUNS), "--fuzz-seed", "1", "--no-match-test", "^invariant"]
        return subprocess.run(argv, cwd=self.home, env=self.env, capture_output=True).stdout

    def succeeding(self, project):
        """The audited state-changing functions that succeed in a passing test or its set-up."""
        audited, found, known = _audited(project), set(), {}
        listed = json.loads(self.test("--list", "--json").splitlines()[-1])
        for file in listed:
            for suite in json.loads(self.test("--json", "-vvv", "--match-path", file) or "{}").values():
                for result in (r for r in suite["test_results"].values() if r["status"] == "Success"):
                    found.update(_calls([trace["arena"] for _, trace in result["traces"]], audited, known))
        return found


def _audited(project):
    return [a for a in project.artifacts if a.kind == "contract" and project.sources[a.source].in_scope]


def _calls(arenas, audited, known):
    at = {}
    for arena in arenas:
        ok = []
        for node in arena:
            call = node["trace"]
            ok.append(call["success"] and (node["parent"] is None or ok[node["parent"]]))
            if call["kind"].startswith("CREATE"):
                if call["output"] not in known:
                    known[call["output"]] = _which(bytes.fromhex(call["output"][2:]), audited)
                at[call["address"]] = known[call["output"]]
            elif ok[-1] and (artifact := at.get(call["address"])):
                data = bytes.fromhex(call["data"][2:10])
                functions = (f for f in _functions(artifact) if abi.selector(f.signature) == data)
                yield from ((artifact.name, f.signature) for f in functions if not f.is_view)


def _functions(artifact):
    return [abi.function_from_abi(entry) for entry in artifact.abi if entry["type"] == "function"]


def _which(code, audited):
    """The largest audited contract all of whose selectors the code holds, so that a harness counts too."""
    pushed = {data.rjust(4, b"\0") for _, _, data in instructions(code) if len(data) <= 4}
    fitting = [
        a
        for a in audited
        if _functions(a) and all(abi.selector(f.signature) in pushed for f in _functions(a))
    ]
    return max(fitting, key=lambda artifact: len(artifact.abi), default=None)


def audit(folder, project, forge, out, budget):
    saved = out / "in-tests.json"
    if not saved.exists():
        saved.write_text(json.dumps(sorted(forge().succeeding(project))))
    theirs = set(map(tuple, json.loads(saved.read_text())))
    options = ["--budget", str(budget), "--fresh", "--format", "json", "--out", str(out / "audit")]
    with (out / "report.json").open("w") as file:
        child = subprocess.Popen([*ASSAY, *options], cwd=folder, stdout=file, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
    report = json.loads((out / "report.json").read_text())
    ours = {
        (contract["name"], function) for contract in report["contracts"] for function in contract["honest"]
    }
    print(f"  status {os.waitstatus_to_exitcode(status)}, largest process {usage.ru_maxrss // 1024} MB")
    print(f"  functions: {len(theirs & ours)} of {len(theirs)}; missed: {sorted(theirs - ours)}")
    for contract in report["contracts"]:
        print("  {name}: {status}, {attacks} attacks.".format(**contract), contract["reason"] or "")
    for finding in report["findings"]:
        print(f"  {finding['severity']} {finding['evidence']}: {finding['title']}. {finding['outcome']}")
    for fault in report["faults"]:
        print(f"  fault: {fault}")


def recording(folder, project, forge, out):
    suites.compiled(suites.read(project, [folder], LoadOptions(), Choice()), project, 2)
    peer, began = forge(), time.monotonic()
    peer.test()
    theirs, began = time.monotonic() - began, time.monotonic()
    load, cache.Shelf.load = cache.Shelf.load, lambda shelf: None
    of_tests(project, [folder], LoadOptions(), Choice(), os.cpu_count())
    ours, cache.Shelf.load = time.monotonic() - began, load
    print(f"  recording {ours:.1f} s, forge test {theirs:.1f} s: {ours / (3 * theirs + 10):.2f} of the limit")
    print(f"  a second run attacks after {[_first_attack(folder, out) for _ in range(2)][1]:.1f} s")


def _first_attack(folder, out):
    """When progress first shows calls. That is told twice a second."""
    script = (
        "import os, sys, evmassay\n"
        "def seen(update):\n"
        "    if getattr(update, 'calls', 0):\n"
        "        os._exit(0)\n"
        "evmassay.audit('.', budget=60, out=sys.argv[1], fresh=True, progress=seen)\n"
    )
    began = time.monotonic()
    subprocess.run([sys.executable, "-c", script, str(out / "second")], cwd=folder, check=True)
    return time.monotonic() - began


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("projects", nargs="+", type=Path)
    parser.add_argument("--budget", type=float, default=300)
    parser.add_argument("--skip", action="append", default=[], help="files that forge can't compile")
    parser.add_argument("--only", choices=("audit", "recording"))
    parser.add_argument("--out", type=Path, default=Path("assay-out/real-projects"))
    arguments = parser.parse_args()
    for folder in (each.resolve() for each in arguments.projects):
        print(folder.name, flush=True)
        out, project = arguments.out.resolve() / folder.name, load_project([folder])
        out.mkdir(parents=True, exist_ok=True)

        def forge(folder=folder, project=project, out=out):
            return Forge(folder, project, out, arguments.skip)

        if arguments.only != "recording":
            audit(folder, project, forge, out, arguments.budget)
        if arguments.only != "audit":
            recording(folder, project, forge, out)


if __name__ == "__main__":
    main()
