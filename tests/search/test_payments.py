"""What a function's bytecode could do with assets, under old and new compilers."""

import pytest

from evmassay.search.review.payments import Payments, payments_of
from evmassay.solidity.compiler import run_compiler
from evmassay.solidity.settings import CompilerSettings
from evmassay.toolchain.solc import NEWEST

SOURCE = """pragma solidity >=0.4.24;
interface Token {
    function transfer(address to, uint256 amount) external returns (bool);
    function poke() external;
}
contract Mixed {
    Token token;
    mapping(address => uint256) held;
    function transfer(address to, uint256 amount) external returns (bool) {
        held[to] += amount;
        token.poke();
        return true;
    }
    function book(uint256 n) external { for (uint256 i; i < n; i++) held[msg.sender] += i; }
    function pay(bool all) external {
        uint256 amount = 0;
        if (all) amount = held[msg.sender];
        forward(msg.sender, amount, "");
    }
    function poke() external { forward(address(token), 0, abi.encodeWithSignature("poke()")); }
    function give() external { token.transfer(msg.sender, 1); }
    function pull() external {
        forward(address(token), 0, abi.encodeWithSelector(bytes4(0x23b872dd), msg.sender, address(this), 1));
    }
    function refuse() external { held[msg.sender] = 0; require(false); }
    function forward(address to, uint256 amount, bytes memory data) internal { SEND }
    FALLBACK { forward(address(token), msg.value, ""); }
}
"""
OLD = ("require(to.call.value(amount)(data));", "function() external payable")
NEW = ("(bool ok,) = to.call{value: amount}(data); require(ok);", "fallback() external payable")


@pytest.mark.parametrize(
    ("settings", "syntax"),
    [
        (CompilerSettings("0.4.26", "byzantium", False), OLD),
        (CompilerSettings("0.4.26", "byzantium", True), OLD),
        (CompilerSettings(NEWEST, "cancun", False), NEW),
        (CompilerSettings(NEWEST, "cancun", True), NEW),
        (CompilerSettings(NEWEST, "cancun", True, via_ir=True), NEW),
    ],
)
def test_each_function_is_known_by_its_own_paths(settings, syntax):
    source = SOURCE.replace("SEND", syntax[0]).replace("FALLBACK", syntax[1])
    [code] = (each.runtime for each in run_compiler({"M.sol": source}, settings).artifacts if each.runtime)
    calls = Payments(calls=True, ends_well=True)
    ether, tokens = (Payments(calls=True, ends_well=True, **{kind: True}) for kind in ("ether", "tokens"))
    expected = {
        "transfer(address,uint256)": calls,
        "book(uint256)": Payments(ends_well=True),
        "pay(bool)": ether,
        "poke()": calls,
        "give()": tokens,
        "pull()": tokens,
        "refuse()": Payments(),
        "": ether,
    }
    assert {signature: payments_of(code, signature) for signature in expected} == expected
