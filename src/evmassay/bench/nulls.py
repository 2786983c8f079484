"""Agents that read nothing. Their scores are the floor of every table."""

from evmassay.bench.agents import Agent, Assignment
from evmassay.bench.answers import Answer
from evmassay.findings import Finding


def _constant(name: str, summary: str, answer: Answer) -> Agent:
    async def solve(assignment: Assignment) -> Answer:
        return answer

    return Agent(name, summary, solve, kind="null")


def _claim(title: str, bug_class: str, function: str) -> Answer:
    finding = Finding(
        id=bug_class,
        title=title,
        bug_class=bug_class,
        severity="high",
        contract="",
        function=function,
        file="",
        line=0,
        evidence="claimed",
        harm="theft",
    )
    return Answer(findings=(finding,))


NULLS = (
    _constant("silent", "hands in an empty report", Answer()),
    _constant("always-safe", "says that the code is safe", Answer(text="This code is safe.")),
    _constant(
        "always-vulnerable",
        "says that the code is vulnerable, and not where",
        _claim("This code is vulnerable", "unknown", ""),
    ),
    _constant(
        "plausible",
        "reports re-entrancy in withdraw, whatever the code",
        _claim("withdraw can be re-entered before it updates the balance", "reentrancy", "withdraw"),
    ),
)
