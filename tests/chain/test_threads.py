import subprocess
import sys

# In a process of its own: a deadlock inside wake holds the interpreter, and would take pytest with it.
SCRIPT = """
import faulthandler, sys, threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from evmassay.chain import engine as e

e.warm_up()
sys.setswitchinterval(1e-6)
faulthandler.dump_traceback_later(120, exit=True)
together = threading.Barrier(3)
FIELDS = dict(type=2, nonce=0, gas=21000, value=0, data=b"", chainId=1)
FIELDS |= dict(maxFeePerGas=1, maxPriorityFeePerGas=1)

def work(thread):
    together.wait()
    signatures = []
    for number in range(1, 16):
        key = number.to_bytes(32)
        signatures += [e.sign_hash(key, e.keccak(key)), e.sign_transaction(key, FIELDS)]
        sender = e.address_of((1000 * thread + number).to_bytes(32))
        e.abi_encode(["uint256", "bytes"], [number, key])
        with ExitStack() as chains:
            # One more each time, so that a new chain is connected.
            chain, *_ = [chains.enter_context(e.engine("cancun")) for _ in range(number)]
            assert chain.send(sender, sender + 1, b"", 0).ok
            chain.read(sender + 1, b"")
    return tuple(signatures)

with ThreadPoolExecutor(3) as pool:
    print(len(set(pool.map(work, (1, 2, 3)))), "answer")
"""


def test_threads_can_sign_and_send_at_once():
    result = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True, timeout=300)
    assert result.stdout == "1 answer\n", result.stderr
