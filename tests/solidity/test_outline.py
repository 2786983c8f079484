import pickle
from pathlib import Path

import pytest

from evmassay.solidity.load import load_project
from evmassay.solidity.outline import Parameter, lineage, outline
from evmassay.solidity.project import Source

MODERN = """import {Vault as Base} from "./Vault.sol";
abstract contract Farm is Base, Lib.Owned {
    IERC20 public token;
    mapping(address => uint[2]) stakes;
    struct Entry { uint amount; }
    constructor(address coin, address payable pool, uint[] memory) Base(1, IERC20(coin)) Owned(pool) once {
        token = IERC20(coin);
        Pool(payable(pool)).join{value: 1}();
    }
    function leave(address to, IERC20 reward) external guarded(to) {
        require(!payable(to).send(owed(rate())) && 1 + token.balanceOf(to) > 0);
        super.leave(to);
        IERC20(to).transfer(to, Entry(1).amount);
        reward.safeTransferFrom(to, to, 1);
        to.call{value: 1}("");
        _safeMint(to, 1);
        transfer(to, (1 + bonus).mul(2));
    }
    function rate() internal virtual returns (uint);
    modifier once { _; }
    receive() external payable {}
    fallback() external {}
}
"""

OLD = """contract token { function transfer(address, uint); }
contract Sale is Owned {
    event Paid(uint amount);
    function Sale(address coin) Owned(coin) { reward = token(coin); }
    function() payable { Paid(1); Refund(msg.value); }
    function Refund(uint amount) {
        if (!msg.sender.call.gas(1).value(amount)()) throw;
    }
    function total() constant returns (uint) { var sum = 1; return sum; }
}
"""


def outlines(text):
    return outline(Source("A.sol", Path("A.sol"), text, in_scope=True))


def test_a_contract_shows_its_bases_variables_and_functions():
    (farm,) = outlines(MODERN)
    assert (farm.name, farm.kind, farm.line, farm.end_line) == ("Farm", "abstract", 2, 23)
    assert farm.bases == ("Vault", "Owned")
    assert farm.variables == {"token": "IERC20", "stakes": "mapping(address => uint[2])"}
    assert [(each.name, each.line, each.is_modifier, each.has_body) for each in farm.functions] == [
        ("constructor", 6, False, True),
        ("leave", 10, False, True),
        ("rate", 19, False, False),
        ("once", 20, True, True),
        ("receive", 21, False, True),
        ("fallback", 22, False, True),
    ]
    assert pickle.loads(pickle.dumps(farm)) == farm


def test_a_constructor_shows_what_becomes_of_its_arguments():
    constructor = outlines(MODERN)[0].functions[0]
    assert constructor.parameters[1:] == (Parameter("pool", "address payable"), Parameter("", "uint[]"))
    assert constructor.casts == {"coin": "IERC20", "pool": "Pool"}
    assert constructor.assigns == {"coin": "token"}
    assert constructor.members == {"pool": {"join"}}
    assert constructor.base_arguments == (("Vault", 1, "coin"), ("Owned", 0, "pool"))
    assert constructor.calls == ("once",)


def test_a_function_shows_its_calls():
    leave = outlines(MODERN)[0].functions[1]
    assert leave.calls == ("guarded", "owed", "rate", "leave", "_safeMint", "transfer")
    assert leave.members == {
        "to": {"send", "transfer", "call"},
        "token": {"balanceOf"},
        "reward": {"safeTransferFrom"},
    }
    assert leave.external_call_lines == (11, 13, 14, 15, 16)


def test_the_oldest_syntax_reads_the_same():
    constructor, fallback, refund, total = outlines(OLD)[1].functions
    assert (constructor.name, constructor.casts) == ("constructor", {"coin": "token"})
    assert constructor.base_arguments == (("Owned", 0, "coin"),)
    assert (fallback.name, fallback.calls) == ("fallback", ("Refund",))
    assert refund.external_call_lines == (7,)
    assert total.calls == ()


