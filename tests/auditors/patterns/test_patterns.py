"""What the detectors rest on: operator binding, inheritance, modifiers, branches and dependencies."""

import json

import pytest
from command import VAULT, assay, write

import evmassay
from evmassay.auditors.patterns.parsing import read
from evmassay.solidity.syntax import parse, walk

PAYS = '(bool sent, ) = msg.sender.call{value: owed[msg.sender]}(""); require(sent);'
CLEARS = "owed[msg.sender] = 0;"
DESTROYS = "selfdestruct(payable(msg.sender));"
BASE = """
abstract contract Base {
    address boss;
    bool busy;
    mapping(address => uint) owed;
    mapping(address => bool) listed;
    struct Account { uint owed; }
    mapping(address => Account) accounts;
    function who() internal view returns (address) { return msg.sender; }
    function isBoss() internal view returns (bool) { if (who() == boss) return true; return false; }
    function refuse() internal pure returns (bool) { revert(); }
    function guard() internal virtual { require(who() == boss); }
    modifier guarded() { guard(); _; }
    modifier only(address account) { if (msg.sender == account) _; }
    modifier onlyOwner() { _; }
    modifier nonReentrant() { require(!busy); _; busy = false; }
}
"""


def closing(head="", before=""):
    return f"function f(address a) external {head} {{ {before} {DESTROYS} }}"


def withdrawing(body, head=""):
    return f"function f(bool b) external {head} {{ {body} }}"


def through(location):
    return f"Account {location} a = accounts[msg.sender]; require(a.owed > 0); {PAYS} a.owed = 0;"


OPEN, STALE = {"open-selfdestruct"}, {"reentrancy-ether"}
CASES = {
    "InheritedModifier": (closing("guarded"), set()),
    "OverriddenGuard": (closing("guarded") + "function guard() internal override {}", OPEN),
    "GuardThroughSuper": (
        closing("guarded") + "function guard() internal override { super.guard(); }",
        set(),
    ),
    "ModifierGivenState": (closing("only(boss)"), set()),
    "ModifierGivenInput": (closing("only(a)"), OPEN),
    "GuardInNameOnly": (closing("onlyOwner"), OPEN),
    "GuardInHelper": (closing(before="require(isBoss());"), set()),
    "InvertedGuard": (closing(before="require(msg.sender != boss);"), OPEN),
    "OnAList": (closing(before="if (!listed[msg.sender]) revert();"), set()),
    "NotOnAList": (closing(before="require(!listed[msg.sender]);"), OPEN),
    "TestThatStopsNothing": (closing(before="if (msg.sender == boss) busy = true;"), OPEN),
    "OperandThatReverts": (closing(before="require(busy || refuse());"), OPEN),
    "Unreachable": (f"function f() internal {{ {DESTROYS} }}", set()),
    "WriteInHelper": (withdrawing(f"{PAYS} g();") + f"function g() internal {{ {CLEARS} }}", STALE),
    "WriteInModifier": (withdrawing(PAYS, "m") + f"modifier m() {{ _; {CLEARS} }}", STALE),
    "WriteInOtherBranch": (withdrawing(f"if (b) {{ {PAYS} }} else {{ {CLEARS} }}"), set()),
    "WriteAfterReturn": (withdrawing(f"if (b) {{ {PAYS} return; }} {CLEARS}"), set()),
    "LockNeverSet": (withdrawing(PAYS + CLEARS, "nonReentrant"), STALE),
    "InlineLock": (withdrawing(f"require(!busy); busy = true; {PAYS} {CLEARS} busy = false;"), set()),
    "WriteThroughPointer": (withdrawing(through("storage")), STALE),
    "WriteToCopy": (withdrawing(through("memory")), set()),
}


def audit(folder, files, path=""):
    write(folder / "project", files)
    return evmassay.audit(folder / "project" / path, auditor="patterns", out=folder / "out")


@pytest.fixture(scope="module")
def cases(tmp_path_factory):
    contracts = "\n".join(f"contract {name} is Base {{ {body} }}" for name, (body, _) in CASES.items())
    files = {"Base.sol": BASE, "Cases.sol": f'import "./Base.sol";\n{contracts}'}
    return audit(tmp_path_factory.mktemp("cases"), files)


