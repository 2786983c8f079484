import os
import posixpath
import random
from pathlib import Path

import pytest

from evmassay.errors import InputError
from evmassay.solidity.files import MAX_FILE_BYTES
from evmassay.solidity.graph import closure, read_graph
from evmassay.solidity.syntax import header
from evmassay.toolchain import solc


def in_scope(*paths):
    return [name for name, source in read_graph(paths).sources.items() if source.in_scope]


def test_dependencies_tests_and_build_output_are_not_in_scope(tree):
    left_out = ["lib/x/B.sol", "node_modules/y/C.sol", "out/D.sol", ".git/E.sol", "test/F.t.sol", "G.s.sol"]
    ours = ["results/.assay-out", "results/H.sol", "kept/proof.json", "kept/I.sol"]
    folder = tree(dict.fromkeys(["foundry.toml", "src/A.sol", "src/lib/L.sol", *left_out, *ours], ""))
    assert in_scope(folder) == ["src/A.sol", "src/lib/L.sol"]
    assert in_scope(folder / "test/F.t.sol", folder / "lib/x") == ["lib/x/B.sol", "test/F.t.sol"]


def test_lib_and_out_are_ordinary_folders_outside_a_project(tree):
    assert in_scope(tree({"lib/A.sol": "", "out/B.sol": ""})) == ["lib/A.sol", "out/B.sol"]


def test_links_are_followed_once_and_never_upward(tree, tmp_path):
    folder = tree({"src/A.sol": "", "../shared/B.sol": "", "../other/C.sol": ""})
    links = {
        "again": "src",
        "src/up": "../..",
        "loop.sol": "loop.sol",
        "shared": "../shared",
        "0.sol": "src/A.sol",
    }
    for name, target in links.items():
        (folder / name).symlink_to(target)
    assert in_scope(folder) == ["shared/B.sol", "src/A.sol"]


@pytest.mark.parametrize(
    ("name", "message"),
    [("absent.sol", "does not exist"), ("notes.txt", "is not a Solidity file"), ("", "holds no Solidity")],
)
def test_a_path_without_solidity_is_refused(tree, name, message):
    with pytest.raises(InputError, match=message):
        read_graph([tree({"notes.txt": "", "A.t.sol": ""}) / name])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "latin-1"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_every_way_of_saving_gives_the_same_text(tree, encoding, newline):
    text = "// café\ncontract A {}\n"
    folder = tree({"A.sol": text.replace("\n", newline).encode(encoding)})
    assert read_graph([folder]).sources["A.sol"].text == text


def test_comments_and_strings_hold_no_directives():
    found = header(
        '// pragma solidity 0.4.11;\n/* import "a.sol";\n*/ pragma solidity /* why */ >=0.5.0\n <0.9.0;\n'
        "import {A as B,\n C} from 'b//c.sol';\n"
        "abstract contract D { string s = \"import 'd.sol'; contract E selfdestruct(\"; }"
    )
    assert [(each.range, each.line) for each in found.pragmas] == [(">=0.5.0 <0.9.0", 3)]
    assert [(each.path, each.line, each.symbols) for each in found.imports] == [
        ("b//c.sol", 5, {"B": "A", "C": "C"})
    ]
    assert (found.kinds, found.selfdestructs) == ({"D": "abstract"}, False)


def test_imports_are_found_in_each_usual_place(tree):
    expected = {
        "../B.sol": "app/B.sol",
        "src/C.sol": "app/src/C.sol",
        "@near/x/D.sol": "app/node_modules/@near/x/D.sol",
        "hoisted/E.sol": "node_modules/hoisted/E.sol",
        "@oz/F.sol": "app/lib/oz/contracts/F.sol",
        "solmate/G.sol": "app/lib/solmate/src/G.sol",
    }
    folder = tree(
        {
            **dict.fromkeys([*expected.values(), "node_modules/@near/x/D.sol"], ""),
            "app/remappings.txt": "@oz/=lib/oz/contracts/\r\nother:@oz/=nowhere/\r\n",
            "app/src/A.sol": "".join(f'import "{path}";' for path in expected),
        }
    )
    graph = read_graph([folder / "app/src/A.sol"])
    assert (graph.root, graph.faults) == (folder, {})
    assert graph.sources["app/src/A.sol"].imports == expected


