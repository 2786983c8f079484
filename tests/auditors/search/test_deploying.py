"""A system is deployed once, cached, and searched as a whole."""

from dataclasses import replace
from pathlib import Path

import pytest
from command import write
from support_search import CONTRACTS, deployment, located

import evmassay
from evmassay.auditors.search.deploying import Deploying
from evmassay.auditors.settings import Settings
from evmassay.auditors.updates import Status
from evmassay.search.groups import guess
from evmassay.solidity.load import load_project
from evmassay.system.deploy import cache
from evmassay.system.model import Recording

SOURCE = """pragma solidity ^0.8.20;
contract Book { uint256 public pages; function turn() external { pages += 1; } }
contract Reader {
    Book private book;
    constructor(Book given) { book = given; }
    function read() external { book.turn(); }
}
contract Lender {
    Book private book;
    constructor(Book given) { book = given; }
    function lend() external { book.turn(); book.turn(); }
}
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("library")
    write(folder, {"L.sol": SOURCE})
    return load_project([folder])


@pytest.fixture(autouse=True)
def no_saved_systems(tmp_path, monkeypatch):
    """Only the cache of systems starts empty: the compilers stay."""
    monkeypatch.setattr(cache, "own_digest", lambda: bytes(tmp_path))


def deployed(project, recorded=(), workers=1, seed=0):
    """The groups, and the names of the contracts that had to be planned. The latest job ends first."""
    by_key = {artifact.key: artifact for artifact in project.artifacts}
    deploying = Deploying(Recording(project, recorded), project.artifacts, Settings((Path(),), seed=seed))
    planned = set()
    for job in deploying.jobs(workers):
        if job is None:
            order = deploying.running[-1]
            planned.add(by_key[order.target].name)
            deploying.record(order, guess(project, by_key[order.target], order.variant, order.seed))
    return deploying.groups, planned


def test_a_contract_inside_another_s_system_is_not_planned_and_has_one_budget(project):
    groups, planned = deployed(project)
    assert planned == {"Reader", "Lender"}
    assert {(group.targets, group.guests) for group in groups} == {
        (("L.sol:Lender", "L.sol:Book"), ()),
        (("L.sol:Reader",), ("L.sol:Book",)),
    }


def test_the_groups_do_not_depend_on_the_order_in_which_workers_answer(project):
    assert deployed(project, workers=6, seed=1)[0] == deployed(project)[0]


def test_a_second_run_plans_nothing_and_gets_the_same_systems(project):
    (first, _), (second, planned) = deployed(project), deployed(project)
    assert not planned
    assert [group.systems for group in second] == [group.systems for group in first]


def test_an_edit_or_a_damaged_file_is_planned_again(project):
    deployed(project)
    edited = {name: replace(source, text=source.text + "\n") for name, source in project.sources.items()}
    assert deployed(replace(project, sources=edited))[1] == {"Reader", "Lender"}
    cache.SystemCache(project, 0)._path("L.sol:Reader", 0).write_text('{"format": 1, "guess": {}}')
    assert deployed(project)[1] == {"Reader"}


def test_recorded_systems_that_share_a_contract_are_one_group(project):
    systems = tuple(
        replace(guess(project, artifact, 0, 0), source=artifact.name, target="")
        for artifact in project.artifacts
        if artifact.name != "Book"
    )
    [group], planned = deployed(project, systems)
    assert (planned, len(group.targets), group.systems) == (set(), 3, systems)


def test_a_contract_that_no_test_deploys_is_guessed_beside_the_recorded_ones():
    project, _ = located("Covered.Covered")
    recorded = replace(deployment("Covered.Covered"), artifacts={}, source="Other")
    [group], planned = deployed(project, (recorded,))
    assert (planned, group.systems[0].source) == ({"Covered"}, None)


def test_a_contract_that_cannot_be_deployed_is_skipped_and_not_searched(tmp_path):
    updates = []
    options = {"contracts": "Hopeless", "calls": 100, "out": tmp_path / "out", "progress": updates.append}
    [contract] = evmassay.audit(CONTRACTS / "Deploying.sol", **options).contracts
    assert (contract.status, '"never"' in contract.reason) == ("skipped", True)
    assert "Deploying Hopeless: 0%" in [str(each) for each in updates if isinstance(each, Status)]
