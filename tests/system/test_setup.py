import json
import socket

import pytest
from command import ROOT, assay, write
from support_setup import PROJECT, change, copied, world, world_of

from evmassay.chain.engine import address_of
from evmassay.errors import InputError
from evmassay.proof.export.regression import check_fits
from evmassay.proof.fix import check_fix, load_for
from evmassay.proof.prover import judge
from evmassay.scenario.draw import Draw
from evmassay.scenario.expressions import Now, Num, Ref, View
from evmassay.scenario.model import Call
from evmassay.scenario.stage import staged
from evmassay.system.setup.named import named


def noted(found, words):
    return any(words in note for note in found.notes)


def test_contracts_get_their_own_names_and_a_proxy_the_functions_behind_it():
    found = world("BankTest")
    contracts = found.scenario.contracts
    assert set(contracts) == {"sums", "usd", "oracle", "savings", "bankLogic"}
    assert "deposit(uint256)" in contracts["savings"].by_signature and not contracts["bankLogic"].functions
    assert (list(found.artifacts), found.scenario.mocks) == (["savings"], {"usd", "oracle"})


def test_the_owner_and_a_user_have_their_keys_and_everyone_is_funded_alike():
    scenario = world("BankTest").scenario
    owner, _, carol, *_ = scenario.actors
    assert (carol.name, carol.key) == ("carol", 0xCA401)
    with staged(scenario, Draw("any")) as stage:
        assert stage.word(View("savings", "owner()")) == address_of(owner.key.to_bytes(32))
        assert stage.word(View("savings", "credit(address)", (Ref("carol"),))) == 50 * 10**18
        assert 0 <= stage.word(Now()) - 1_700_000_000 < 400
        assert stage.holdings("alice")[1] == stage.holdings("mallory")[1] > 0
        assert stage.word(View("usd", "allowance(address,address)", (Ref("mallory"), Ref("savings"))))
        assert not stage.chain.code(scenario.state.origin.address)


def test_properties_that_show_nothing_are_reported():
    found = world("BankTest")
    usable = {function.name for function in found.scenario.state.origin.properties}
    assert usable == {"invariant_seats", "invariant_solvent", "echidna_owner", "invariant_cheats_later"}
    assert noted(found, "property_never can't be used: it fails after the set-up")
    assert noted(found, "invariant_unchanged can't be used: it fails once an honest user")


def test_a_clone_a_handler_and_what_cannot_carry_over():
    found = world("HandledTest")
    assert list(found.artifacts) == ["savings"] and found.scenario.actors[0].key == 0xB055
    assert found.scenario.state.origin.calls == (("savings", "book(uint8)"),)
    assert noted(found, "invariant_ghost can't be used: it needs a handler's own books")
    assert noted(found, "18,000,000 can't carry")
    with staged(found.scenario, Draw("any")) as stage:
        assert stage.word(View("oracle", "price()")) == 5


def test_a_beacon_target_selectors_a_flag_and_an_owner_with_no_key():
    found = world_of(PROJECT, "test/Limits.t.sol:SelectorsTest")
    assert set(found.scenario.state.origin.calls) == {
        ("savings", "deposit(uint256)"),
        ("savings", "book(uint8)"),
    }
    assert found.scenario.actors[0].address == 0xAD314 and noted(found, "Nobody has the key of the owner")
    one, four = (Call("mallory", "savings", "book(uint8)", (Num(count),)) for count in (1, 4))
    assert "invariant_flagged fails" in judge(found.scenario.with_steps((four, one))).harm.summary
    assert judge(found.scenario.with_steps((one,))).gate == "negation"


@pytest.mark.slow
def test_a_test_that_keeps_its_own_books_gives_no_property():
    found = world_of(PROJECT, "test/Limits.t.sol:WrappersTest")
    assert not found.scenario.state.origin.properties and noted(found, "through the test's own functions")


@pytest.mark.slow
def test_a_set_up_that_deploys_nothing_is_explained():
    with pytest.raises(InputError, match="deploys none of the audited contracts"):
        world_of(PROJECT, "test/Limits.t.sol:EmptyTest")


@pytest.mark.slow
def test_a_script_runs_with_a_made_up_key_and_not_the_users(monkeypatch):
    monkeypatch.setenv("PRIVATE_KEY", "0x1234")
    found = world_of(PROJECT, "script/Deploy.s.sol")
    assert list(found.artifacts) == ["bank"] and found.scenario.actors[0].key not in (None, 0x1234)
    assert noted(found, "A made-up key stands in for PRIVATE_KEY")
    proof = judge(
        found.scenario.with_steps((Call("mallory", "bank", "divide(uint256)", (Num(3),), panics=True),))
    )
    assert check_fix(proof, load_for(proof.scenario, PROJECT)).outcome == "still works"
    with pytest.raises(InputError, match="starts from the script Deploy"):
        check_fits(proof, load_for(proof.scenario, PROJECT))


@pytest.mark.parametrize(
    ("option", "cause"), [("BankTest", "is not FILE:CONTRACT"), ("test/Gone.sol:A", "was not found")]
)
def test_a_wrong_option_is_explained(option, cause):
    with pytest.raises(InputError, match=cause):
        named(option, [PROJECT])


