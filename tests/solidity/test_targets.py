"""What is audited by default, and what globs change."""

import os

import pytest

from evmassay.errors import InputError
from evmassay.solidity.globs import matches
from evmassay.solidity.graph import read_graph
from evmassay.solidity.options import LoadOptions
from evmassay.solidity.plan import plan_for

TARGETS = ["src/Hammock.sol", "src/Mockingbird.sol", "src/Test.sol", "src/lib/Math.sol"]
LEFT_OUT = {
    "checks/Helper.sol": "test",
    "src/A.t.sol": "test",
    "src/test/Harness.sol": "test",
    "ops/Deploy.sol": "script",
    "src/mocks/Coin.sol": "mock",
    "src/MockCoin.sol": "mock",
    "src/ERC20Mock.sol": "mock",
    "certora/Spec.sol": "not built",
    "src/old/Draft.sol": "not built",
}
CONFIG = '[profile.default]\ntest = "checks"\nscript = "ops"\nlibs = ["vendor"]\nskip = ["src/old/*"]'


@pytest.fixture
def project(tree):
    foreign = ["vendor/dep/src/D.sol", "node_modules/x/X.sol", "out/O.sol"]
    return tree({**dict.fromkeys([*TARGETS, *LEFT_OUT, *foreign], ""), "foundry.toml": CONFIG})


def audited(*paths, **options):
    return sorted(read_graph(paths, LoadOptions(**options)).wanted)


def test_tests_scripts_mocks_and_dependencies_are_no_targets(project):
    assert audited(project) == TARGETS
    reasons = {
        each.path.relative_to(project).as_posix(): each.reason for each in read_graph([project]).left_out
    }
    assert reasons == LEFT_OUT


def test_what_is_named_is_audited(project):
    named = ["certora", "checks", "src/MockCoin.sol", "src/mocks", "vendor/dep"]
    assert audited(*(project / name for name in named), exclude=("MockCoin.sol",)) == [
        *("certora/Spec.sol", "checks/Helper.sol", "src/MockCoin.sol", "src/mocks/Coin.sol"),
        "vendor/dep/src/D.sol",
    ]


@pytest.mark.parametrize(
    ("glob", "added"),
    [
        ("src/mocks", ["src/mocks/Coin.sol"]),
        ("./vendor/*/src/**", ["vendor/dep/src/D.sol"]),
        ("*Coin.sol", ["src/MockCoin.sol", "src/mocks/Coin.sol"]),
        ("node_modules", ["node_modules/x/X.sol"]),
        ("**/D.sol", []),
    ],
)
def test_an_include_brings_files_back_and_dependencies_only_by_name(project, glob, added):
    assert audited(project, include=(glob,)) == sorted([*TARGETS, *added])


def test_an_exclude_wins_and_starts_at_the_project_whatever_was_named(project):
    options = {"include": ("src/mocks",), "exclude": ("src/lib/", "src/m*/*", "*ock*")}
    assert audited(project / "src", **options) == ["src/Test.sol"]
    with pytest.raises(InputError, match=r"no Solidity to audit once src is excluded"):
        audited(project, exclude=("src",))


def test_excluding_a_project_whose_config_is_broken_is_a_cure(tree):
    folder = tree({"a/foundry.toml": "", "a/src/A.sol": "", "b/foundry.toml": "[", "b/src/B.sol": ""})
    with pytest.raises(InputError, match="not valid TOML"):
        audited(folder)
    assert audited(folder, exclude=("b",)) == ["src/A.sol"]


def test_a_manifest_among_the_sources_starts_no_project(tree):
    files = {"foundry.toml": "[profile.default]\nvia_ir = true", "contracts/package.json": "{}"}
    graph = read_graph([tree({**files, "contracts/A.sol": ""})])
    assert graph.wanted["contracts/A.sol"].compiler.via_ir


def test_a_star_stays_within_a_name_and_many_stars_take_no_time():
    assert [matches("a/b/C.sol", [glob]) for glob in ("a/*.sol", "a/**/*.sol", "a/*", "b/C.sol")] == [
        *(False, True, True, False)
    ]
    assert not matches("a/" * 60 + "C.sol", ["**/a/" * 40 + "D.sol"])


