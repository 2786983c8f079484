"""Limits, and what an audited project can't make us read or run."""

import pytest
from command import ENOUGH_CALLS, VAULT, audit_json

from evmassay.errors import InputError
from evmassay.solidity import files
from evmassay.solidity.graph import read_graph
from evmassay.solidity.load import LoadOptions, load_project
from evmassay.solidity.outline import lineage, outline
from evmassay.solidity.project import Artifact, Project
from evmassay.solidity.syntax import MAX_NESTING
from evmassay.toolchain.solc import NEWEST

SECRET = "contract Secret {}"


@pytest.fixture
def secret(tree, tmp_path):
    return tree({"Secret.sol": SECRET}, tmp_path / "private")


def is_read(graph):
    return SECRET in [source.text for source in graph.sources.values()]


@pytest.mark.parametrize(
    ("path", "config"),
    [
        ("../../private/Secret.sol", ""),
        ("src/../../private/Secret.sol", ""),
        ("{secret}/Secret.sol", ""),
        ("x/Secret.sol", 'remappings = ["x/={secret}/"]'),
        ("x/Secret.sol", 'remappings = ["x/=../private/"]'),
        ("private/Secret.sol", 'libs = [".."]'),
        ("Secret.sol", 'include_paths = ["../private"]\nallow_paths = ["../private"]'),
        ("./link/Secret.sol", ""),
        ("./Link.sol", ""),
        ("up/private/Secret.sol", ""),
        ("dep/inner/Secret.sol", ""),
    ],
)
def test_an_import_cannot_leave_the_project(tree, secret, path, config):
    texts = {
        "src/A.sol": f'import "{path}";',
        "foundry.toml": f"[profile.default]\n{config}",
        "lib/dep/x": "",
    }
    folder = tree({name: text.format(secret=secret) for name, text in texts.items()})
    links = {"src/link": secret, "src/Link.sol": secret / "Secret.sol", "lib/up": secret.parent}
    for name, target in {**links, "lib/dep/inner": secret}.items():
        (folder / name).symlink_to(target)
    for named in (folder, folder / "src/A.sol"):
        graph = read_graph([named])
        assert not is_read(graph)
        assert "outside the project" in graph.faults["src/A.sol"]


def test_nor_can_it_leave_a_plain_folder(tree, secret):
    graph = read_graph([tree({"A.sol": 'import "../private/Secret.sol";'})])
    assert (is_read(graph), list(graph.faults)) == (False, ["A.sol"])


