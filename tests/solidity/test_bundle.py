"""Standard-JSON input."""

import json

import pytest
from command import ENOUGH_CALLS, VAULT, audit_json

from evmassay.errors import InputError
from evmassay.solidity.bundle import read_bundle
from evmassay.solidity.load import LoadOptions, load_project
from evmassay.toolchain import solc


def request(sources, **settings):
    texts = {name: {"content": text} for name, text in sources.items()}
    return {"language": "Solidity", "sources": texts, "settings": settings}


@pytest.fixture
def saved(tree):
    return lambda document: tree({"input.json": json.dumps(document)}) / "input.json"


def test_the_code_is_what_solc_makes_of_the_same_input(saved):
    sources = {
        "src/A.sol": 'import "@x/B.sol"; contract A is B {}',
        "lib/x/B.sol": "contract B { uint public b = 7; }",
        "test/T.sol": "contract T {}",
    }
    document = request(
        sources,
        remappings=["@x/=lib/x/"],
        optimizer={"enabled": True, "runs": 3},
        evmVersion="paris",
        outputSelection={"*": {"*": ["evm.bytecode.object"]}},
    )
    theirs = solc.compile_standard(solc.NEWEST, document)["contracts"]["src/A.sol"]["A"]["evm"]["bytecode"]
    project = load_project([saved(document)])
    assert [name for name, source in project.sources.items() if source.in_scope] == ["src/A.sol"]
    assert {each.name: each.creation.hex() for each in project.artifacts}["A"] == theirs["object"]


def test_a_build_info_names_its_release(saved):
    path = saved({"solcVersion": "0.8.0", "input": request({"A.sol": "contract A {}"}), "output": {}})
    assert [each.compiler for each in load_project([path]).artifacts] == ["0.8.0"]


def test_names_stay_below_the_root_and_nothing_is_read_from_disk(saved, tree):
    sources = {
        "/var/app/A.sol": 'import "./B.sol"; import "../../up/C.sol"; contract A is B, C {}',
        "/var/app/B.sol": "contract B {}",
        "/up/C.sol": "contract C {}",
        "../../D.sol": 'import "Beside.sol"; contract D {}',
    }
    tree({"Beside.sol": ""})
    project = load_project([saved(request(sources))])
    assert [each.key for each in project.artifacts] == ["up/C.sol:C", "var/app/A.sol:A", "var/app/B.sol:B"]
    (failure,) = project.failures
    assert failure.reason.startswith('D.sol:1 imports "Beside.sol", which is not among the sources of input')


def test_half_a_character_does_no_harm(saved):
    graph = read_bundle([saved(request({"A.sol": "// \ud83d"}))], LoadOptions())
    assert graph.sources["A.sol"].text == "// ?"


def test_globs_choose_among_the_sources(saved):
    path = saved(request(dict.fromkeys(("A.sol", "B.sol", "@oz/C.sol", "@oz/D.sol", "mocks/E.sol"), "")))
    graph = read_bundle([path], LoadOptions(include=("C.sol", "mocks"), exclude=("B.sol",)))
    assert list(graph.wanted) == ["@oz/C.sol", "A.sol", "mocks/E.sol"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{", "is not valid JSON"),
        ("[" * 100_000, "is not valid JSON"),
        ("[]", "is not solc's standard-JSON input"),
        ('{"name": "a package"}', "sources is missing"),
        ('{"sources": {"A.sol": {"urls": ["A.sol"]}}}', r"sources\.A\.sol\.content is missing"),
        ('{"language": "Yul", "sources": {}}', "only Solidity"),
        ('{"sources": {}}', "holds no Solidity"),
        (json.dumps(request({"A.sol": "", "./A.sol": ""})), "whose names clash"),
        (json.dumps(request({"A.sol": ""}, remappings=3)), "not a remapping"),
    ],
    ids=range(9),
)
def test_a_bad_input_gets_one_message(tree, text, message):
    with pytest.raises(InputError, match=message):
        load_project([tree({"input.json": text}) / "input.json"])


@pytest.mark.slow
def test_a_bug_is_proved_and_named_as_in_the_input(saved):
    path = saved(request({"src/Vault.sol": (VAULT / "Vault.sol").read_text()}))
    status, report = audit_json(path, "--calls", ENOUGH_CALLS, "--jobs", 1, cwd=path.parent)
    assert status == 1
    assert [(each["file"], each["line"], each["evidence"]) for each in report["findings"]] == [
        ("src/Vault.sol", 20, "live")
    ]
