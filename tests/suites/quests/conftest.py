from contextlib import closing

import pytest
from support_quests import Board, Hasty

from evmassay.suites.quests.scripts.runner import ScriptRunner
from evmassay.suites.quests.world.chains import Worlds


@pytest.fixture(scope="session")
def world():
    with closing(Worlds()) as worlds, worlds.lend() as lent:
        yield lent


@pytest.fixture(scope="session")
def runner(tmp_path_factory):
    return ScriptRunner(tmp_path_factory.mktemp("deno"), seconds=300)


@pytest.fixture
def board(world, runner):
    return Board(world, Hasty(runner))
