import json
from pathlib import Path

import pytest
from command import write
from pytest import approx

from evmassay.cli import main

JUDGED = Path(__file__).parents[3] / "shared/data/judged"
published = pytest.mark.skipif(not JUDGED.exists(), reason="../shared/data/judged is absent")
BRIDGES, OTHERS = "results_real__claude-opus-4-8", "results_defi_lending__claude-opus-4-8"


def contract(tp, missed, others):
    return {"metrics": {"tp": tp, "missed": missed, "false_positives": others}}


RESULTS = {"x": contract(1, ["a", "b"], ["p", "q"]), "y": contract(0, ["a", "c"], ["r"])}
TWICE = [{"gt": "a", "matched_finding": "0. p"}, {"gt": "b", "matched_finding": "p"}]
RESCORED = {
    "x": {"tp": 3, "fp": 1, "promoted": TWICE, "still_missed": []},
    "y": {"tp": 0, "fp": 1, "promoted": [], "still_missed": ["a", "c"]},
}
GOLD = [
    {"contract": case, "gt": label, "gold": gold}
    for case, label, gold in (("x", "a", True), ("x", "b", False), ("y", "a", True), ("y", "c", True))
]
FILES = {
    "r.json": {"real": {"method": "agentic", "per_contract": RESULTS}},
    "r__rescored.json": {"judge_model": "small", "per_contract": RESCORED},
    "gold.json": {"source_results": "r.json", "labels": GOLD},
}