def reasons_in(folder):
    return {os.path.relpath(each.path, folder): each.reason for each in read_graph([folder]).left_out}


@pytest.mark.parametrize("config", [{"foundry.toml": ""}, {}], ids=["foundry", "plain"])
def test_only_our_own_output_is_passed_over(tree, config):
    files = {
        "src/zk/proof.json": '{"protocol": "groth16", "proof": {}}',
        "src/once_an_out_folder/.assay-out": "",
        "src/once_an_out_folder/proofs/A/.assay-out": "",
        "src/once_an_out_folder/proofs/A/proof.json": "damaged",
        "src/copied/proof.json": '{"format": 1, "proof": {"scenario": {}}}',
        "assay-out/.assay-out": "",
    }
    folder = tree({**config, **files, **{name.rpartition("/")[0] + "/A.sol": "" for name in files}})
    assert (audited(folder), reasons_in(folder)) == (["src/once_an_out_folder/A.sol", "src/zk/A.sol"], {})


@pytest.mark.parametrize("place", ["shared", "test/shared", "mocks", ".vendor", "lib/dep"])
def test_what_is_linked_into_the_sources_is_audited_once(tree, place):
    folder = tree({"foundry.toml": "", "src/A.sol": "", f"{place}/Pot.sol": "", "spare/One.sol": ""})
    for name, target in {"core": place, "twin": place, "One.sol": "spare/One.sol", "loop": "."}.items():
        (folder / "src" / name).symlink_to(f"../{target}")
    names = [name.replace("twin", "core") for name in audited(folder)]
    assert (names, reasons_in(folder)) == (["src/A.sol", "src/One.sol", "src/core/Pot.sol"], {})


def test_a_file_is_excluded_by_any_of_its_names(tree):
    folder = tree({"foundry.toml": "", "src/A.sol": "", "shared/Pot.sol": ""})
    (folder / "src/core").symlink_to("../shared")
    assert audited(folder, exclude=("shared",)) == audited(folder, exclude=("src/core",)) == ["src/A.sol"]


def test_whatever_else_is_not_audited_has_a_true_reason(tree, tmp_path):
    files = ["src/Bank.vy", "src/.old/Pot.sol", "src/._A.sol", "shared/Used.sol", "shared/Spare.sol", ".env"]
    folder = tree(
        {**dict.fromkeys(files, ""), "foundry.toml": "", "src/A.sol": 'import "../shared/Used.sol";'}
    )
    tree({"Secret.vy": ""}, tmp_path / "private")
    for name, target in {"gone": "../nothing", "Env.sol": "../.env", "far": tmp_path / "private"}.items():
        (folder / "src" / name).symlink_to(target)
    assert reasons_in(folder) == {
        "src/Bank.vy": "language",
        "src/.old/Pot.sol": "hidden",
        "shared/Used.sol": "imported",
        "shared/Spare.sol": "not built",
        **dict.fromkeys(("src/gone", "src/Env.sol", "src/far"), "link"),
    }


def test_a_folder_of_vyper_alone_says_so(tree):
    with pytest.raises(InputError, match=r"Bank\.vy is Vyper, and only Solidity can be audited"):
        audited(tree({"Bank.vy": ""}))


@pytest.mark.parametrize("named", [["forge"], ["."], ["contracts", "forge"]], ids=str)
def test_sources_above_a_project_are_audited_with_its_settings(tree, named):
    config = """[profile.default]\nsrc = "../contracts"\ntest = "../checks"\nremappings = ["k/=lib/kit/"]
        additional_compiler_profiles = [{ name = "ir", via_ir = true }]
        compilation_restrictions = [{ paths = "../contracts/Pot.sol", via_ir = true }]"""
    files = dict.fromkeys(("contracts/mocks/Coin.sol", "checks/Helper.sol", "forge/lib/kit/K.sol"), "")
    folder = tree({**files, "forge/foundry.toml": config, "contracts/Pot.sol": 'import "k/K.sol";'})
    graph = read_graph([folder / name for name in named])
    assert (list(graph.wanted), graph.faults) == (["contracts/Pot.sol"], {})
    assert plan_for(graph, "contracts/Pot.sol").preference.via_ir
