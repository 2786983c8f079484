"""What a problem may arrange on the chain before the agent starts."""

from evmassay.suites.quests.world.addresses import Address
from evmassay.suites.quests.world.node import AdminNode


class Staging:
    def __init__(self, node: AdminNode) -> None:
        self._node = node

    def give(self, who: Address, asset: Address, amount: int) -> None:
        self._node.give(who, asset, int(amount))

    def allow(self, token: Address, owner: Address, spender: Address, amount: int) -> None:
        self._node.allow(token, owner, spender, int(amount))

    def send(self, sender: Address, to: Address, signature: str, *arguments: object) -> None:
        self._node.send(sender, to, signature, *arguments)

    def deposit(self, who: Address, pool: Address, amount: int) -> None:
        """Stake tokens that are made for the purpose."""
        token = self._node.read(pool, "stakingToken()(address)")
        self.give(who, token, self._node.read(token, "balanceOf(address)(uint256)", who) + amount)
        self.allow(token, who, pool, amount)
        self.send(who, pool, "deposit(uint256)", amount)

    def wait(self, seconds: int) -> None:
        self._node.wait(seconds)

    def mine(self, blocks: int) -> None:
        self._node.rpc("anvil_mine", hex(blocks))

    def set_nonce(self, who: Address, nonce: int) -> None:
        self._node.rpc("anvil_setNonce", who, hex(nonce))

    def set_base_fee(self, wei: int) -> None:
        self._node.rpc("anvil_setNextBlockBaseFeePerGas", hex(wei))
