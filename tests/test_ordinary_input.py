"""One bug, saved and surrounded in many ordinary ways. Each must give the same finding, on its line."""

from dataclasses import dataclass, field

import pytest
from command import audit_json

PRAGMA = "pragma solidity ^0.8.20;"
PAYS = '(bool sent,) = msg.sender.call{value: amount}("");'
CALLS = 6_000


def vault(*, before=PRAGMA, name="Vault", members="", credit="msg.value"):
    return f"""{before}
contract {name} {{
    mapping(address => uint256) public balances;
    {members}
    function deposit() external payable {{
        balances[msg.sender] += {credit};
    }}

    function withdraw() external {{
        uint256 amount = balances[msg.sender];
        {PAYS}
        require(sent);
        balances[msg.sender] = 0;
    }}
}}
"""


SOUND = (
    vault().replace(PAYS, "balances[msg.sender] = 0; " + PAYS.replace("sent", "paid")).replace("sent", "paid")
)
ONLY_FALLBACK = f"""{PRAGMA}
contract Vault {{
    mapping(address => uint256) balances;

    fallback() external payable {{
        balances[msg.sender] += msg.value;
        if (msg.value > 0) return;
        uint256 amount = balances[msg.sender];
        {PAYS}
        require(sent);
        balances[msg.sender] = 0;
    }}
}}
"""
NESTED = (
    vault(members="struct Leg { uint8[2][3] grid; bytes note; } struct Route { Leg[2] legs; bool[][2] on; }")
    .replace("deposit()", "deposit(uint16[2][2] calldata)")
    .replace("withdraw()", "withdraw(Route calldata, Leg[1][] calldata)")
)
OVERLOADS = """uint256 notes;
    function withdraw(uint256 note) external { notes = note; }
    function withdraw(address, bool) external { notes = 0; }
    function deposit(bytes32 note) external { notes = uint256(note); }"""
LIBRARY = "library Sums { function same(uint256 x) public pure returns (uint256) { return x; } }"
BALLAST = f'bytes public constant BALLAST = hex"{"c0ffee" * 9_000}";'


@dataclass
class Case:
    files: dict
    """The first holds the bug."""
    contract: str = "Vault"
    function: str = "withdraw"
    links: dict = field(default_factory=dict)
    cwd: str = "project"
    path: str = "."


CASES = {
    "a byte order mark": Case({"Vault.sol": "\ufeff" + vault()}),
    "CRLF": Case({"Vault.sol": vault().replace("\n", "\r\n")}),
    "non-ASCII text above the line": Case(
        {
            "Vault.sol": vault(
                members=f'// {"金庫 é 🙂 " * 40}\n    string public motto = unicode"{"ü€" * 60}";'
            )
        }
    ),
    "a two-sided pragma": Case({"Vault.sol": vault(before="pragma solidity >=0.6.2 <0.8.0;")}),
    "a commented-out pragma": Case(
        {"Vault.sol": vault(before=f"// pragma solidity 0.4.11;\n/* pragma solidity ^0.5.0; */\n{PRAGMA}")}
    ),
    "no pragma": Case({"Vault.sol": vault(before="")}),
    "the same file and contract name twice": Case({"b/Vault.sol": vault(), "a/Vault.sol": SOUND}),
    "the same contract name, imported": Case(
        {"Vault.sol": vault(before=f'{PRAGMA} import {{Vault as Old}} from "./Old.sol";'), "Old.sol": SOUND}
    ),
    "a contract named Test": Case({"Test.sol": vault(name="Test")}, contract="Test"),
    "a contract named Attacker": Case({"Attacker.sol": vault(name="Attacker")}, contract="Attacker"),
    "a library with public functions": Case(
        {"Vault.sol": vault(before=f"{PRAGMA}\n{LIBRARY}", credit="Sums.same(msg.value)")}
    ),
    "nested fixed arrays and structs": Case({"Vault.sol": NESTED}),
    "overloaded functions": Case({"Vault.sol": vault(members=OVERLOADS)}),
    "only a fallback": Case({"Vault.sol": ONLY_FALLBACK}, function="fallback"),
    "code over 24 KB": Case({"Vault.sol": vault(members=BALLAST)}),
    "spaces, accents and links in paths": Case(
        {
            "mes contrats/Café crème.sol": vault(before=f'{PRAGMA} import "./lien/I.sol";'),
            "autres pièces/I.sol": "interface I {}",
        },
        links={"project/mes contrats/lien": "../autres pièces", "le dépôt": "project"},
        cwd=".",
        path="le dépôt",
    ),
    "names and strings that look like code": Case(
        {'x*/"; a\\.sol': vault().replace("require(sent)", r"""require(sent, "*/ \"); } \n $(id) `x`")""")}
    ),
    "circular imports": Case(
        {
            "Vault.sol": vault(before=f'{PRAGMA} import "./Peer.sol";'),
            "Peer.sol": 'import "./Vault.sol"; interface Peer { function vault() external returns (Vault); }',
        }
    ),
    "another working folder": Case(
        {
            "src/Vault.sol": vault(before=f'{PRAGMA} import "dep/I.sol";'),
            "lib/dep/src/I.sol": "interface I {}",
            "foundry.toml": "[profile.default]\noptimizer = true",
        },
        cwd="else/where",
        path="../../project",
    ),
}
QUICK = "non-ASCII text above the line"


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=() if name == QUICK else pytest.mark.slow) for name in CASES]
)
def test_the_finding_is_the_same(tmp_path, name):
    case = CASES[name]
    for file, text in case.files.items():
        (tmp_path / "project" / file).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "project" / file).write_bytes(text.encode())
    for link, target in case.links.items():
        (tmp_path / link).symlink_to(target)
    (tmp_path / case.cwd).mkdir(parents=True, exist_ok=True)

    status, report = audit_json(case.path, "--calls", CALLS, "--jobs", 1, cwd=tmp_path / case.cwd)

    file, text = next(iter(case.files.items()))
    line = text[: text.index(PAYS)].count("\n") + 1
    keys = ("class", "harm", "contract", "function", "file", "line", "evidence")
    # A finding is live only once forge has compiled its proof and seen it pass.
    expected = ("reentrancy", "theft", case.contract, case.function, file, line, "live")
    assert [tuple(finding[key] for key in keys) for finding in report["findings"]] == [expected]
    assert (status, {each["status"] for each in report["contracts"]}) == (1, {"searched"})
