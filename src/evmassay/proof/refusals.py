"""What a refusal tells whoever proposed the attack: the control, what came of it, and what must differ."""

from dataclasses import replace

from evmassay.proof import policy
from evmassay.proof.case import Case
from evmassay.proof.losses import Excuse, Loss, shortfalls, weighed
from evmassay.proof.verdict import Refusal
from evmassay.scenario import words
from evmassay.scenario.rewrite import control_in_words, is_halved, offers

_REMEDIES = {
    "completion": "every step of the set-up and the story would have to succeed",
    "negation": "the story would have to run, and end better, without the attacker",
    "conservation": "the attacker would have to end richer by what the victim loses",
    "ordinary path": "the harm would have to be more than intended use does",
    "careful victim": "the harm would have to hit a victim who takes ordinary care",
    "late binding": "it would have to work with any keys, time and block values",
    "rigged set-up": "the harm would have to show in a set-up that a real owner would choose",
    "cheatcodes": "it would have to use only what a real chain offers",
}
NO_HARM = "nobody is worse off than in the control run"
_NO_LAW = "no law is broken: "
_TOO_LITTLE = "it is too little to count"
_EXCUSES: dict[Excuse, tuple[str, str]] = {
    "exchanged": (
        "she gets more of another asset instead, so it is taken for a trade",
        "she would have to get nothing else for it. Assets have no exchange rate, except in a sandwich of "
        "her own call under `visible-mempool`, and by a StandInFeed under `moving-market`",
    ),
    "unearned": (
        "she had not earned it when the attacker acted, and until then it is open to anyone who takes part",
        "the attacker would have to take what the victim could already have collected, "
        "or what the books still promise her",
    ),
    "passed on": (
        "other honest parties end with it",
        "the honest parties together would have to end with less",
    ),
    "small": (
        _TOO_LITTLE,
        f"a party would have to lose {policy.MATERIAL:.0%} of her claim, or of what she has earned, "
        f"or {policy.GAP:.0%} of what the books still promise her",
    ),
}
"""Each with its remedy. The one that says most comes first."""
_OTHER_CONTROLS = (
    "With no attacker, the prover also leaves out one call, or one user's calls, wherever the rest still "
    "succeeds. To be compared with another route, write the story so that it runs without the call at fault. "
    "If someone gains by the flaw, make her the attacker."
)
_MOST_PARTIES = 3


def no_harm(case: Case) -> Refusal:
    if any(shortfalls(case, case.attacked)):
        remedy = (
            f"a party would have to lose {policy.MATERIAL:.0%} of her claim, or of what she has earned, "
            "and get nothing else for it"
        )
    else:
        remedy = "an honest party would have to end with less, or a right or a supply would have to change"
    return Refusal("negation", NO_HARM, remedy)


def finds_no_harm(refusal: Refusal) -> bool:
    """Whether there was no harm for a gate to look at, though somebody may end with less."""
    return refusal.reason.startswith((NO_HARM, _NO_LAW))


def names_a_cause(refusal: Refusal) -> bool:
    """Whether it finds no harm, and tells why what looks like one is none."""
    return finds_no_harm(refusal) and not refusal.reason.endswith((NO_HARM, _TOO_LITTLE))


def explained(refusal: Refusal, case: Case | None = None) -> Refusal:
    """With the `case`, if both runs were played."""
    control = ""
    if case:
        scenario = case.scenario
        control = f"The control was the same story {control_in_words(scenario)}. {_outcome(case)}"
        # Only a proposer can act on these, so the search is spared the runs that they take.
        if scenario.trusted is not None:
            if is_halved(scenario):
                control += f" {_OTHER_CONTROLS}"
            elif refusal.reason == NO_HARM and scenario.attack:
                refusal = _excused(case) or _kept_in_the_control(case) or refusal
    return replace(refusal, remedy=refusal.remedy or _REMEDIES[refusal.gate], control=control)


def _excused(case: Case) -> Refusal | None:
    """Why one who plainly ends with less has lost no claim."""
    largest_first = sorted(shortfalls(case, case.attacked), key=lambda loss: -loss.short)
    found = [(weighed(case, loss), loss) for loss in largest_first]
    if any(isinstance(each, Loss) for each, _ in found):
        return None
    for excuse, (why, remedy) in _EXCUSES.items():
        if loss := next((loss for each, loss in found if each == excuse), None):
            short = case.amount(loss.short, case.assets[loss.asset])
            reason = f"{_NO_LAW}{words.person(loss.victim)} ends {short} short of the control, but {why}"
            return Refusal("negation", reason, remedy)
    return None


def _kept_in_the_control(case: Case) -> Refusal | None:
    """If every step of hers is in both runs, nothing that she does can show."""
    kept = offers(case.scenario)
    if not kept or case.control_steps != case.scenario.steps:
        return None
    call = f"{words.person(kept[-1].actor)}'s call to {kept[-1].name}"
    reason = f"{NO_HARM}, which keeps {call}, since an honest step fails without it"
    remedy = "the honest steps would have to succeed without her, or a later step of hers do the harm"
    return Refusal("negation", reason, remedy)


def _outcome(case: Case) -> str:
    results = [
        (
            abs(usual - net),
            f"{words.person(name)} ends {_change(case, usual, at)} there, and {_change(case, net, at)} here",
        )
        for name in case.stage.actors
        for at in range(len(case.assets))
        for usual, net in [(case.net(case.control, (name,), at), case.net(case.attacked, (name,), at))]
        if abs(usual - net) > policy.CRUMB * abs(usual)
    ]
    told = [text for _, text in sorted(results, key=lambda each: -each[0])[:_MOST_PARTIES]]
    return words.sentence("; ".join(told) or "everyone ends with the same in both") + "."


def _change(case: Case, net: int, asset: int) -> str:
    return f"{case.amount(abs(net), case.assets[asset])} {'up' if net > 0 else 'down'}" if net else "even"
