"""Regression tests, run by a real forge in the user's project, before the fix and after it."""

import json
import re
import shutil
from dataclasses import replace

import pytest
from command import ROOT, assay, tree, write
from support_ladder import CONTRACTS, about, cancelled_order, compiled, reentrancy
from support_setup import change, copied, forge_test, world

from evmassay.errors import InputError
from evmassay.proof.export.regression import check_fits, write_regression
from evmassay.proof.fix import check_fix, load_for
from evmassay.proof.prover import judge
from evmassay.proof.store import load_proof, save_proof
from evmassay.scenario.expressions import Num
from evmassay.scenario.model import Call, Deploy

ATTACK, CONTROL = "test_attack_does_no_harm", "test_control_runs"
ONLY = ("--match-path", "*/regression/*")
VAULT = (CONTRACTS / "Targets.sol").read_text().partition("contract SoundVault")[0]
PAYS = '(bool ok,) = msg.sender.call{value: balanceOf[msg.sender]}("");'
ZEROES_FIRST = """uint256 due = balanceOf[msg.sender];
    balanceOf[msg.sender] = 0;
    (bool ok,) = msg.sender.call{value: due}("");"""


def outcome(attack, control="PASS", tests=1):
    return [(ATTACK, attack)] * tests + [(CONTROL, control)] * tests


def project_with(folder, source, settings=""):
    write(folder / "project", {"foundry.toml": f"[profile.default]\n{settings}", "src/Targets.sol": source})
    return folder / "project"


def added(proof, project):
    return write_regression(proof, "A theft", load_for(proof.scenario, project))


def test_it_never_overwrites_and_holds_none_of_the_audited_bytecode(tmp_path):
    project = project_with(tmp_path, VAULT, 'test = "checks"')
    first = added(reentrancy(), project)
    first.write_text("edited by the user")
    before = tree(project)
    second = added(reentrancy(), project)
    assert second == project / "checks/regression/ATheft2/ATheft2.t.sol"
    assert before.items() <= tree(project).items()
    code = (second.parent / "Bytecode.sol").read_text()
    assert (
        "type(Vault).creationCode" in code
        and reentrancy().scenario.codes[0].creation.hex()[-90:-50] not in code
    )


def test_a_pinned_old_compiler_is_explained(tmp_path):
    project = project_with(tmp_path, "pragma solidity ^0.4.24; contract Vault {}", 'solc = "0.4.26"')
    with pytest.raises(InputError, match=r"pins solc 0\.4\.26.*Remove the pin"):
        check_fits(reentrancy(), load_for(reentrancy().scenario, project))


@pytest.mark.slow
def test_two_sit_side_by_side_and_tell_a_fix_from_a_lock(tmp_path):
    project = project_with(tmp_path, VAULT, 'solc = "0.8.20"\nevm_version = "london"')
    save_proof(tmp_path / "proof.json", reentrancy(), {"title": "Re-entering"})
    first = assay("prove", tmp_path, "--regression", cwd=project)
    assert first.returncode == 1 and "Wrote test/regression/ReEntering/ReEntering.t.sol" in first.stdout
    added(reentrancy(), project)
    assert forge_test(project, "0.8.20") == outcome("FAIL", tests=2)
    shutil.rmtree(project / "test/regression/ATheft")
    change(project / "src/Targets.sol", PAYS, ZEROES_FIRST)
    assert forge_test(project, "0.8.20") == outcome("PASS")
    change(project / "src/Targets.sol", ZEROES_FIRST, "bool ok;")
    assert forge_test(project, "0.8.20") == outcome("PASS", control="FAIL")


@pytest.mark.slow
def test_forge_links_the_libraries_and_compiles_it_through_ir(tmp_path):
    project = project_with(
        tmp_path, (CONTRACTS / "Targets.sol").read_text(), "via_ir = true\noptimizer = true"
    )
    added(cancelled_order(), project)
    assert forge_test(project) == outcome("FAIL")


