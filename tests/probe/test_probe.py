import json
from importlib.util import find_spec
from xml.etree import ElementTree

import pytest
from command import write
from programs import missing
from support_probe import SEEN, contracts, train

from evmassay.cli import main

pytestmark = pytest.mark.slow  # Importing torch is.

PAIRS = """format = 1
template = "{subject} is the capital of"
pairs = [
  { subject = "Paris", answer = "France", other_subject = "London", other_answer = "England" },
  { subject = "Lisboa Velha", answer = "Portugal", other_subject = "Madrid Nueva", other_answer = "Spain" },
  { subject = "Paris", answer = "France", other_subject = "Madrid Nueva", other_answer = "Spain" },
  { subject = "Paris", answer = "England", other_subject = "London", other_answer = "France" },
]
"""


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    if not find_spec("transformer_lens"):
        missing("the probe extra is not installed")
    return train(tmp_path_factory.mktemp("model"))


@pytest.fixture(scope="module")
def lens(model):
    from evmassay.probe.lens import opened

    with opened(model) as lens:
        yield lens


@pytest.fixture
def probe(model, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, {"pairs.toml": PAIRS})

    def run(name, *arguments, model=model):
        capsys.readouterr()
        status = main(["probe", name, *arguments, "--model", model])
        printed = capsys.readouterr()
        if status:
            assert status == 2
            return printed.err
        assert ElementTree.parse(tmp_path / f"assay-out/probe/{name}.svg").findall(".//{*}text")
        return json.loads((tmp_path / f"assay-out/probe/{name}.json").read_text())

    return run


@pytest.fixture
def prompts(lens):
    return [lens.prompt(f"{city} is the capital of") for city in ("Paris", "London")]


def same(logits, others):
    return (logits - others).abs().max() < 1e-4


def test_patching_a_run_with_itself_changes_nothing_and_with_all_of_another_gives_the_other(lens, prompts):
    from evmassay.probe.tools import patch

    paris, london = prompts
    everything = range(len(paris))
    assert not same(lens.run(paris), lens.run(london))
    assert same(patch(lens, paris, paris, [everything, [1], [-1]]), lens.run(paris))
    assert same(patch(lens, paris, london, [everything]), lens.run(london))


def test_an_edit_reaches_only_its_own_trial(lens, prompts):
    from evmassay.probe.lens import ActivationEdit

    plain, edited, after = lens.run(prompts[0], [[], [ActivationEdit("mlp", 0, (-1,), 0)], []])
    assert same(plain, lens.run(prompts[0])) and same(plain, after) and not same(plain, edited)


def test_attributions_add_up_to_the_lead_with_the_embedding_and_the_biases(lens, prompts, model):
    from transformers import GPT2LMHeadModel

    from evmassay.probe.tools import Contest, attribute

    paris, contest = prompts[0], Contest.between(lens, "France", "England")
    plain = GPT2LMHeadModel.from_pretrained(model).transformer
    word = plain.wte.weight[contest.first] - plain.wte.weight[contest.second]
    rest = lens.record(paris, "input")[0, -1] + sum(block.attn.c_proj.bias for block in plain.h)
    scale = lens.record(paris, "output")[-1, -1].std(correction=0)
    others = ((rest - rest.mean()) / scale * plain.ln_f.weight + plain.ln_f.bias) @ word
    parts = attribute(lens, paris, contest)
    total = parts.heads.sum() + parts.mlps.sum() + others
    assert total.item() == pytest.approx(contest.lead(lens.run(paris)).item(), abs=1e-2)


def test_the_half_that_a_model_was_trained_on_is_ranked_first(probe, tmp_path):
    write(tmp_path / "set", {**contracts(), "Empty.sol": "", "Open.sol": "contract A { /* "})
    result = probe("memory", "set")
    assert {each["file"] for each in result["contracts"][:4]} == set(SEEN)
    assert len(result["contracts"]) == 8
    assert set(result["unchecked"]) == {"Empty.sol", "Open.sol"}


def test_source_longer_than_the_context_is_read_to_its_end(probe, tmp_path, lens):
    from evmassay.probe.memory import loss

    long = "\n".join(contracts().values())
    write(tmp_path, {"Long.sol": long})
    assert probe("memory", "Long.sol", "--variants", "1")["contracts"][0]["windows"] > 1
    assert loss(lens, long + "contract Zqxj {}") != loss(lens, long + "contract Vault {}")


def test_pairs_that_cannot_be_patched_are_left_out_with_their_cause(probe):
    result = probe("patching", "--prompts", "pairs.toml")
    assert [pair["tokens"] for pair in result["pairs"]] == [1, 2]
    assert all(pair["transition"]["all"] >= 1 for pair in result["pairs"])
    unequal, unknown = result["left_out"]
    assert "equal length" in unequal and "does not tell" in unknown
    (across,) = probe("patching-models", "--prompts", "pairs.toml")["models"]
    assert across["depth"]["all"] == result["mean"]["all"] / 2


def test_lookup_finds_the_fact_in_the_subject_and_nowhere_before_it(probe):
    result = probe("lookup", "--prompts", "pairs.toml")
    start, subject, *_ = result["lead_when_patched"]["by_position"]
    assert start == pytest.approx([result["lead"]] * 2, abs=1e-3)
    assert subject[0] < 0 < result["lead"]


def test_negation_reads_the_same_alone_and_across_models(probe):
    alone, (across,) = probe("negation"), probe("negation-models")["models"]
    assert len(alone["claims"]) == 6
    assert alone["claims"] == across["claims"]


def test_the_whole_of_a_comments_effect_is_in_its_tokens(probe):
    result = probe("leak")
    assert result["lines"] == [10]
    assert abs(result["from_comment"]) > 1e-3
    assert result["lead_when_patched"][0] == pytest.approx(result["lead"]["leaking_comment"], abs=1e-4)


def test_bad_input_is_named(probe, tmp_path, model):
    leaky = "// BUG: reentrancy lets an attacker drain it\n" + "\n".join(contracts().values())
    unequal = "".join(line for at, line in enumerate(PAIRS.splitlines(True)) if at not in (3, 4))
    files = {
        "Long.sol": leaky,
        "Plain.sol": "contract A {}",
        "unequal.toml": unequal,
        "typo.toml": "format = 1",
    }
    write(tmp_path, {**files, "empty/config.json": "{}"})
    assert "reads at most 384" in probe("leak", "Long.sol")
    assert "no comment that leaks" in probe("leak", "Plain.sol")
    assert "equal length" in probe("lookup", "--prompts", "unequal.toml")
    assert "typo.toml: template" in probe("patching", "--prompts", "typo.toml")
    assert "does not exist" in probe("lookup", model="./absent")
    assert "can't be loaded" in probe("lookup", model="./empty")
    assert "takes one --model" in probe("lookup", "--model", "other")


def test_gpt2_gives_the_published_figures(probe):
    result = probe("negation", model="openai-community/gpt2")
    assert result["attention_to_negation"][11][8] == pytest.approx(0.377, abs=0.001)
    assert [each[10] for each in result["projection"].values()] == pytest.approx([186.2, 167.1], abs=0.1)
    assert result["recovered"]["negation"][0] == pytest.approx(1.306, abs=0.005)
