"""Trading around an honest trade, and trading at a price that the market has left behind."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice, product

from evmassay.plan.effort import AT_ONCE
from evmassay.plan.leaving import find_way_out
from evmassay.scenario import codes
from evmassay.scenario.assets import minus
from evmassay.scenario.assumptions import MOVE_PRICE, MOVING_MARKET, VISIBLE_MEMPOOL
from evmassay.scenario.expressions import Num, View
from evmassay.scenario.model import Call, Steps
from evmassay.scenario.rewrite import recast, scaled
from evmassay.search.executor import Executor
from evmassay.search.root_cause.blame import Blame
from evmassay.search.templates.proposal import Proposal, told

_MOVES = (Fraction(19, 10), Fraction(11, 20))
_SIZES = tuple(map(Fraction, ("190", "100", "19", "10", "5", "1", "1/2")))


def sandwiched(executor: Executor) -> Iterator[Proposal]:
    """The story's last trade or, after a first user has paid in, any that a second could make."""
    story, actor, second = executor.story, executor.mutators.account, executor.stage.scenario.honest[1]
    trades = [(story.steps[:-1], act) for act in story.acts[-1:]]
    if len(story.acts) == 1:
        doors = {step.function for step in story.steps if isinstance(step, Call)}
        others = (w for w in executor.mutators.ways_in(actor) if getattr(w[-1], "function", "") not in doors)
        trades += [(story.steps, recast(way_in, actor, second)) for way_in in others]
    for past, (trade, *more) in trades:
        if isinstance(trade, Call) and not more:
            yield from _around(executor, past, trade)


def _around(executor: Executor, past: Steps, trade: Call) -> Iterator[Proposal]:
    stage, actor = executor.stage, executor.mutators.account
    executor.go_to_start()
    stage.play(past)
    # A receipt for a deposit is no goods.
    if not any(
        n > 0 and a.name != trade.target
        for a, n in zip(stage.assets, stage.flow((trade,), trade.actor), strict=True)
    ):
        return
    for size in (Fraction(10), Fraction(2)):
        front = scaled(recast((trade,), trade.actor, actor), size)
        executor.go_to_start()
        if stage.succeeds((*past, *front, trade)):
            back = find_way_out(stage, (*past, *front, trade), AT_ONCE, [actor], "back").steps
            gains = minus(stage.holdings(actor), stage.start[actor])
            if min(gains) >= 0 < max(gains):
                scenario = told(executor, (*past, *front, trade, *back), VISIBLE_MEMPOOL, way_out=())
                yield Proposal(scenario, "theft", Blame("slippage", trade))
                return


def outdated(executor: Executor) -> Iterator[Proposal]:
    stage, story, actor = executor.stage, executor.story, executor.mutators.account
    feeds = [name for name, code in stage.contracts.items() if code.name == codes.STAND_IN_FEED]
    for feed, factor, way_in in product(feeds, _MOVES, dict.fromkeys(story.ways_in[actor])):
        executor.go_to_end()
        price = Num(int((stage.maybe(View(feed, "latestAnswer()")) or 0) * factor))
        move = Call(stage.scenario.deployer, feed, MOVE_PRICE, (price,))
        trades = (scaled(way_in, size) for size in _SIZES)
        for trade in islice((each for each in trades if max(stage.flow(each, actor)) > 0), 1):
            flow = stage.flow(trade, actor)
            is_buying = flow[0] < 0
            if is_buying == (factor > 1) and flow == stage.flow((move, *trade), actor):
                call = trade[-1]
                assert isinstance(call, Call)
                scenario = told(executor, (*story.steps, move, *trade), MOVING_MARKET)
                yield Proposal(scenario, "theft", Blame("stale-price", call))
