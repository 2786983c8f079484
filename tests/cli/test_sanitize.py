import json

import pytest
from command import tree, write

from evmassay.cli import main

PROJECT = {
    "acme/AcmeToken.sol": """pragma solidity ^0.8.20;
import {ERC20} from "@openzeppelin/contracts/token/ERC20/ERC20.sol";
// BUG: anyone mints
contract AcmeToken is ERC20("Acme Token", "ACME") {
    function acmeMint(uint a) external { _mint(msg.sender, a); }
}
""",
    "package.json": '{"dependencies": {"@openzeppelin/contracts": "5.1.0"}}\r\n',
    ".env": "KEY=1",
}


@pytest.fixture
def project(tmp_path, monkeypatch):
    write(tmp_path / "in", PROJECT)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_anon_replaces_an_earlier_copy_and_keeps_its_map_outside(project, capsys):
    assert main(["sanitize", "in", "--level", "raw", "--out", "out"]) == 0
    assert tree(project / "out") == {name: text.encode() for name, text in PROJECT.items() if name != ".env"}
    capsys.readouterr()
    assert main(["sanitize", "in", "--level", "anon", "--out", "out", "--format", "json"]) == 0
    manifest, token = json.loads(capsys.readouterr().out)["files"]
    assert (manifest["passed_through"], token["check"]["depth"]) == (True, "behaviour")
    assert (
        "acme" not in f"{tree(project / 'out')} {[each.name for each in (project / 'out').iterdir()]}".lower()
    )

    write(project, {"findings.txt": f"{token['path']}:4"})
    assert main(["sanitize", "findings.txt", "--restore", "out.map.json"]) == 0
    assert capsys.readouterr().out == "acme/AcmeToken.sol:4"


def test_one_file_is_printed(project, capsys):
    assert main(["sanitize", "in/acme/AcmeToken.sol", "--no-compile"]) == 0
    assert capsys.readouterr().out == PROJECT["acme/AcmeToken.sol"].replace("// BUG: anyone mints", "")


def test_the_originals_are_never_overwritten(project, capsys):
    before = tree(project)
    assert main(["sanitize", "in/acme", "--out", "in/acme", "--no-compile"]) == 2
    assert "is in the way" in capsys.readouterr().err
    assert tree(project) == before


def test_a_refusal_writes_nothing(project, capsys):
    write(project / "in", {"Broken.sol": "pragma solidity ^0.8.0;\ncontract A { function f( { }"})
    assert main(["sanitize", "in", "--out", "out"]) == 2
    assert "Broken.sol:2 is not valid Solidity" in capsys.readouterr().err
    assert not (project / "out").exists()
