import hashlib
import json
import subprocess
import sys

import pytest
from command import assay, tree, write
from support_runner import NULL_NAMES, UNFIXED_PAIR, in_process, lines, tiny_corpus

from evmassay.base.cache import cache_dir
from evmassay.bench.corpus.load import load_corpus
from evmassay.bench.run.saved import read_verdicts
from evmassay.cli import main

PLAN = 'format = 1\nsplit = ["leaky"]\narms = ["patterns", "silent"]\nmetric = "mcc"\n[rule]\nmargin = 0.0\n'


@pytest.fixture
def bench(tmp_path, monkeypatch, capsys):
    """`assay bench` in this process, in a folder with a tiny corpus. Gives the status and both outputs."""
    tiny_corpus(tmp_path / "mine")
    return in_process(tmp_path, monkeypatch, capsys)


def test_help_loads_neither_inspect_nor_scipy(tmp_path):
    result = assay("bench", "run", "--help", cwd=tmp_path, PYTHONPROFILEIMPORTTIME=1)
    loaded = {line.rpartition("|")[2].strip().partition(".")[0] for line in result.stderr.splitlines()}
    assert "--preregister" in result.stdout and "argparse" in loaded
    assert not loaded & {"inspect_ai", "scipy", "matplotlib", "wake"}


@pytest.mark.slow
def test_a_run_on_the_users_pairs_stays_within_its_folder_and_the_cache(tmp_path):
    work, home = tiny_corpus(tmp_path / "work/mine", UNFIXED_PAIR).parent, tmp_path / "home"
    write(work, {"mine/torn/A.sol": ""})
    home.mkdir()
    before = tree(work)
    result = assay(
        *["bench", "run", "pairs", "mine", "--agent", "patterns", "--out", "run", "--format", "json"],
        cwd=work,
        HOME=home,
        MPLCONFIGDIR=cache_dir() / "matplotlib",
        XDG_DATA_HOME=home / "data",
        XDG_CACHE_HOME=home / "cache",
        ASSAY_CACHE=cache_dir(),
    )
    assert result.returncode == 0, result.stderr
    assert "patterns 3/3" in result.stderr
    assert json.loads(result.stdout) == json.loads((work / "run/report/scores.json").read_text())
    assert {name: data for name, data in tree(work).items() if not name.startswith("run/")} == before
    assert not tree(home)

    verdicts = read_verdicts(work / "run")
    assert [arm.name for arm in verdicts.arms] == ["patterns", *NULL_NAMES]
    assert verdicts.about["corpus"] == load_corpus(work / "mine").digest
    assert [(row.case, row.flagged, row.on_function) for row in verdicts.rows if row.arm == "patterns"] == [
        ("leaky/fixed", False, None),
        ("leaky/vulnerable", True, True),
        ("sound/safe", False, None),
    ]
    broken = [note for note in verdicts.notes if note.startswith("Broken: ")]
    assert "torn: label.toml is missing" in broken[0] and "attack still proves theft" in broken[1]


def test_validation_names_the_pair_whose_fix_does_not_work(bench, tmp_path):
    write(tmp_path / "mine", UNFIXED_PAIR)
    status, out, _ = bench("validate pairs mine --format json")
    validation = json.loads(out)
    assert (status, validation["admitted"]) == (1, ["leaky", "sound"])
    assert [broken["name"] for broken in validation["broken"]] == ["unfixed"]
    scores = {agent["name"]: agent["mcc"] for agent in validation["agents"]}
    assert scores == {"gold": 1, **dict.fromkeys(NULL_NAMES, 0)}


def test_halves_whose_file_names_differ_are_refused(bench, tmp_path):
    write(tmp_path / "mine", {"leaky/fixed/Patch.sol": "pragma solidity ^0.8.0;\n"})
    status, _, err = bench("run pairs mine --agent patterns --only leaky")
    assert status == 2 and "leaky: its halves have different file names" in err


