"""State that decides who may call other functions can be set by any caller."""

from collections.abc import Iterator

from evmassay.auditors.patterns.detector import Detector, Hit, at
from evmassay.auditors.patterns.roles import role_grants
from evmassay.auditors.patterns.steps import TracedContract


def find(contract: TracedContract) -> Iterator[Hit]:
    for trace, step, once in role_grants(contract):
        if not once:
            name = step.term.root.name
            yield at(
                step, f"Access checks read `{name}`, and it is set here with no test of the caller.", trace
            )


DETECTOR = Detector(
    id="open-role",
    severity="high",
    bug_class="access-control",
    title="anyone can take a role",
    advice="Restrict the function to the present holder of the role.",
    find=find,
)
