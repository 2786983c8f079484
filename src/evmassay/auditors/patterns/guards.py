"""What the conditions before a step say about who can reach it. Shapes decide, never names."""

from collections.abc import Iterable, Iterator

from evmassay.auditors.patterns.steps import Step
from evmassay.auditors.patterns.terms import Term

RECOVERY = ("ecrecover", "recover", "tryRecover")


def facts(checks: Iterable[Term]) -> Iterator[tuple[Term, bool]]:
    """The simple conditions within them, and whether each is to hold. `!=` is given as a failing `==`."""
    pending, seen = [(check, True) for check in checks], set()
    while pending:
        term, holds = pending.pop()
        if (term.key, holds) in seen:
            continue
        seen.add((term.key, holds))
        if term.is_a("unary", "!"):
            pending.append((term.parts[0], not holds))
        elif term.is_a("binary", "&&", "||") or term.kind == "either":
            pending.extend((part, holds) for part in term.parts)
        elif term.is_a("binary", "!="):
            pending.append((Term("binary", "==", term.parts), not holds))
        elif term.is_a("binary", "==") and term.parts[1].is_a("literal", "true", "false"):
            pending.append((term.parts[0], holds == (term.parts[1].name == "true")))
        else:
            yield term, holds


def sides(term: Term) -> list[tuple[Term, Term]]:
    """Of an equality, both ways round."""
    if not term.is_a("binary", "==", "!="):
        return []
    left, right = term.parts
    return [(left, right), (right, left)]


def is_caller(term: Term) -> bool:
    choices = term.parts if term.kind == "either" else (term,)
    return any(choice.is_a("global", "msg.sender", "tx.origin") for choice in choices)


def is_chosen(term: Term) -> bool:
    """Whether the caller can make it what they like."""
    choices = term.parts if term.kind == "either" else (term,)
    return any(choice.root.kind == "input" for choice in choices)


def authorities(checks: Iterable[Term]) -> Iterator[Term]:
    """What the caller has to be, or to be listed in."""
    for term, holds in facts(checks):
        if holds and _is_looked_up_by_caller(term):
            yield term
        for one, other in sides(term) if holds else ():
            if is_caller(one) and not is_caller(other) and not is_chosen(other):
                yield other
            elif _is_looked_up_by_caller(one) and _is_rank(other):
                yield one


def is_signed(step: Step) -> bool:
    return any(check.uses("result", *RECOVERY) for check in step.checks)


def is_open(step: Step) -> bool:
    """Whether anyone can reach it."""
    return not any(authorities(step.checks)) and not is_signed(step)


def is_vetted(term: Term, step: Step) -> bool:
    """Whether an input has to equal something, or to be on a list."""
    for fact, holds in facts(step.checks):
        listed = fact.kind in ("index", "member", "result") and fact.uses("state")
        compared = [one for one, _ in sides(fact)]
        keys = fact.parts[1:] if fact.kind != "member" else fact.parts[0].parts[1:]
        if holds and any(each.key == term.key for each in (keys if listed else compared)):
            return True
    return False


def _is_looked_up_by_caller(term: Term) -> bool:
    while term.kind in ("index", "member", "result") and term.parts:
        if any(map(is_caller, term.parts[1:])):
            return not is_chosen(term.parts[0])
        term = term.parts[0]
    return False


def _is_rank(term: Term) -> bool:
    """A constant other than zero, which every newcomer has."""
    return term.root.kind in ("literal", "name") and term.name != "0"
