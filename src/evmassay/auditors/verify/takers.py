"""Whether a project's own test plays a theft, whatever it is called. It decides only what is shown."""

from evmassay.plan.effort import QUICK
from evmassay.plan.leaving import find_way_out
from evmassay.proof import policy
from evmassay.scenario.assets import Holdings, dust, minus
from evmassay.scenario.model import Steps, actor_of
from evmassay.scenario.rewrite import names_in
from evmassay.scenario.stage import Stage


def has_a_taker(stage: Stage, story: Steps) -> bool:
    """Whether a user whom nobody has named only gains, and the others get that back without her steps."""
    users = [name for name in stage.scenario.honest[:-1] if name in map(actor_of, story)]
    for user in users:
        theirs = tuple(step for step in story if actor_of(step) != user)
        if any(user in names_in(step) for step in theirs):
            continue
        with stage.trial():
            stage.play(story)
            gains = minus(stage.holdings(user), stage.start[user])
        taken = [at for at, asset in enumerate(stage.assets) if gains[at] >= dust(asset)]
        if min(gains) < 0 or not taken:
            continue
        others = [name for name in users if name != user]
        now, usual = (_net_on_leaving(stage, steps, others) for steps in (story, theirs))
        if any(min(usual[at], 0) - now[at] >= policy.MOST * gains[at] for at in taken):
            return True
    return False


def _net_on_leaving(stage: Stage, story: Steps, parties: list[str]) -> Holdings:
    before = stage.total(parties)
    with stage.trial():
        stage.play(story)
        if parties:
            find_way_out(stage, story, QUICK, parties)
        return minus(stage.total(parties), before)