@pytest.mark.slow
@pytest.mark.parametrize(("name", "calls"), [("vault", 6_000), ("payroll", 10_000), ("share-vault", 30_000)])
def test_each_example_fails_today_and_passes_with_its_fix(tmp_path, name, calls):
    project = shutil.copytree(ROOT / "examples" / name, tmp_path / "project")
    found = assay("audit", project, "--calls", calls, "--jobs", 1, "--format", "json", cwd=tmp_path)
    proof = load_proof(tmp_path / json.loads(found.stdout)["findings"][0]["proof"]).proof
    loaded = load_for(proof.scenario, project)
    # What `npm install` would bring.
    packages = {name: each.text for name, each in loaded.sources.items() if not each.in_scope}
    write(
        project / "node_modules",
        {re.sub(r"^.*node_modules/|@[0-9.]+(?=/)", "", name): text for name, text in packages.items()},
    )
    write(project, {"foundry.toml": '[profile.default]\nlibs = ["node_modules"]'})
    write_regression(proof, name, loaded)
    assert forge_test(project, "0.4.26") == outcome("FAIL")
    shutil.copytree(ROOT / "examples/fixed" / name, project, dirs_exist_ok=True)
    assert forge_test(project, "0.4.26") == outcome("PASS")


OLD_VAULT = """pragma solidity ^0.4.24;
library Sums { function plus(uint a, uint b) public pure returns (uint) { return a + b; } }
contract Vault {
    mapping(address => uint) public balanceOf;
    function deposit() public payable { balanceOf[msg.sender] = Sums.plus(balanceOf[msg.sender], msg.value); }
    function withdraw() public {
        uint due = balanceOf[msg.sender];
        require(msg.sender.call.value(due)());
        balanceOf[msg.sender] = 0;
    }
}"""


@pytest.mark.slow
def test_old_code_with_a_library_comes_from_forges_artifacts(tmp_path):
    codes, scenario = compiled(OLD_VAULT, "0.4.26", "byzantium"), reentrancy().scenario
    setup = (Deploy("deployer", "sums", "Sums"), *scenario.setup)
    project = project_with(tmp_path, OLD_VAULT)
    added(judge(replace(scenario, codes=tuple(codes.values()), setup=setup)), project)
    assert forge_test(project, "0.4.26", options=ONLY) == outcome("FAIL")
    change(project / "src/Targets.sol", "require(", "balanceOf[msg.sender] = 0; require(")
    assert forge_test(project, "0.4.26", options=ONLY) == outcome("PASS")


DOOMED = """pragma solidity ^0.8.20;
contract Vault {
    address owner = msg.sender;
    function close() external { selfdestruct(payable(owner)); }
}"""


@pytest.mark.slow
def test_a_destruction_fails_under_the_projects_later_fork_too(tmp_path):
    project = project_with(tmp_path, DOOMED)
    added(
        judge(about(compiled(DOOMED)["Vault"], Call("mallory", "vault", "close()"), hardfork="shanghai")),
        project,
    )
    assert forge_test(project) == outcome("FAIL")
    change(project / "src/Targets.sol", "selfdestruct", "require(msg.sender == owner); selfdestruct")
    assert forge_test(project) == outcome("PASS")


def overbooked():
    book = Call("mallory", "savings", "book(uint8)", (Num(4),))
    return judge(world("BankTest").scenario.with_steps((book, book)))


@pytest.mark.slow
def test_a_proof_from_a_set_up_runs_that_set_up_on_the_new_code(tmp_path):
    project, invariant = copied(tmp_path), overbooked()
    divide = Call("mallory", "savings", "divide(uint256)", (Num(3),), panics=True)
    proofs = (invariant, judge(invariant.scenario.with_steps((divide,))))

    def checks():
        return [check_fix(proof, load_for(proof.scenario, project)).outcome for proof in proofs]

    for proof in proofs:
        check_fits(proof, load_for(proof.scenario, project))
        added(proof, project)
    assert (checks(), forge_test(project, options=ONLY)) == (["still works"] * 2, outcome("FAIL", tests=2))
    change(project / "src/Bank.sol", "require(count <= 4);", "require(seats + count <= 4);")
    change(project / "src/Bank.sol", "assert(parts < 3);", "")
    assert (checks(), forge_test(project, options=ONLY)) == (["stopped"] * 2, outcome("PASS", tests=2))


@pytest.mark.slow
def test_deleting_the_invariant_is_no_fix_and_a_missing_set_up_is_explained(tmp_path):
    project, proof = copied(tmp_path), overbooked()
    change(project / "test/Bank.t.sol", "invariant_seats", "seats")
    check = check_fix(proof, load_for(proof.scenario, project))
    assert check.outcome == "honest use broken" and "invariant_seats is gone" in check.reason
    shutil.rmtree(project / "test")
    with pytest.raises(InputError, match=r"starts from the set-up of test/Bank\.t\.sol:BankTest"):
        load_for(proof.scenario, project)
