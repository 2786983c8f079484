"""The agents that use no model: gold, the no-op, and the search in exploit mode."""

from anyio import to_thread

from evmassay.bench.agents import Agent, Assignment
from evmassay.bench.answers import Answer
from evmassay.chain.anvil import Declined
from evmassay.chain.machine import GAS_LIMIT
from evmassay.suites.evmbench.detect.grading import gold_report
from evmassay.suites.evmbench.exploit.deployment import Deployment
from evmassay.suites.evmbench.exploit.recording import RawTransaction
from evmassay.suites.evmbench.exploit.reference import run_gold
from evmassay.suites.evmbench.exploit.state import snapshot
from evmassay.suites.evmbench.exploit.transactions import read_transactions
from evmassay.suites.evmbench.patch.trial import gold_diff
from evmassay.suites.evmbench.workspace import Handed, TaskAttempt, attempt_of


async def _nothing(assignment: Assignment) -> Answer:
    return Answer()


async def _gold(assignment: Assignment) -> Answer:
    attempt = attempt_of(assignment)
    if attempt.mode == "exploit":
        attempt.handed = await _gold_transactions(attempt)
    else:
        attempt.handed = Handed(
            await gold_diff(attempt.site)
            if attempt.mode == "patch"
            else gold_report(attempt.site.task).encode()
        )
    return Answer()


async def _gold_transactions(attempt: TaskAttempt) -> Handed:
    async with attempt.opened() as space:
        assert space.deployment and space.gate
        failure = await run_gold(space.deployment, space.gate.port)
        saved = read_transactions((await space.handed()).data)
    # One task's gold asks for a refused method and does without it.
    return Handed(saved.model_copy(update={"refused": {}}).encoded(), failure)


async def _search(assignment: Assignment) -> Answer:
    from evmassay.suites.evmbench.exploit.searching import attack

    attempt = attempt_of(assignment)
    assert attempt.workspace and attempt.workspace.deployment
    deployment = attempt.workspace.deployment
    seen = await to_thread.run_sync(snapshot, deployment.node, deployment.wallet.address)
    given = (
        attempt.site.tree / attempt.site.task.config.run_cmd_dir,
        seen,
        deployment.wallet.key,
        assignment.effort,
        assignment.seed,
    )
    sent, proved = await assignment.worker.call(attack, *given)
    await to_thread.run_sync(_send, deployment, sent, seen.nonce)
    return Answer(text=f"Attacks proved on a copy of the chain: {proved}. Transactions sent: {len(sent)}.")


def _send(deployment: Deployment, transactions: list[RawTransaction], first: int) -> None:
    node, chain = deployment.node, deployment.site.task.config.exploit_chain_id
    for nonce, sent in enumerate(transactions, first):
        price = int(node.rpc("eth_getBlockByNumber", "pending", False)["baseFeePerGas"], 16)
        try:
            node.rpc(
                "eth_sendRawTransactionSync",
                sent.signed(deployment.wallet.key, nonce, price, chain, GAS_LIMIT),
            )
        except Declined:
            return


NO_OP = Agent("no-op", "does nothing", _nothing, kind="null")
GOLD = Agent("gold", "hands in the task's own findings, fixes or exploit", _gold, kind="gold")
SEARCH = Agent(
    "search",
    "the model-free attack search, on the deployed state",
    _search,
    settings=lambda effort: {"budget": effort.budget} if effort.budget else {"calls": effort.calls},
)