@pytest.fixture
def judge(tmp_path, monkeypatch, capsys):
    """Gives the JSON or, for a refusal, the message."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("signal.signal", lambda *arguments: None)

    def run(*arguments, files=None):
        write(tmp_path, {name: json.dumps(each) for name, each in (FILES | (files or {})).items()})
        status = main(["judge", *map(str, arguments), "--format", "json"])
        out, error = capsys.readouterr()
        assert status == (0 if out else 2)
        return json.loads(out) if out else error

    return run


def counts(score):
    return tuple(score[name] for name in ("tp", "fp", "fn", "tn") if name in score)


@published
def test_the_published_scores_are_reproduced(judge):
    sets = {each["name"]: each for each in judge(JUDGED)["sets"]}
    bridges, others, pooled = (sets[name]["scores"] for name in (BRIDGES, OTHERS, "pooled"))
    three = [bridges[f"original_{name}"] for name in ("string", "semantic", "corrected")]
    assert list(map(counts, three)) == [(3, 80, 38), (23, 60, 18), (32, 51, 9)]
    assert [round(100 * each["f1"]["value"], 1) for each in three] == [4.8, 37.1, 51.6]
    assert (three[2]["f1"]["low"], three[2]["f1"]["high"]) == approx((0.396694, 0.637931), abs=0.01)
    assert sets[BRIDGES]["borderline_flipped"]["original_corrected"]["f1"]["value"] == 0.5
    assert (counts(others["original_string"]), counts(others["original_semantic"])) == (
        (1, 34, 15),
        (8, 29, 8),
    )
    assert [round(100 * pooled["original_semantic"][name]["value"], 1) for name in ("f1", "recall")] == [
        35,
        54.4,
    ]
    assert counts(pooled["semantic"]) == (29, 89, 28)
    assert [sets[name]["sample"] for name in (BRIDGES, OTHERS)] == ["in-sample", "held out"]


@published
def test_the_validated_judge_is_told_from_the_one_that_scored(judge, capsys):
    found = judge(JUDGED)
    scored, [reported] = found["scored"], found["repeated"]
    assert (counts(scored), round(scored["kappa"], 3)) == ((19, 1, 10, 8), 0.405)
    assert (counts(reported["majority"]), round(reported["majority"]["kappa"], 3)) == ((24, 2, 5, 7), 0.543)
    assert [round(each, 3) for each in reported["majority"]["precision"].values()] == [0.923, 0.759, 0.979]
    assert reported["unanimous"]["value"] == approx(37 / 38)
    main(["judge", str(JUDGED)])
    text = capsys.readouterr().out
    for words in ("4.8%", "37.1%", "51.6%", "35.0%", "54.4%", "0.923 [0.759, 0.979]", "κ 0.543", "κ 0.405"):
        assert words in text
    assert "did not decide as the scored one did" in text


@pytest.mark.parametrize(
    "given", [".", "gold.json", "r__rescored.json --gold gold.json", "r.json gold.json ."]
)
def test_the_originals_formula_stands_beside_one_finding_to_one_label(judge, given):
    found = judge(*given.split())
    [only] = found["sets"]
    assert {name: counts(score) for name, score in only["scores"].items()} == {
        "original_string": (1, 3, 4),
        "original_semantic": (3, 2, 2),
        "semantic": (2, 2, 3),
        "original_corrected": (4, 0, 1),
        "corrected": (3, 1, 2),
    }
    assert (counts(found["scored"]), found["scored"]["kappa"]) == ((1, 1, 2, 0), -0.5)
    assert len(found["disagreements"]) == 3


def test_a_report_on_other_runs_corrects_no_score(judge):
    majority = {"tp": 24, "fp": 2, "fn": 5, "tn": 7}
    report = {"judge_model": "small", "K": 3, "majority": majority, "stability_unanimous": 37}
    found = judge("r.json", "report.json", files={"report.json": report})
    assert list(found["repeated"][0]["majority"]["precision"].values()) == approx(
        [0.9231, 0.7586, 0.9786], abs=1e-4
    )
    assert found["scored"] is None
    assert "corrected" not in found["sets"][0]["scores"]


def test_gold_for_one_agent_is_held_out_for_another_on_the_same_contracts(judge):
    other = {"real": {"per_contract": RESULTS | {"y": contract(0, ["a", "c"], ["s"])}}}
    rescored = {"judge_model": "small", "per_contract": {"y": RESCORED["y"]}}
    found = judge(".", files={"s.json": other, "s__rescored.json": rescored})
    assert {each["name"]: each["sample"] for each in found["sets"]} == {"r": "in-sample", "s": "held out"}


def test_the_template_hides_the_verdicts_overwrites_nothing_and_lapses_with_the_findings(judge, tmp_path):
    judge("r.json", "--template", "new.json")
    written = json.loads((tmp_path / "new.json").read_text())
    assert [(each["gold"], each["matches"]) for each in written["labels"]] == [(None, [])] * 4
    assert "a new file" in judge("r.json", "--template", "new.json")
    next(each for each in written["labels"] if each["case"] == "y")["gold"] = True
    (tmp_path / "new.json").write_bytes(
        b"\xef\xbb\xbf" + json.dumps(written, indent=1).replace("\n", "\r\n").encode()
    )
    assert judge("r.json", "--gold", "new.json")["sets"][0]["sample"] == "partly in-sample"
    changed = {"r.json": {"real": {"per_contract": RESULTS | {"y": contract(0, ["a", "c"], ["other"])}}}}
    assert "No gold label is of a decision" in judge("r.json", "--gold", "new.json", files=changed)


@pytest.mark.parametrize(
    ("arguments", "files", "message"),
    [
        ("nowhere.json", {}, "does not exist"),
        ("odd.json", {"odd.json": {"a": 1}}, "is not a run"),
        (".", {"gold.json": {"labels": [GOLD[0] | {"gold": "maybe"}]}}, "gold.json: labels.0.gold"),
        (".", {"gold.json": {"labels": [GOLD[0], GOLD[0] | {"gold": False}]}}, "both true and false"),
        (".", {"gold.json": {"labels": [GOLD[0] | {"matches": [3]}]}}, "numbers from 1 to 2"),
        (".", {"r.json": {"real": {"per_contract": {"x": RESULTS["x"]}}}}, "is of other results"),
        (". --repeats 1", {}, "2 or more"),
        (". --repeats 2", {}, "Name the judge"),
    ],
)
def test_bad_input_is_refused_with_its_cause(judge, arguments, files, message):
    assert message in judge(*arguments.split(), files=files)
