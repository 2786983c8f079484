"""A small project with tests of its own, for everything about `--setup`."""

import shutil
import subprocess
from functools import cache
from pathlib import Path
from types import SimpleNamespace

from evmassay.solidity.load import LoadOptions, load_project
from evmassay.system.recording.recorder import of_setup
from evmassay.system.setup.named import named
from evmassay.toolchain import foundry, solc

PROJECT = Path(__file__).with_name("setup_contracts")


def world_of(folder, option):
    wanted = named(option, [folder])
    recording = of_setup(load_project([folder], LoadOptions(also=(wanted.file,))), wanted)
    [system] = recording.systems
    return SimpleNamespace(scenario=system.scenario, artifacts=system.artifacts, notes=recording.notes)


@cache
def world(contract):
    return world_of(PROJECT, f"test/Bank.t.sol:{contract}")


def copied(folder):
    return shutil.copytree(PROJECT, folder / "project")


def change(file, old, new):
    text = file.read_text()
    assert old in text
    file.write_text(text.replace(old, new))


def forge_test(project, *versions, options=()):
    """The user's own `forge test`. It finds these compilers where svm would have put them."""
    home = project.parent / "home"
    for version in (solc.NEWEST, *versions):
        place = home / ".svm" / version / f"solc-{version}"
        place.parent.mkdir(parents=True, exist_ok=True)
        place.write_text(f'#!/bin/sh\nexec "{solc.executable(version)}" "$@"\n')
        place.chmod(0o755)
    argv = [foundry.forge(), "test", "--offline", *options]
    done = subprocess.run(
        argv, cwd=project, env=foundry.environment(home), capture_output=True, text=True, timeout=600
    )
    lines = done.stdout.partition("Failing tests:")[0].splitlines()
    results = sorted(
        (line.rpartition("] ")[2].partition("(")[0], line[1:5])
        for line in lines
        if line[:5] in ("[PASS", "[FAIL")
    )
    assert results, done.stdout + done.stderr
    return results
