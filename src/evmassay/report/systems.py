"""What was checked, in the words that every format shares: deployments, stories, attacks and refusals."""

from evmassay.base.words import counted
from evmassay.findings import RefusedAttack, Stake, StoryReport, SystemReport
from evmassay.report.model import listed


def title(system: SystemReport) -> str:
    origin = f"as {system.source} deploys" if system.source else "in a guessed deployment"
    them = "" if not system.source else " it" if len(system.contracts) == 1 else " them"
    return f"{listed(system.contracts)}, {origin}{them}"


def effort(system: SystemReport) -> str:
    if not system.stories:
        return "No attack was tried."
    from_tests = sum(story.test is not None for story in system.stories)
    stories = "1 story" if len(system.stories) == 1 else f"{len(system.stories):,} stories"
    tests = f", {from_tests} of them from tests" if from_tests else ""
    waiting = system.recorded - from_tests
    unused = f" The budget ran out before {waiting} more from tests." if waiting > 0 else ""
    return f"{counted(system.attacks, 'attack')} tried in {stories}{tests}.{unused}"


def steps(story: StoryReport, most: int | None = None) -> str:
    shown = story.steps[:most]
    more = f"; and {counted(len(story.steps) - len(shown), 'more step')}" if shown != story.steps else ""
    text = "; ".join(shown) + more or "nobody does anything"
    return f"{text[0].upper()}{text[1:]}."


def stakes(story: StoryReport) -> str:
    return " ".join(map(_stake, story.stakes)) or "Nothing is at stake."


def told(story: StoryReport, most: int | None = None) -> str:
    return " ".join(filter(None, (story.test and f"{story.test}:", steps(story, most), stakes(story))))


def verdict(refused: RefusedAttack) -> str:
    times = f", {refused.times:,} times" if refused.times > 1 else ""
    reason = refused.reason.removesuffix(".")
    return f"No {refused.harm}: {reason} ({refused.gate}{times}). {refused.explanation}".rstrip()


def refusal(refused: RefusedAttack, most: int | None = None) -> str:
    shown = refused.steps[:most]
    return " ".join((*shown, *(["..."] if shown != refused.steps else []), verdict(refused)))


def _stake(stake: Stake) -> str:
    put_in, got_out = (" and ".join(each) or "nothing" for each in (stake.put_in, stake.got_out))
    return f"{stake.party[:1].upper()}{stake.party[1:]} puts in {put_in}, and gets out {got_out}."
