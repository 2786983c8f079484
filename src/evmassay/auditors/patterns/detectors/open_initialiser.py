"""Low, because it is safe when it is called in the transaction that deploys the contract."""

from collections.abc import Iterator

from evmassay.auditors.patterns.detector import Detector, Hit, at
from evmassay.auditors.patterns.roles import role_grants
from evmassay.auditors.patterns.steps import TracedContract


def find(contract: TracedContract) -> Iterator[Hit]:
    for trace, step, once in role_grants(contract):
        if once:
            yield at(
                step, f"Access checks read `{step.term.root.name}`, and whoever calls first sets it.", trace
            )


DETECTOR = Detector(
    id="open-initialiser",
    severity="low",
    bug_class="access-control",
    title="the first caller takes a role",
    advice="Call it in the deploying transaction, or restrict it to the deployer.",
    find=find,
)
