import random

from evmassay.bench.judging.calibration import calibrate
from evmassay.bench.judging.gold import GoldLabel, GoldLabels
from evmassay.bench.judging.sheets import JudgeDecision, Scored, Sheet
from evmassay.bench.statistics.options import Options


def test_the_corrected_interval_holds_the_true_score_which_the_judged_one_misses():
    draw, held = random.Random(1), {"semantic": 0, "corrected": 0}
    for _ in range(40):
        sheets, gold = [], {}
        for number in range(120):
            true = draw.random() < 0.7
            said = draw.random() < (0.6 if true else 0.1)
            decision = JudgeDecision(label="a", question="a", said=said, matches=(1,) * said)
            sheets.append(
                Sheet(case=str(number), labels=1, findings=1, candidates=("x",), decisions=(decision,))
            )
            if number < 40:
                gold[sheets[-1].id_of(decision)] = GoldLabel(case=str(number), label="a", gold=true)
        scored = Scored("agent", tuple(sheets), ("semantic",))
        [found] = calibrate([scored], GoldLabels(gold, ()), (), Options(resamples=300)).sets
        for name in held:
            held[name] += found.scores[name].f1.low <= 0.7 <= found.scores[name].f1.high
    assert held["corrected"] >= 36
    assert held["semantic"] <= 2