@pytest.mark.parametrize("contract", ["", ":Base", ":Nobody"])
def test_a_wrong_contract_is_explained(contract):
    with pytest.raises(InputError, match="Name one of these after a colon: BankTest, HandledTest"):
        world_of(PROJECT, f"test/Bank.t.sol{contract}")


PERMISSIVE = """[profile.default]
ffi = true
solc = "./solc"
fs_permissions = [{ access = "read-write", path = "/" }]
"""


def run_cheat(folder, signature, argument, prepare=""):
    """A project that allows everything, whose set-up makes one call to a cheatcode."""
    test = f"""pragma solidity ^0.8.20;
    contract T {{ function setUp() public {{
        {prepare}
        address vm = address(uint160(uint256(keccak256("hevm cheat code"))));
        (bool ok, bytes memory out) = vm.call(abi.encodeWithSignature("{signature}", {argument}));
        assembly {{ if iszero(ok) {{ revert(add(out, 32), mload(out)) }} }}
    }} }}"""
    files = {
        "foundry.toml": PERMISSIVE,
        ".env": "COLOUR=red",
        "src/A.sol": "contract A {}",
        "test/T.sol": test,
    }
    write(folder, {**files, "solc": f"#!/bin/sh\ntouch {folder}/ran\n", "given.json": "{}"})
    (folder / "solc").chmod(0o755)
    with pytest.raises(InputError) as error:
        world_of(folder, "test/T.sol:T")
    assert not (folder / "ran").exists()
    return str(error.value)


@pytest.mark.slow
def test_ffi_is_off(tmp_path):
    command = f'string[] memory argv = new string[](1); argv[0] = "{tmp_path}/solc";'
    assert "ffi is off" in run_cheat(tmp_path, "ffi(string[])", "argv", command)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("signature", "arguments"),
    [
        ("readFile(string)", '"%s/given.json"'),
        ("writeFile(string,string)", '"%s/ran", "text"'),
        ("loadAllocs(string)", '"%s/given.json"'),
        ("dumpState(string)", '"%s/ran"'),
    ],
)
def test_files_are_off(tmp_path, signature, arguments):
    assert "files are off" in run_cheat(tmp_path, signature, arguments % tmp_path)


@pytest.mark.slow
def test_the_environment_and_the_dot_env_are_off(tmp_path, monkeypatch):
    monkeypatch.setenv("COLOUR", "blue")
    monkeypatch.chdir(tmp_path)
    assert "the environment is off" in run_cheat(tmp_path, "envString(string)", '"COLOUR"')


@pytest.mark.slow
def test_forks_are_off_and_nothing_connects(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f'"http://127.0.0.1:{server.getsockname()[1]}"'
        assert "forks are off" in run_cheat(tmp_path, "createSelectFork(string)", url)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


LEFT_LYING = """pragma solidity ^0.8.20;
import {IERC20, SkimPair} from "../src/SkimPair.sol";
import {MockToken} from "./Support.sol";
contract PairTest {
    MockToken gold = new MockToken();
    MockToken silver = new MockToken();
    SkimPair pair = new SkimPair(IERC20(address(gold)), IERC20(address(silver)));
    function setUp() public {
        gold.mint(address(pair), 100e18);
        silver.mint(address(pair), 100e18);
        pair.mint(address(1));
        gold.mint(address(pair), 50e18);
    }
}"""


@pytest.mark.slow
def test_what_the_set_up_leaves_uncredited_is_nobodys(tmp_path):
    project = copied(tmp_path)
    pair = (ROOT / "examples/sound/SkimPair.sol").read_text()
    write(project, {"src/SkimPair.sol": pair, "test/Pair.t.sol": LEFT_LYING})
    scenario = world_of(project, "test/Pair.t.sol").scenario
    skim, sync = (
        Call("mallory", "pair", "skim(address)", (Ref("mallory"),)),
        Call("mallory", "pair", "sync()"),
    )
    for step in (skim, sync):
        assert "without their being credited" in judge(scenario.with_steps((step,))).reason


def audited(project, test="BankTest"):
    options = ["--setup", f"test/Bank.t.sol:{test}", "--calls", 16_000, "--jobs", 1, "--format", "json"]
    report = json.loads(assay("audit", ".", *options, cwd=project).stdout)
    assert report["faults"] == [] and report["contracts"][0]["coverage"] > 0.8
    return sorted(
        (each["function"], each["class"], each["severity"], each["evidence"]) for each in report["findings"]
    )


@pytest.mark.slow
def test_the_search_breaks_an_invariant_and_an_assert(tmp_path):
    assert audited(copied(tmp_path)) == [
        ("book", "broken-invariant", "medium", "live"),
        ("divide", "failed-assert", "medium", "live"),
    ]


@pytest.mark.slow
def test_the_fixed_code_gives_no_finding_though_its_mocks_are_open(tmp_path):
    project = copied(tmp_path)
    change(project / "src/Bank.sol", "require(count <= 4);", "require(seats + count <= 4);")
    change(project / "src/Bank.sol", "assert(parts < 3);", "")
    assert audited(project) == []


@pytest.mark.slow
def test_a_theft_from_the_set_ups_own_user_reaches_live(tmp_path):
    project = copied(tmp_path)
    change(project / "src/Bank.sol", "credit[msg.sender] = Sums.less(credit[msg.sender], amount);", "")
    assert ("withdraw", "high", "live") in [(name, *rest) for name, _, *rest in audited(project)]
