import json

import pytest
from model_server import MODEL, serving
from support_evmbench import checkout
from support_runner import in_process

from evmassay.cli import main


@pytest.mark.slow
def test_evmbenchs_detect_decisions_correct_its_recall(tmp_path, monkeypatch, capsys):
    checkout(tmp_path / "tasks")
    bench = in_process(tmp_path, monkeypatch, capsys, reports=False)
    with serving(lambda request: {"detected": False}) as server:
        options = f"--judge {MODEL} --base-url {server.url} --jobs 1 --resamples 200"
        assert bench(f"run evmbench tasks --sources tasks/sources --agent gold --out run {options}")[0] == 0
    (tmp_path / "gold.json").write_text(json.dumps([{"case": "till", "label": "H-01", "gold": True}]))
    assert main(["judge", "run", "--gold", "gold.json", "--agent", "gold", "--format", "json"]) == 0
    found = json.loads(capsys.readouterr().out)
    scores = found["sets"][0]["scores"]
    assert {name: (each["recall"]["value"], each["f1"]["value"]) for name, each in scores.items()} == {
        "original_semantic": (0, None),
        "original_corrected": (1, None),
    }
    assert (found["judge"], found["scored"]["fn"]) == (MODEL, 1)