def test_the_newest_syntax_reads_the_same():
    (contract,) = outlines("contract A is B layout at 2**8 { bool transient locked; function f() public {} }")
    assert (contract.bases, contract.variables) == (("B",), {"locked": "bool"})
    assert [each.name for each in contract.functions] == ["f"]


@pytest.mark.parametrize(
    ("expression", "numbers", "durations"),
    [
        ("1_000 * 1e18", {1000, 10**18, 10**21}, set()),
        ("0.1 ether", {10**17}, set()),
        (".5 finney + 2.5e1", {5 * 10**14, 25, 5 * 10**14 + 25}, set()),
        ("0xFf", {255}, set()),
        ("5 * 10 ** uint256(DIGITS)", {5, 10, 6, 10**6, 5 * 10**6}, set()),
        ("2**256 - 1", {2, 256, 1, 2**256 - 1}, set()),
        ("x + 2 * (7 days)", {2, 604_800, 1_209_600}, {604_800, 1_209_600}),
        ("1 days / 1 hours", {86_400, 3600, 24}, {86_400, 3600}),
        ("9**9**99999999 + 1e999999999 + 1 / 0", {9, 9**9, 99_999_999, 1, 0}, set()),
    ],
)
def test_numbers_are_folded_with_their_units(expression, numbers, durations):
    (contract,) = outlines(f"uint constant DIGITS = 6; contract A {{ function f() {{ y = {expression}; }} }}")
    assert (contract.numbers, contract.durations) == (numbers, durations)


def test_deep_nesting_does_not_exhaust_the_stack():
    (contract,) = outlines(f"contract A {{ function f() {{ y = {'(' * 3000}7{')' * 3000}; }} }}")
    assert contract.numbers == {7}


def test_a_lineage_is_in_lookup_order_and_follows_the_imports(tree):
    files = {
        "a/Base.sol": "contract Base {} contract Other {}",
        "b/Base.sol": "contract Root {} contract Base is Root {}",
        "Top.sol": """import {Other} from "./a/Base.sol"; import {Base as B, Root} from "./b/Base.sol";
            contract Side is Root {} contract Top is Other, B, Side {}""",
    }
    project = load_project([tree(files)])
    top = next(artifact for artifact in project.artifacts if artifact.name == "Top")
    assert [f"{each.source}:{each.name}" for each in lineage(project, top)] == [
        "Top.sol:Top",
        "Top.sol:Side",
        "b/Base.sol:Base",
        "b/Base.sol:Root",
        "a/Base.sol:Other",
    ]


@pytest.mark.parametrize(
    "top",
    [
        'import * as m from "./Re.sol"; contract Base is m.Renamed { constructor(uint n) m.Renamed(n) {} }',
        'import "./Re.sol" as m; contract Base is m.Renamed { constructor(uint n) m.Renamed(n) {} }',
        'import "./Re.sol"; contract Base is Renamed { constructor(uint n) Renamed(n) {} }',
        'import {Renamed as R} from "./Re.sol"; contract Base is R { constructor(uint n) R(n) {} }',
        'import "./Re.sol"; contract Base is all.Base { constructor(uint n) all.Base(n) {} }',
    ],
    ids=range(5),
)
def test_a_base_is_found_through_every_renaming(tree, top):
    files = {
        "B.sol": "abstract contract Base { constructor(uint size) {} }",
        "Decoy.sol": "contract Renamed {} contract Other {}",
        "Re.sol": 'import {Other} from "./Decoy.sol"; import {Base as Renamed} from "./B.sol";'
        'import "./B.sol" as all;',
        "Top.sol": top,
    }
    project = load_project([tree(files)])
    heir, base = lineage(project, next(each for each in project.artifacts if each.source == "Top.sol"))
    assert (base.source, heir.bases) == ("B.sol", ("Base",))
    assert heir.functions[0].base_arguments == (("Base", 0, "n"),)