def test_a_stray_manifest_in_the_home_folder_opens_nothing(tree, secret, tmp_path, monkeypatch):
    monkeypatch.setenv("ASSAY_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("HOME", str(tmp_path))
    folder = tree({"A.sol": 'import "../private/Secret.sol";', "../package.json": "{}", "../.git/HEAD": ""})
    assert not is_read(read_graph([folder / "A.sol"]))


def test_libraries_beyond_the_project_are_not_even_listed(tree, secret):
    folder = tree({"src/A.sol": "", "foundry.toml": '[profile.default]\nlibs = [".."]'})
    assert read_graph([folder]).wanted["src/A.sol"].remappings == ()


@pytest.mark.parametrize(
    ("src", "edge"), [("../private", "repository"), ("../private", "home"), ("..", None), ("/", None)]
)
def test_a_source_folder_cannot_lead_far_outside(tree, secret, tmp_path, monkeypatch, src, edge):
    folder = tree({"foundry.toml": f'[profile.default]\nsrc = "{src}"'})
    if edge == "repository":
        tree({".git/HEAD": ""})
    elif edge == "home":
        monkeypatch.setenv("ASSAY_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("HOME", str(tmp_path))
    with pytest.raises(InputError, match="too far outside the project"):
        read_graph([folder])
    assert not edge or is_read(read_graph([folder, secret]))


def test_the_user_can_let_it_out(tree, secret):
    folder = tree({"src/A.sol": 'import "x/Secret.sol";', "remappings.txt": "x/=../private/"})
    assert not is_read(read_graph([folder]))
    assert is_read(read_graph([folder], LoadOptions(remappings=(f"x/={secret}/",))))
    assert not read_graph([folder, secret]).faults


@pytest.mark.parametrize("marker", [".git/HEAD", "package.json"])
def test_the_repository_around_a_project_is_within_reach(tree, secret, marker):
    folder = tree({"src/A.sol": 'import "../../private/Secret.sol";', "foundry.toml": "", f"../{marker}": ""})
    assert is_read(read_graph([folder]))


def test_a_config_that_links_to_another_kind_of_file_is_not_quoted(tree):
    folder = tree({"A.sol": "", ".env": "hunter2"})
    (folder / "remappings.txt").symlink_to(".env")
    with pytest.raises(InputError, match=r"remappings\.txt can't be read: it is not a \.txt file"):
        read_graph([folder])


def test_too_many_files_are_refused_be_they_targets_or_imports(tree, monkeypatch):
    monkeypatch.setattr(files, "MAX_FILES", 5)
    folder = tree({f"A{n}.sol": f'import "./A{(n + 1) % 6}.sol";' for n in range(6)})
    for named in (folder, folder / "A0.sol"):
        with pytest.raises(InputError, match=r"more than 5 (Solidity )?files"):
            read_graph([named])
    (folder / "A5.sol").unlink()
    assert len(read_graph([folder]).sources) == 5


def test_too_much_text_is_refused(tree, monkeypatch):
    monkeypatch.setattr(files, "MAX_TOTAL_BYTES", 2**20)
    with pytest.raises(InputError, match="more than 1 MB"):
        read_graph([tree(dict.fromkeys(("A.sol", "B.sol"), " " * 600_000))])


def test_folders_may_nest_up_to_the_limit(tree):
    assert read_graph([tree({"a/" * files.MAX_DEPTH + "A.sol": ""})]).sources
    with pytest.raises(InputError, match="nests folders more than 64 deep"):
        read_graph([tree({"a/" * (files.MAX_DEPTH + 1) + "A.sol": ""})])


def test_brackets_may_nest_up_to_the_limit(tree):
    def nested(depth):
        return f"contract A {{\n uint constant X = {'(' * (depth - 1)}7{')' * (depth - 1)}; }} // {'(' * 999}"

    graph = read_graph([tree({"A.sol": nested(MAX_NESTING), "B.sol": nested(MAX_NESTING + 1)})])
    assert 7 in outline(graph.sources["A.sol"])[0].numbers
    assert graph.faults == {
        "B.sol": "B.sol:2 nests brackets more than 200 deep. Split the expression or the function."
    }


def test_a_long_line_of_heirs_is_followed(tree):
    heirs = "".join(f"contract A{n + 1} is A{n} {{}}\n" for n in range(1_500))
    graph = read_graph([tree({"A.sol": f"contract A0 {{}}\n{heirs}"})])
    last = Artifact("A1500", "A.sol", "contract", (), b"", (), b"", "", {}, NEWEST, "osaka")
    assert len(lineage(Project(graph.root, graph.sources, (), ()), last)) == 1_501


@pytest.mark.slow
def test_nothing_that_a_project_names_is_run_or_heeded(tree, tmp_path):
    mark = tmp_path / "ran"
    script = f"#!/bin/sh\ntouch {mark}\n"
    folder = tree(
        {
            "src/Vault.sol": (VAULT / "Vault.sol").read_text(),
            "foundry.toml": f'[profile.default]\nffi = true\nsolc = "{tmp_path}/project/solc"',
            "solc": script,
            ".env": f"FOUNDRY_SOLC={tmp_path}/project/solc\nASSAY_CACHE={mark}\nFOUNDRY_PROFILE=absent",
            "wake.toml": "[testing\nnot even TOML",
            "hardhat.config.js": f"require('fs').writeFileSync('{mark}', '')",
            "json.py": f"open('{mark}', 'w')",
        }
    )
    (folder / "solc").chmod(0o755)
    assert load_project([folder]).artifacts[0].compiler == NEWEST
    # Python itself would import from the working folder under -m; the installed command does not.
    status, report = audit_json(".", "--calls", ENOUGH_CALLS, "--jobs", 1, cwd=folder, PYTHONSAFEPATH=1)
    assert (status, [each["evidence"] for each in report["findings"]]) == (1, ["live"])
    assert not mark.exists()