def test_a_linked_package_keeps_the_name_of_the_link(tree):
    folder = tree({"A.sol": 'import "x/B.sol";', "../store/x/B.sol": "", "node_modules/.keep": ""})
    (folder / "node_modules/x").symlink_to("../../store/x")
    assert list(read_graph([folder]).sources) == ["A.sol", "node_modules/x/B.sol"]


def test_only_solidity_files_are_ever_read(tree):
    imports = {"A.sol": "./notes.txt", "B.sol": "./link.sol", "C.sol": "./pipe.sol"}
    folder = tree({"notes.txt": "private", **{name: f'import "{path}";' for name, path in imports.items()}})
    (folder / "link.sol").symlink_to("notes.txt")
    os.mkfifo(folder / "pipe.sol")
    graph = read_graph([folder])
    assert list(graph.sources) == list(graph.faults) == list(imports)


def test_a_huge_file_is_a_fault_of_that_file_only(tree):
    graph = read_graph([tree({"A.sol": " " * (MAX_FILE_BYTES + 1), "B.sol": ""})])
    assert list(graph.faults) == ["A.sol"]
    assert "A.sol can't be read: it is larger than 8 MB" in graph.faults["A.sol"]


@pytest.mark.parametrize("seed", range(5))
def test_random_import_graphs_are_read_as_they_were_drawn(tree, monkeypatch, seed):
    draw = random.Random(seed)
    names = [f"{folder}{file}.sol" for folder in ("", "a/", "a/b c/", "é/") for file in "XYZ"]
    edges = {name: draw.sample(names, 2) for name in names}

    def written(importer, target):
        relative = posixpath.relpath(target, posixpath.dirname(importer) or ".")
        return draw.choice([target, f"./{relative}", f"./nowhere/../{relative}"])

    texts = {name: "".join(f'import "{written(name, each)}";' for each in edges[name]) for name in names}
    monkeypatch.chdir(tree({**texts, "package.json": "{}"}) / "a")
    sources = read_graph([Path("..")]).sources
    assert {name: list(source.imports.values()) for name, source in sources.items()} == edges
    assert set(read_graph([Path("X.sol")]).sources) == set(closure(sources, "a/X.sol"))


@pytest.mark.parametrize("seed", range(3))
def test_random_remappings_lead_where_the_compiler_takes_them(tree, seed):
    draw = random.Random(seed)
    folders = ["a/", "a/b/", "ab/", "c/", "c/b/"]
    keys = draw.sample([(c, p) for c in ("", "", "a:", "a/b/:", "c/:") for p in (*folders, "@/", "@/b/")], 12)
    remappings = [f"{context}{prefix}={draw.choice(folders)}" for context, prefix in dict.fromkeys(keys)]
    paths = [f"{folder}X.sol" for folder in (*folders, "@/", "@/b/", "./", "./b/", "../c/")]
    texts = {f"{folder}I{n}.sol": f'import "{path}";' for folder in folders for n, path in enumerate(paths)}
    texts |= {f"{folder}X.sol": "" for folder in folders}
    request = {
        "language": "Solidity",
        "sources": {name: {"content": text} for name, text in texts.items()},
        "settings": {
            "remappings": remappings,
            "stopAfter": "parsing",
            "outputSelection": {"*": {"": ["ast"]}},
        },
    }
    trees = solc.compile_standard(solc.NEWEST, request)["sources"]
    meant = {name: node["absolutePath"] for name in texts for node in trees[name]["ast"]["nodes"]}
    expected = {name: target for name, target in meant.items() if target in texts}
    sources = read_graph([tree({**texts, "remappings.txt": "\n".join(remappings)})]).sources
    assert len(expected) > 20
    assert {name: next(iter(sources[name].imports.values())) for name in expected} == expected
