import pytest

from evmassay.solidity.bytecode import blocks, instructions, metadata, opcodes
from evmassay.solidity.load import load_project

JUMPI, JUMPDEST, CREATE, ORIGIN, SELFDESTRUCT = 0x57, 0x5B, 0xF0, 0x32, 0xFF

FACTORY = """pragma solidity {range};
// ééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééé
contract Child {{ function who() public view returns (address) {{ return tx.origin; }} }}
contract Factory {{
    uint public made;
    function make(bool twice) public {{
        new Child();
        if (twice)
            made = 2;
    }}
}}
"""


@pytest.fixture(params=["^0.4.24", "^0.8.0"])
def project(request, tree):
    return load_project([tree({"F.sol": FACTORY.format(range=request.param)})])


def test_immediates_are_not_instructions_even_when_cut_short():
    assert list(instructions(bytes.fromhex("60ff5f61aa"))) == [
        (0, 0x60, b"\xff"),
        (2, 0x5F, b""),
        (3, 0x61, b"\xaa"),
    ]


def test_code_after_a_halt_counts_only_from_a_destination():
    assert opcodes(bytes.fromhex("00ff")) == {0x00}
    assert opcodes(bytes.fromhex("00325bff")) == {0x00, JUMPDEST, SELFDESTRUCT}


@pytest.mark.parametrize("code", ["", "00", "60806040", "6080600002"])
def test_code_may_have_no_metadata(code):
    assert metadata(bytes.fromhex(code)) == b""


def test_metadata_is_the_tail_less_its_length(project):
    code = project.artifacts[1].runtime
    tail = metadata(code)
    assert len(tail) in (41, 51)
    assert code.endswith(tail + len(tail).to_bytes(2))


def test_a_factory_lacks_the_opcodes_of_what_it_creates(project):
    child, factory = (opcodes(artifact.runtime) for artifact in project.artifacts)
    assert (child & {CREATE, ORIGIN}, factory & {CREATE, ORIGIN}) == ({ORIGIN}, {CREATE})


def test_blocks_mark_statements_and_not_dispatch(project):
    factory = project.artifacts[1]
    found = blocks(project, factory)
    assert (found[0].pc, found[0].lines) == (0, frozenset())
    assert {line for block in found for line in block.lines} == {("F.sol", 7), ("F.sol", 8), ("F.sol", 9)}
    assert {("F.sol", 9)} in [block.lines for block in found]
    code = factory.runtime
    assert all(code[block.pc] == JUMPDEST or code[block.pc - 1] == JUMPI for block in found[1:])
