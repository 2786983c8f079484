"""A small model-written project whose tests are recorded."""

import shutil
from functools import cache
from pathlib import Path

from evmassay.solidity.load import LoadOptions, load_project
from evmassay.system.recording.choice import Choice
from evmassay.system.recording.recorder import of_tests

PROJECT = Path(__file__).with_name("recorded_contracts")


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
