"""Verdicts for the tests of statistics and reports."""

import random
from pathlib import Path

import pytest

from evmassay.bench.statistics import Options
from evmassay.bench.verdicts import Arm, Verdict, Verdicts

QUICK = Options(resamples=1000)
PAIRED = Path(__file__).parents[2] / "shared/data/paired-verdicts.csv"
needs_paired = pytest.mark.skipif(not PAIRED.exists(), reason="../shared/data/paired-verdicts.csv is absent")

HOSTILE = (
    "=cmd|'/c calc'!A1",
    "</td><script>document.title='owned'</script><img src=x onerror=alert(1)>",
    "$\\input{secret}$ 100% a_b & #1 {~^}",
    "[link](x) | *bold* `code`",
    "\x1b[31mred\u202eevil\nnext",
)

_ANSWER = {"1": True, "0": False, "?": None}


def pairs(kinds=None, **arms):
    """Each arm is a word for each pair: its answers on the vulnerable half and the fixed one, 1, 0 or ?."""
    rows = [
        Verdict(arm, f"p{pair:03}-{half}", f"p{pair:03}", half == "bug", _ANSWER[letter])
        for arm, words in arms.items()
        for pair, word in enumerate(words.split())
        for half, letter in zip(("bug", "fix"), word, strict=True)
    ]
    return Verdicts("pairs", "pair", tuple(Arm(a, (kinds or {}).get(a, "agent")) for a in arms), tuple(rows))


def arm(analysis, name):
    return next(one for one in analysis.arms if one.name == name)


def busy_run(names=("search", "patterns", "model", "slither"), size=24, label="vault"):
    """With repeats, costs, detectors, proofs, unchecked cases, gold and a null agent."""
    chance = random.Random(7).random
    rows = []
    for pair in range(size):
        for vulnerable in (True, False):
            case = (
                f"{label}-{pair:02}/{'vulnerable' if vulnerable else 'fixed'}",
                f"{label}-{pair:02}",
                vulnerable,
            )
            for repeat in range(3):
                rows.append(Verdict("gold", *case, vulnerable, repeat, on_function=vulnerable or None))
                rows.append(
                    Verdict("silent", *case, False, repeat, on_function=False if vulnerable else None)
                )
                for index, name in enumerate(names):
                    recall, alarms = ((0.6, 0.03), (0.8, 0.6), (0.85, 0.3), (0.4, 0.3))[index % 4]
                    flagged = chance() < (recall if vulnerable else alarms)
                    fired = [d for d in ("reentrancy", "tx-origin") if chance() < 0.3 + 0.3 * vulnerable]
                    failed = index == 2 and pair == 3 and vulnerable
                    rows.append(
                        Verdict(
                            name,
                            *case,
                            None if failed else flagged,
                            repeat,
                            problem=f"{label} ran out of time" if failed else None,
                            on_function=(flagged and chance() < 0.8) if vulnerable else None,
                            proved=flagged and index == 0,
                            detectors=(label, *fired) if flagged and index == 1 else (),
                            requests=round(12 * chance()) if index == 2 else 0,
                            cost=0.2 * chance() if index == 2 else 0.0,
                            seconds=(20, 0.3, 45, 3)[index % 4] * (0.5 + chance()),
                        )
                    )
    arms = (*map(Arm, names), Arm("gold", "gold"), Arm("silent", "null"))
    return Verdicts(
        label, "pair", arms, tuple(rows), {"corpus": "ab" * 32, label: label}, (f"{label}: a note.",)
    )
