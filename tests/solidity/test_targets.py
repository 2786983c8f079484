"""What is audited by default, and what globs change."""

import pytest

from evmassay.errors import InputError
from evmassay.solidity.globs import matches
from evmassay.solidity.graph import read_graph
from evmassay.solidity.options import LoadOptions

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
