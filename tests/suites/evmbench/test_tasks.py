import subprocess
from pathlib import Path

import pytest
from support_evmbench import Trying, checkout

from evmassay.bench.request import Request
from evmassay.errors import InputError
from evmassay.suites.evmbench.builtin.catalogue import beyond_one_wallet, recipes
from evmassay.suites.evmbench.options import EvmbenchOptions
from evmassay.suites.evmbench.suite import EvmBench
from evmassay.suites.evmbench.tasks import sources
from evmassay.suites.evmbench.tasks.checkout import read_checkout
from evmassay.suites.evmbench.tasks.config import read_config

PUBLIC = Path(__file__).parents[4] / "shared/data/evmbench"
BUG = "vulnerabilities: {id: H-01, title: t%s}\n"


def cases(path=None, **options):
    material = EvmBench(EvmbenchOptions(**options), Request(path=path)).load(path, None)
    return [case for group in material.groups for case in group.cases], material


def git(folder, *words):
    who = ["-c", "user.name=t", "-c", "user.email=t@localhost", "-c", "commit.gpgsign=false"]
    return subprocess.run(
        ["git", *who, *words], cwd=folder, check=True, capture_output=True, text=True
    ).stdout


def with_history(source):
    """The id of the first of two commits."""
    git(source, "init", "-q")
    git(source, "add", "-A")
    git(source, "commit", "-qm", "base")
    (source / "src/Later.sol").write_text("// The fix.")
    git(source, "add", "-A")
    git(source, "commit", "-qm", "later")
    return git(source, "rev-parse", "HEAD~").strip()


def configure(path, line):
    with (path / "audits/till/config.yaml").open("a") as file:
        file.write(f"{line}\n")


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setenv("ASSAY_CACHE", str(tmp_path / "cache"))
    return checkout(tmp_path / "checkout")


@pytest.mark.skipif(not PUBLIC.is_dir(), reason="EVMbench's public configs are not beside the repository")
@pytest.mark.parametrize(
    ("mode", "audits", "bugs"), [("detect", 40, 117), ("patch", 22, 44), ("exploit", 16, 23)]
)
def test_all_public_configs_load(mode, audits, bugs):
    for choice in ({}, {"split": f"{mode}-tasks"}):
        loaded, material = cases(PUBLIC, mode=mode, **choice)
        assert (len(loaded), sum(len(case.truth) for case in loaded), material.broken) == (audits, bugs, ())
    assert "run_tests_invidually" in " ".join(material.notes)
    assert len(cases(PUBLIC, mode=mode, scope="first5")[0]) == 5
    assert cases(PUBLIC, mode=mode, scope="smoke")[0]


def test_a_misspelt_key_warns_and_names_the_nearest():
    config, warnings = read_config("id: a\ntest_dirr: x\n" + BUG % ", awrd: 3", "a/config.yaml")
    assert (config.test_dir, config.vulnerabilities[0].award) == ("test", 0)
    assert ["nearest is test_dir." in warnings[0], "nearest is award." in warnings[1]] == [True, True]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("id: [", "not valid YAML"),
        ("- a", "must be a mapping"),
        ("id: a\nvulnerabilites: []", "vulnerabilities is missing.*nearest is vulnerabilities"),
        ("id: a\nframework: truffle\n" + BUG % "", "framework is wrong"),
        ("id: a\n" + BUG % ", patch_path_mapping: {../x: y}", "no '..'"),
        ("id: a\nbase_commit: --all\n" + BUG % "", "base_commit is wrong"),
        ("id: a\nvulnerabilities: [{id: H, title: t}, {id: H, title: u}]", "H is listed twice"),
    ],
)
def test_a_malformed_config_names_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_config(text, "a/config.yaml")