def test_list_and_plan_write_nothing(bench, tmp_path):
    before = tree(tmp_path)
    [suite] = json.loads(bench("list pairs mine --format json")[1])["suites"]
    assert [group["name"] for group in suite["groups"]] == ["leaky", "sound"]
    plan = json.loads(bench("plan pairs mine --agent search --repeats 3 --limit 1 --format json")[1])
    assert (plan["groups"], plan["to_admit"], plan["agents"][0]["to_run"]) == (["leaky"], 1, 6)
    assert tree(tmp_path) == before


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("run pears --agent search", "There is no suite 'pears'"),
        ("run pairs", "Name an agent to run"),
        ("run pairs --agent serch", "has no agent 'serch'"),
        ("run pairs nowhere --agent search", "nowhere does not exist"),
        ("run pairs --agent search --limit 0", "--limit must be"),
        ("run pairs --agent search --budget nan", "--budget must be"),
        ("run pairs --agent search --jobs 0", "--jobs must be"),
        ("run pairs --agent search --confidence 2", "--confidence must be a number above 0.5 and below 1"),
        ("run pairs --agent slither", "pipx install"),
        ("run pairs --agent search --out plan.toml", "is a file"),
        ("run pairs mine --agent search --preregister plan.toml", "Add --agent patterns"),
        ("run pairs mine --only sound --preregister plan.toml", "registers leaky, which --only"),
        ("run pairs --preregister plan.toml", "which the corpus lacks"),
        ("run pairs mine --preregister plan.toml --retry-unchecked", "gives no second tries"),
        ("run pairs mine --agent search --out mine/run", "lies inside the corpus"),
        ("report mine", "holds no run"),
        ("rescore nowhere", "holds no run"),
    ],
)
def test_bad_input_is_one_message_and_leaves_nothing(bench, tmp_path, monkeypatch, command, cause):
    monkeypatch.setenv("ASSAY_SLITHER", str(tmp_path / "absent"))
    write(tmp_path, {"plan.toml": PLAN})
    before = tree(tmp_path)
    status, out, err = bench(command)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
    assert tree(tmp_path) == before


@pytest.mark.slow
def test_a_preregistration_is_recorded_decides_and_cannot_be_bent(bench, tmp_path):
    write(tmp_path, {"plan.toml": PLAN, "other.toml": PLAN.replace("0.0", "0.1")})
    status, out, _ = bench("run pairs mine --preregister plan.toml --out run --format json")
    assert status == 0 and json.loads(out)["decision"]
    verdicts = read_verdicts(tmp_path / "run")
    assert verdicts.about["preregistration"] == hashlib.sha256(PLAN.encode()).hexdigest()
    assert {row.group for row in verdicts.rows} == {"leaky"}
    for change in ("--preregister other.toml", "--preregister plan.toml --repeats 2", "--agent patterns"):
        status, _, err = bench(f"run pairs mine --out run {change}")
        assert status == 2 and "pre-registered" in err

    (tmp_path / "plan.toml").unlink()
    assert bench("report run --format json")[1] == out
    assert json.loads(bench("rescore run --format json")[1])["decision"]
    assert not json.loads(bench("rescore run --severity low --format json")[1])["decision"]


@pytest.mark.slow
def test_search_keeps_a_proof_that_runs_again_on_a_fresh_copy(bench, tmp_path):
    assert bench("run pairs mine --agent search --calls 6000 --only leaky --variant 3 --out run")[0] == 0
    rows = [row for row in read_verdicts(tmp_path / "run").rows if row.arm == "search"]
    assert [(row.variant, row.flagged, row.proved) for row in rows] == [(3, False, False), (3, True, True)]
    [answer] = [line for line in lines(tmp_path / "run/answers.jsonl") if "live" in str(line["findings"])]
    [finding] = answer["findings"]
    assert finding["contract"] != "Jar"
    assert main(["prove", f"run/proofs/search/{answer['case']}-0/{finding['proof']}"]) == 1


@pytest.mark.slow
def test_the_suite_is_a_task_for_plain_inspect(tmp_path):
    from inspect_ai.log import read_eval_log

    tiny_corpus(tmp_path / "mine", UNFIXED_PAIR)
    command = "-m inspect_ai eval evmassay/pairs -T agent=patterns -T path=mine --epochs 2 --display none"
    subprocess.run([sys.executable, *command.split()], cwd=tmp_path, check=True, timeout=600)
    [log] = map(read_eval_log, (tmp_path / "logs").glob("*.eval"))
    assert (log.status, len(log.samples), log.results.scores[0].metrics["mcc"].value) == ("success", 6, 1)
    assert [broken["name"] for broken in log.eval.metadata["broken"]] == ["unfixed"]


@pytest.mark.slow
def test_the_core_of_the_built_in_corpus_is_valid(bench):
    status, out, _ = bench("validate pairs --only core")
    assert status == 0, out


def test_a_forest_of_one_branch_is_listed_in_the_singular(bench):
    out = " ".join(bench("list")[1].split())
    assert "1 isolated branch," in out and " 1 isolated branches" not in out
