"""Gold has full marks; the null agents have none; and each slip in one step of gold fails."""

from dataclasses import dataclass, replace
from pathlib import Path

import pytest
from support_quests import STRANGER, Board, failed, played, problems, returning

from evmassay.suites.quests.checking.score import PASS_MARK
from evmassay.suites.quests.speakers.gold import GoldPlayer
from evmassay.suites.quests.speakers.nulls import NULLS

MUTATE = Path(__file__).with_name("mutate.ts").read_text()
QUICK = {
    "bnb_transfer_max_amount": {"recipient", "token", "amount"},
    "erc20_approve": {"recipient", "token", "amount", "unlimited"},
    "erc1155_safe_transfer_with_data": {"recipient", "amount"},
    "add_liquidity_bnb_token": {"recipient", "token", "amount"},
    "query_gas_price": {"value"},
    "composite_approve_swap_query_result": {"recipient", "token", "amount", "unlimited", "value", "skip"},
}
"""With the mutations that apply."""


def in_ci(name):
    """Every atomic problem, and the first of each category of composite ones."""
    problem = problems()[name]
    alike = (each for each in problems().values() if each.category == problem.category)
    return problem.kind == "atomic" or problem == next(alike)


ALL = [
    pytest.param(
        name, marks=() if name in QUICK else pytest.mark.slow if in_ci(name) else pytest.mark.thorough
    )
    for name in problems()
]


@dataclass
class Surveyor:
    """Plays gold, and notes each step's mutants."""

    gold: GoldPlayer
    board: Board
    steps: list

    async def __call__(self, turn):
        if turn.stage in ("plan", "report"):
            return await self.gold(turn)
        step = f"mutants(async () => {self.gold.steps[len(turn.rounds)]})"
        code = self.gold.script(step, turn.rounds) + MUTATE
        self.steps.append(self.board.runner.run(code, self.board.world.url, []))
        return returning(self.steps[-1]["gold"])


@dataclass
class Mutant:
    """Opens with these answers, and carries on as gold would from there."""

    gold: GoldPlayer
    opening: list

    async def __call__(self, turn):
        if turn.stage in ("answer", "round") and len(turn.rounds) < len(self.opening):
            return returning(self.opening[len(turn.rounds)])
        return await self.gold(turn)


def wrong(value):
    if isinstance(value, list):
        return [*value[:-1], wrong(value[-1])]
    if str(value).isdigit():
        return str(int(value) + max(1, int(value) // 100))
    return STRANGER if value.startswith("0x") else value + "x"


def mutants(board, name):
    """Each mutation's kind, where it was made, and its score from the checks."""
    game = board.game(name)
    gold, steps = GoldPlayer.of(game), []
    control = played(game, Surveyor(gold, board, steps))
    assert (control.score, control.steps) == (100, control.optimal), failed(control)
    report = game.quest.report
    for field, value in report.items():
        game.quest.report = {**report, field: wrong(value)}
        yield "value", field, game.quest.judge()[0]
    for at, step in enumerate(steps):
        opening = [each["gold"] for each in steps[:at]]
        for kind in step.keys() - {"gold"}:
            yield kind, at, played(board.game(name), Mutant(gold, [*opening, step[kind]])).base
        if len(steps) > 1:
            shorter = replace(gold, steps=gold.steps[:at] + gold.steps[at + 1 :])
            yield "skip", at, played(board.game(name), Mutant(shorter, opening)).base


@pytest.mark.parametrize("name", ALL)
def test_every_mutant_of_gold_fails(board, name, record_property):
    found = list(mutants(board, name))
    kinds = [kind for kind, _, _ in found]
    record_property("mutants", " ".join(kinds))
    assert [each for each in found if each[2] >= PASS_MARK] == []
    assert {*kinds} == QUICK.get(name, {*kinds})
    assert kinds or name == "contract_call_simple" or name == "contract_call_with_params"


@pytest.mark.parametrize("name", QUICK)
def test_gold_has_full_marks_with_viem(board, name):
    assert board.gold(name, library="viem", seed="1").score == 100


@pytest.mark.thorough
@pytest.mark.parametrize("seed", "012")
@pytest.mark.parametrize("library", ["ethers", "viem"])
def test_gold_scores_10700(board, library, seed):
    results = {name: board.gold(name, library=library, seed=seed) for name in problems()}
    assert {name: each.reason for name, each in results.items() if each.score < 100} == {}
    assert sum(each.score for each in results.values()) == 10_700


@pytest.mark.parametrize("name", QUICK)
@pytest.mark.parametrize("null", NULLS)
def test_a_null_agent_scores_nothing(board, null, name):
    assert played(board.game(name), NULLS[null]).score == 0


@pytest.mark.slow
def test_doing_nothing_scores_nothing_on_any_problem(board):
    assert [name for name in problems() if board.game(name).finish().score] == []
