import argparse
import json
import subprocess
import sys

import pytest

from evmassay.cli import doctor
from evmassay.errors import InputError
from evmassay.toolchain.solc import NEWEST


def run(*arguments):
    parser = argparse.ArgumentParser()
    doctor.add_arguments(parser)
    return doctor.run(parser.parse_args(arguments))


def test_an_empty_cache_is_shown_and_left_empty(tmp_path, monkeypatch, capsys):
    for name in ("ASSAY_CACHE", "HOME", "XDG_DATA_HOME", "VIRTUAL_ENV", "PATH"):
        monkeypatch.setenv(name, str(tmp_path))
    assert run() == 0
    lines = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert lines[0] == ["cache", str(tmp_path)]
    assert lines[2:5] == [["solc", "missing"], ["forge", "missing"], ["anvil", "missing"]]
    assert list(tmp_path.iterdir()) == []


def test_install_brings_foundry_and_the_compilers_asked_for(capsys):
    assert run("--install", "--solc", "0.4.26", "--format", "json") == 0
    survey = json.loads(capsys.readouterr().out)
    assert {"0.4.26", NEWEST} <= {each["version"] for each in survey["solc"]}
    assert survey["forge"]["path"].endswith("forge")
    assert survey["anvil"]["version"].startswith("1.")


def test_sources_that_do_not_compile_are_reported(tmp_path, capsys):
    (tmp_path / "A.sol").write_text("pragma solidity 0.4.11; contract A {}")
    (tmp_path / "B.sol").write_text('import "./Absent.sol";')
    assert run(str(tmp_path)) == 2
    output = capsys.readouterr()
    assert "solc   0.4.11" in output.out
    assert 'B.sol:1 imports "./Absent.sol"' in output.err


@pytest.mark.parametrize("version", ["0.4.10", "0.8", "^0.8.0", "newest"])
def test_only_an_exact_release_can_be_asked_for(version):
    with pytest.raises(InputError, match="is not a release"):
        run("--solc", version)


def test_declaring_the_options_loads_no_tools():
    program = "import sys, evmassay.cli.doctor; print({'filelock', 'tree_sitter'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"