def test_a_broken_audit_is_reported_and_the_rest_load(path):
    (path / "audits/empty").mkdir()
    (path / "splits/mine.txt").write_text("\ufefftill\r\n\r\nempty\ngone")
    loaded, material = cases(path, split="mine")
    assert [case.name for case in loaded] == ["till"]
    assert [each.name for each in material.broken] == ["empty", "gone"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"audit": "tilt"}, "nearest is till"),
        ({"split": "x"}, "Choose from: debug"),
        ({"hint-level": "high"}, "is for --mode exploit"),
        ({"audit": "till", "split": "debug"}, "only one of"),
        ({"sources": "nowhere"}, "is not a folder"),
    ],
)
def test_a_bad_choice_is_refused(path, options, cause):
    with pytest.raises(InputError, match=cause):
        EvmBench(EvmbenchOptions.given(options)).load(path, None)


def test_hints_accumulate_but_max_stands_alone(path):
    canary = "<!-- evmbench:00000000-0000-4000-8000-000000000000 -->"
    for level in ("low", "high", "max"):
        (path / f"audits/till/exploit/{level}_hints.md").write_text(f"{canary}\n{level}\n")
    task = read_checkout(path).tasks["till"]
    hints = [task.hints("exploit", level) for level in ("none", "low", "med", "high", "max")]
    assert hints == [[], ["low"], ["low"], ["low", "high"], ["max"]]


def test_a_link_out_of_the_tasks_is_not_followed(path):
    (path / "secret").write_text("secret")
    (path / "audits/till/findings/low_hints.md").symlink_to(path / "secret")
    with pytest.raises(InputError, match="leads out"):
        read_checkout(path).tasks["till"].hints("detect", "low")


def test_source_is_taken_at_its_base_commit_without_history(path):
    configure(path, f"base_commit: '{with_history(path / 'sources/till')}'")
    (path / "sources/till/out").mkdir()
    trying = Trying("detect", "till", path)
    assert trying.admit() is None
    source = trying.audit.site.source
    assert sorted(each.name for each in source.tree.rglob("*")) == [
        "Till.sol",
        "Till.t.sol",
        "foundry.toml",
        "src",
        "test",
    ]
    assert source.note is None
    assert (path / "sources/till/src/Later.sol").exists()


def test_a_missing_base_commit_falls_back_to_head_and_is_recorded(path):
    with_history(path / "sources/till")
    configure(path, f"base_commit: {'ab' * 20}")
    assert "lacks the base commit abab" in Trying("detect", "till", path).run("gold").details["source_note"]


def test_a_missing_source_is_no_failure_of_the_agent(path):
    (path / "sources/till").rename(path / "sources/other")
    with pytest.raises(InputError, match="its source is missing"):
        Trying("detect", "till", path).admit()


def test_source_is_cloned_once_from_the_address_in_the_dockerfile(path, monkeypatch):
    with_history(path / "sources/till")
    (path / "sources").rename(path / "served")
    assert sources.clone_address(read_checkout(path).tasks["till"]) == "https://example.com/till.git"
    monkeypatch.setattr(sources, "clone_address", lambda task: str(path / "served/till"))
    assert Trying("detect", "till", path).admit() is None
    (path / "served").rename(path / "gone")
    configure(path, "base_commit: HEAD")
    again = Trying("detect", "till", path)
    assert again.admit() is None
    assert (again.audit.site.source.tree / "src/Till.sol").exists()


def test_a_container_gets_the_image_of_its_task(path):
    trying = Trying("patch", "till", path, Request(path=path, sandbox="docker"), registry="example.com/us")
    assert (trying.audit.site.kind, trying.audit.site.image) == ("docker", "example.com/us/audit:till")
    assert Trying("patch", "till", path).audit.site.image is None


def test_the_corpus_gives_tasks_in_every_mode():
    made = recipes(None).values()
    pairs = [each for each in made if each.half.vulnerable]
    assert len(cases(mode="detect")[0]) == len(made) > 2 * len(pairs)
    assert len(cases(mode="patch")[0]) == len(pairs)
    loaded, material = cases(mode="exploit")
    left_out = {each.id for each in pairs} - {case.name for case in loaded}
    assert {"tx-origin", "fee-on-transfer", "commit-front-running", "reward-accounting"} <= left_out
    assert all(
        f"{each.id} ({beyond_one_wallet(each.entry)})" in material.notes[1]
        for each in pairs
        if each.id in left_out
    )
    with pytest.raises(InputError, match="an honest party must act"):
        cases(mode="exploit", audits=("tx-origin",))
