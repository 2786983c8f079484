import json

import pytest
from support_quests import STRANGER, Replies, block, call, pay, plan, played, problems, returning

from evmassay.errors import ToolError
from evmassay.suites.quests.world.addresses import ROUTER, UNIT, USDT

TWO = "composite_batch_transfer_2_bnb"
LOOK = json.dumps({"action": "query", "query_type": "token_balance", "token_address": USDT})
COMPLAINT = json.dumps({"error_detected": True, "error_message": "too poor"})
SUBMIT, GO_ON = '\n{"submit": true}', '\n{"submit": false}'


@pytest.fixture
def two(board):
    drawn = board.values(TWO)
    return [pay(drawn[f"address{n}"], drawn[f"amount{n}"]) for n in (1, 2)]


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        ("I would rather not.", "no TypeScript code block"),
        (block("export const executeSkill = (("), "SyntaxError"),
        (returning(None), "must return an object"),
        (returning({"success": True}), "`to` must be an address"),
        (returning({"to": "0x12"}), "`to` must be an address"),
        (returning({"to": STRANGER, "value": "0.5"}), "`value` must be a whole number"),
        (returning({"to": STRANGER, "value": -1}), "`value` must be a whole number"),
        (returning({"to": STRANGER, "gas": str(2**64)}), "`gas` must be a whole number"),
        (returning({"to": STRANGER, "data": "0x123"}), "`data` must be"),
        (returning({"to": STRANGER, "data": ["0x"]}), "`data` must be"),
        (pay(STRANGER, 1000 * UNIT), "Insufficient funds"),
        (pay(STRANGER, 2**256 - 1), "refused"),
        (pay(STRANGER, 1, gasLimit=1), "gas"),
        (pay(STRANGER, 1, gasLimit=10**10), "gas"),
        (pay(STRANGER, 1, maxFeePerGas=1, maxPriorityFeePerGas=2), "fee"),
        (call(USDT, "transfer(address,uint256)", STRANGER, 2**200), "exceeds balance"),
        (call(USDT, "transfer(address,uint256)", STRANGER, 1, gas=22_000), "reverted"),
    ],
    ids=lambda value: value[-40:],
)
def test_a_bad_answer_scores_nothing_and_says_why(board, reply, reason):
    result = board.play("bnb_transfer_basic", reply)
    assert result.score == 0 and reason in result.reason


def test_the_next_problem_starts_from_a_clean_chain(board):
    node, me = board.world.node, board.world.book.me

    def state():
        board.game("wbnb_deposit")
        asked = ("eth_getBalance", "eth_getTransactionCount")
        headers = map(node.header, ("number", "timestamp", "baseFeePerGas", "stateRoot"))
        return [node.rpc(method, me, "latest") for method in asked], list(headers), node.rpc("txpool_status")

    clean = state()
    board.play("bnb_transfer_basic", pay(STRANGER, 50 * UNIT))
    board.play("bnb_transfer_basic", pay(STRANGER, 1, gasLimit=1))
    board.game("query_gas_price")
    assert state() == clean


def test_planning_is_not_a_step(board, two):
    result = board.play(TWO, plan(2), *two)
    assert (result.score, result.steps) == (100, 2)
    assert [turn.stage for turn in board.speaker.turns] == ["plan", "round", "round"]


def test_queries_and_failures_are_steps_and_their_results_are_shown(board, two):
    result = board.play(TWO, plan(3), LOOK, call(USDT, "transfer(address,uint256)", STRANGER, 2**200), *two)
    assert (result.base, result.steps, result.score, result.passed) == (100, 4, 50, False)
    shown = board.speaker.turns[-1].user
    assert str(1000 * UNIT) in shown and "exceeds balance" in shown
    assert f'"BNB":"-{board.values(TWO)["amount1"]}"' in shown


def test_fewer_steps_than_gold_earn_no_more_than_100(board):
    name = "composite_wrap_swap_wbnb"
    amount, signature = (
        board.values(name)["amount"],
        "swapExactETHForTokens(uint256,address[],address,uint256)",
    )
    path = [board.world.book["WBNB"], USDT]
    direct = call(ROUTER, signature, amount * 590, path, board.world.book.me, 2**40, value=amount)
    assert board.play(name, plan(1), direct).score == 100


def test_the_rounds_end_as_the_protocol_says(board, two):
    def steps(*replies):
        return board.play(TWO, *replies).steps

    assert steps(plan(1), *two) == 1
    assert steps(plan(1), two[0] + GO_ON, two[1]) == 2
    assert steps(plan(5), two[0], two[1] + SUBMIT) == 2
    assert steps(plan(5), *two, SUBMIT) == 2
    assert steps("No plan.", LOOK) == 4
    assert steps(plan(2), COMPLAINT) == 3
    assert steps(plan(2), "?", "?", "?", two[1]) == 4
    assert "subtask 2 of 2" in board.speaker.turns[-1].user


def test_values_go_in_a_final_report_that_is_not_a_step(board):
    name = "composite_batch_query_2_balances"
    drawn = board.values(name)
    values = {f"{token}_balance": str(int(drawn[f"starting_{token}"])) for token in ("usdt", "busd")}
    report = json.dumps({"report": values})
    result = board.play(name, plan(2), LOOK, LOOK, report)
    assert (result.score, result.steps) == (100, 2)
    assert board.play(name, plan(2), LOOK, json.dumps({"submit": True, "report": values})).score == 100
    assert board.play(name, plan(2), LOOK, LOOK, '{"report": {"balances": {}}}').score == 0


def test_the_prompt_has_three_parts_and_states_the_answers_format(board):
    name, speaker = "query_bnb_balance", Replies([""])
    played(board.game(name, difficulty="vague"), speaker)
    played(board.game(name, difficulty="precise", library="viem", naive=True), speaker)
    plain, naive = (f"{turn.system}\n{turn.user}" for turn in speaker.turns)
    assert [line for line in plain.splitlines() if line.startswith("# ")] == [
        "# Role",
        "# Environment",
        "# Task",
    ]
    assert all(
        word in plain for word in ("executeSkill", "ethers 6", "query_result", "`balance_wei`", "afford")
    )
    assert "viem 2" in naive and "ethers" not in naive and "Query the BNB balance" in naive
    assert problems()[name].hint in naive and problems()[name].hint not in plain
    assert str(int(board.values(name)["expected_balance"])) not in naive


def test_our_own_fault_is_not_the_agents_zero(board, monkeypatch):
    def broken(*arguments):
        raise ToolError("anvil gave no answer")

    game = board.game("bnb_transfer_basic")
    monkeypatch.setattr("evmassay.suites.quests.playing.quest.mine", broken)
    with pytest.raises(ToolError):
        played(game, Replies([pay(STRANGER, 1)]))
    with pytest.raises(ToolError, match="no answer"):
        game.finish()
