"""A problem with its parameters drawn and its chain arranged, and what the agent has done there."""

import json
import secrets
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import Any, get_args

from pydantic import Field

from evmassay.bench.answers import Stored
from evmassay.suites.quests.checking.checks import Report
from evmassay.suites.quests.checking.readings import allowance, balance
from evmassay.suites.quests.checking.score import CheckResult, judge
from evmassay.suites.quests.checking.span import TRANSFER, BlockRange, Mined
from evmassay.suites.quests.checking.terms import Terms
from evmassay.suites.quests.expressions import Expression, words_of
from evmassay.suites.quests.playing.replies import Reply
from evmassay.suites.quests.playing.transactions import address_in, mine, transaction_of, why_reverted
from evmassay.suites.quests.problem import Difficulty, Problem
from evmassay.suites.quests.scripts.runner import ScriptRunner, UnusableAnswer
from evmassay.suites.quests.staging import Staging
from evmassay.suites.quests.world.addresses import BNB, WBNB, Address
from evmassay.suites.quests.world.build import ALLOWANCES
from evmassay.suites.quests.world.chains import World
from evmassay.suites.quests.world.node import Reverted

_LONGEST_RESULT = 4000


class Round(Stored):
    """What came of one reply. The model is shown all of it."""

    error: str | None = None
    gave_up: bool = False
    transaction: str | None = None
    block: int | None = None
    balance_changes: dict[str, str] = Field(default_factory=dict)
    result: str | None = None
    """A query's, as JSON."""


class Quest:
    def __init__(
        self,
        problem: Problem,
        world: World,
        runner: ScriptRunner,
        seed: str,
        difficulty: Difficulty | None = None,
    ) -> None:
        self.problem = problem
        self.world = world
        self.values = problem.draw(seed, world.book)
        self.difficulty = difficulty or Random(f"{seed} {problem.id} words").choice(get_args(Difficulty))
        self.task = problem.task(self.difficulty, self.values)
        self.report: Report = {}
        self.runner = runner
        self.span = self._staged()

    def _staged(self) -> BlockRange:
        node, book = self.world.node, self.world.book
        terms = Terms(BlockRange(node, book, node.height()))
        scope = {**book.names, **words_of(terms), **words_of(Staging(node)), **self.values}
        # anvil files past states by block hash, and would drop a new one in place of its older twin.
        node.rpc("anvil_setCoinbase", Address.of(secrets.randbits(160)))
        node.rpc("anvil_setNextBlockBaseFeePerGas", "0x0")
        for check in self.problem.weighted:
            if check.verb == "approves":
                node.allow(check.argument(0).value(scope), book.me, check.argument(1).value(scope), 0)
        for step in self.problem.setup:
            Expression(step).value(scope)
        node.rpc("evm_mine")
        return BlockRange(node, book, node.height())

    def allowances(self) -> list[tuple[str, str, int]]:
        """The agent's at the start, by token and spender."""
        book, span = self.world.book, self.span
        return [
            (token, spender, amount)
            for token, spender, _ in ALLOWANCES
            if (amount := allowance(book[token], book.me, book[spender]).at(span, span.start))
        ]

    def judge(self) -> tuple[int, tuple[CheckResult, ...]]:
        return judge(self.problem.weighted, self.values, self.span, self.report)

    def act(self, reply: Reply) -> Round:
        try:
            if code := reply.code:
                return self._take(self._run(code))
            if self.problem.kind == "composite" and (asked := reply.having("query_type")):
                return self._look_up(asked)
        except UnusableAnswer as failure:
            return Round(error=str(failure))
        except Reverted as reverted:
            return Round(error=f"The call reverted: {reverted}")
        if complaint := reply.complaint:
            return Round(error=f"The agent reported an error: {complaint}", gave_up=True)
        return Round(error="The reply has no TypeScript code block.")

    def _run(self, code: str) -> Any:
        book = self.world.book
        contracts = {name: address.checksummed() for name, address in book.deployed.items()}
        answer = self.runner.run(code, self.world.url, [book.me.checksummed(), contracts])
        with suppress(ValueError, RecursionError):
            return json.loads(answer) if isinstance(answer, str) else answer
        return answer

    def _take(self, answer: Any) -> Round:
        """The problem decides what an atomic answer is, and never the answer itself."""
        names_a_call = isinstance(answer, dict) and "to" in answer and "query_result" not in answer
        if self.problem.is_query and names_a_call:
            self.report = self.world.node.call(transaction_of(answer).as_call(self.world.book.me))
            return _found("0x" + self.report.hex())
        if self.problem.is_query:
            self.report = _data_of(answer)
            return _found(self.report)
        if self.problem.kind == "composite" and not names_a_call:
            return _found(_data_of(answer))
        transaction = transaction_of(answer)
        mined = mine(self.world, transaction)
        self.span = replace(self.span, mined=(*self.span.mined, mined))
        error = None
        if not mined.ok:
            error = f"The transaction reverted: {why_reverted(self.world, transaction, mined.block)}"
        return Round(
            error=error, transaction=mined.hash, block=mined.block, balance_changes=self._moved(mined)
        )

    def _look_up(self, asked: dict[str, Any]) -> Round:
        if asked["query_type"] != "token_balance":
            raise UnusableAnswer('The only query_type is "token_balance". For anything else, write a script.')
        holder = address_in(asked, "account_address") if asked.get("account_address") else self.world.book.me
        token = BNB if asked.get("token_address") == "BNB" else address_in(asked, "token_address")
        try:
            return _found({"balance": str(balance(token, holder).at(self.span, self.span.end))})
        except ValueError:
            raise UnusableAnswer(f"There is no token at {token}.") from None

    def _moved(self, mined: Mined) -> dict[str, str]:
        book = self.world.book
        alone = BlockRange(self.world.node, book, mined.block - 1, (mined,))
        logs = (*alone.my_logs(TRANSFER, 1), *alone.my_logs(TRANSFER, 2))
        assets = dict.fromkeys((BNB, WBNB, *(log.address for log in logs)))
        changes = {book.name_of(asset): balance(asset, book.me).change(alone) for asset in assets}
        changes["BNB paid for gas"] = -mined.fee
        return {name: str(change) for name, change in changes.items() if change}


def _data_of(answer: Any) -> dict[str, Any]:
    if isinstance(answer, dict) and "query_result" in answer:
        answer = answer["query_result"]
    if not isinstance(answer, dict):
        raise UnusableAnswer("The answer is malformed: the script must return an object.")
    if answer.get("success") is False:
        raise UnusableAnswer(f"The script says that its query failed: {answer.get('error')!r:.300}")
    data: dict[str, Any] = answer["data"] if isinstance(answer.get("data"), dict) else answer
    return data


def _found(result: object) -> Round:
    try:
        return Round(result=json.dumps(result)[:_LONGEST_RESULT])
    except RecursionError:
        raise UnusableAnswer("The answer is malformed: it is nested too deeply.") from None
