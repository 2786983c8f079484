"""A small model-written project whose tests are recorded."""

import shutil
from functools import cache
from pathlib import Path

from command import write

from evmassay.solidity.load import LoadOptions, load_project
from evmassay.system.recording.choice import Choice
from evmassay.system.recording.recorder import of_tests

PROJECT = Path(__file__).with_name("recorded_contracts")

VM = "import {MockFeed, vm} from './Support.sol'; import {Feed, Locker} from '../src/Locker.sol';"


def record(folder, *patterns):
    return of_tests(load_project([folder]), [folder], LoadOptions(), Choice(patterns), 2)


@cache
def recording():
    return record(PROJECT)


def system_of(contract):
    [system] = [each for each in recording().systems if contract in each.artifacts]
    return system


def story_of(contract, test):
    return next(story for story in system_of(contract).stories if story.test.endswith(f".{test}"))


def copied(folder):
    return shutil.copytree(PROJECT, folder / "project")


def with_one_test(folder, body):
    project = copied(folder)
    for file in project.glob("test/*.t.sol"):
        file.unlink()
    write(project, {"test/One.t.sol": f"pragma solidity ^0.8.20; {VM} {body}"})
    return project