@pytest.mark.parametrize("name", CASES)
def test_shapes_decide_and_names_do_not(name, cases):
    assert {each.status for each in cases.contracts if each.name == name} == {"searched"}
    assert {each.detector for each in cases.findings if each.contract == name} == CASES[name][1]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("a - m[i] * t.g(1)", "a - ((m[i]) * ((t.g)(1)))"),
        ("!ok || a.b[1].c != d && z", "(!ok) || (((a.b[1].c) != d) && z)"),
        ("delete m[a].b", "delete (m[a].b)"),
        ("a / b * c", "(a / b) * c"),
        ("a & b == c", "(a & b) == c"),
        ("x = y += a ? b : c[1]", "x = (y += (a ? b : (c[1])))"),
        ("a + /* between */ m[i]++", "a + ((m[i])++)"),
    ],
)
def test_operators_bind_as_in_solidity(written, meant):
    def key(expression):
        root = parse(f"contract C {{ function f() public {{ {expression}; }} }}")
        return read(next(node for node in walk(root) if node.type == "expression_statement")).key

    assert key(written) == key(meant)
    assert key(written) != key(meant.replace("a", "q"))


def test_an_inherited_fault_names_the_heir_and_keeps_its_id_when_lines_move(tmp_path):
    base = f"abstract contract Base {{\n{closing()}\n}}"
    files = {"Heir.sol": 'import "./Base.sol"; contract Heir is Base {}', "Base.sol": base}
    (before,) = audit(tmp_path, files, "Heir.sol").findings
    (after,) = audit(tmp_path, {"Base.sol": "// \u00e9\n\n" + base}, "Heir.sol").findings
    assert (before.contract, before.function, before.file, before.line) == ("Heir", "f", "Base.sol", 2)
    assert (after.id, after.line) == (before.id, 4)


def test_openzeppelins_guards_are_followed_and_its_own_code_is_not_reported(tmp_path):
    names = [
        "access/Ownable",
        "access/AccessControl",
        "utils/ReentrancyGuard",
        "utils/ReentrancyGuardTransient",
    ]
    imports = "".join(f'import "@openzeppelin/contracts/{name}.sol";' for name in names)
    owed = "mapping(address => uint) owed;"
    source = f"""{imports}
    contract Owned is Ownable(msg.sender) {{ {closing("onlyOwner")} }}
    contract Ranked is AccessControl {{ {closing("onlyRole(DEFAULT_ADMIN_ROLE)")} }}
    contract Locked is ReentrancyGuard {{ {owed} {withdrawing(PAYS + CLEARS, "nonReentrant")} }}
    contract Brief is ReentrancyGuardTransient {{ {owed} {withdrawing(PAYS + CLEARS, "nonReentrant")} }}
    contract Taken is Ownable(msg.sender) {{ function take() external {{ _transferOwnership(msg.sender); }} }}
    """
    manifest = json.dumps({"dependencies": {"@openzeppelin/contracts": "5.1.0"}})
    outcome = audit(tmp_path, {"App.sol": source, "package.json": manifest})
    assert [each.status for each in outcome.contracts] == ["searched"] * 5
    found = [(each.detector, each.contract, each.file, each.line) for each in outcome.findings]
    assert found == [("open-role", "Taken", "App.sol", 6)]


def test_what_cannot_be_compiled_or_followed_is_skipped_and_the_rest_is_read(tmp_path, monkeypatch):
    monkeypatch.setattr("evmassay.auditors.patterns.walk._MOST_WORK", 1_000)
    calls = "".join(f"function f{n}() public {{ f{n + 1}(); f{n + 1}(); }}" for n in range(30))
    files = {
        "Wide.sol": f"contract Wide {{ {calls} function f30() public {{}} }}",
        "Broken.sol": "contract Broken { oops }",
        "Plain.sol": f"contract Plain {{ {closing()} }}",
    }
    outcome = audit(tmp_path, files)
    reasons = {each.name: each.reason for each in outcome.contracts if each.status == "skipped"}
    assert reasons.keys() == {"Wide", "Broken"}
    assert "too many internal calls" in reasons["Wide"]
    assert [each.contract for each in outcome.findings] == ["Plain"]


def test_every_format_says_that_nothing_was_run(tmp_path):
    result = assay("audit", VAULT, "--auditor", "patterns", cwd=tmp_path)
    assert result.returncode == 1
    for report in (result.stdout, (tmp_path / "assay-out/report.md").read_text()):
        assert "claimed by reentrancy-ether" in report
        assert "1 finding (1 high) in 1 contract read. Nothing was run" in report
        assert "searched" not in report
    document = json.loads((tmp_path / "assay-out/report.json").read_text())
    (finding,) = document["findings"]
    assert (finding["evidence"], finding["proof"], finding["function"]) == ("claimed", None, "withdraw")
    assert document["analyser"].startswith("patterns ")
