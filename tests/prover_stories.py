"""Stories that both the prover's tests and the ladder's tell. Each `$name` is a blank."""

from support_prover import funded

SECRET = 'uint256(keccak256(abi.encode(sign(alice, keccak256("salt")).r)))'

REENTRY = """
setup:
    bank = new $Bank()
attack:
    alice: bank.deposit{value: 5 ether}()
    malloryContract: bank.deposit{value: 1 ether}()
    malloryContract: on callback 5 times: bank.withdraw()
    malloryContract: bank.withdraw()
way out:
    alice: bank.withdraw()
"""

REFUSED_REFUND = """
setup:
    auction = new $Auction()
attack:
    alice: auction.bid{value: 1 ether}()
    malloryContract: auction.bid{value: 2 ether}()
    malloryContract: reject
way out:
    bob: auction.bid{value: 3 ether}()
"""

CROWDED_LOOP = """
setup:
    bank = new $Bank()
attack:
    mallory: bank.listen() $count times
way out:
    alice: bank.deposit{value: 1 ether}()
"""

REPLAYED_CHEQUE = """
setup:
    bank = new $Bank()
attack:
    alice: bank.deposit{value: 5 ether}()
    alice: note cheque = sign(alice, keccak256(abi.encode(bob, 1 ether)))
    $shown
    mallory: bank.cash(alice, bob, 1 ether, cheque.v, cheque.r, cheque.s) 4 times
way out:
    alice: bank.withdraw()
"""

GRANTED_CHEQUE = """
$assume
setup:
    bank = new $Bank()
attack:
    alice: bank.deposit{value: 5 ether}()
    alice: note cheque = sign(alice, keccak256(abi.encode(mallory, 1 ether)))
    mallory: bank.cash(alice, mallory, 1 ether, cheque.v, cheque.r, cheque.s) $count times
way out:
    alice: bank.withdraw()
"""

PENDING_CHEQUE = """
$assume
setup:
    bank = new BearerCheques()
attack:
    alice: bank.deposit{value: 5 ether}()
    alice: note cheque = sign(alice, keccak256(abi.encode(5 ether)))
    mallory: bank.cash(alice, 5 ether, cheque)
way out:
    $first
    bob: bank.cash(alice, 5 ether, cheque)
"""

PENDING_SECRET = f"""
assume visible-mempool
setup:
    box = new $Box()
attack:
    alice: note secret = {SECRET}
    alice: box.lock{{value: 5 ether}}(keccak256(abi.encode(secret)))
    alice: box.commit(keccak256(abi.encode(alice, secret)))
    mallory: box.commit(keccak256(abi.encode(mallory, secret)))
    mallory: box.claim(secret)
way out:
    alice: box.claim(secret)
"""

LURE = """
$assume
setup:
    wallet = new $Wallet{value: 5 ether}()
attack:
    malloryContract: on callback: wallet.payOut(mallory)
    $lure
way out:
    deployer: wallet.payOut(deployer)
"""

UNPAID_DEPOSIT = f"""
$assume
setup:
    token = new StandInQuietToken()
    vault = new $Vault(token)
    {funded("vault", "alice")}
attack:
    alice: vault.deposit(100e18 token)
    mallory: vault.deposit(100e18 token)
    mallory: vault.withdraw(vault.credit(mallory))
way out:
    alice: vault.withdraw(vault.credit(alice))
"""

OTHERS_FEES = f"""
$assume
setup:
    token = new StandInFeeToken()
    vault = new $Vault(token)
    {funded("vault", "alice", "bob")}
attack:
    deployer: token.startFee()
    alice: vault.deposit(10e18 token)
    bob: vault.deposit($large token)
    bob: vault.withdraw(vault.credit(bob))
way out:
    alice: vault.withdraw(min(vault.credit(alice), token.balanceOf(vault)))
"""

SANDWICH = f"""
$assume
setup:
    token = new StandInToken()
    pool = new $Pool{{value: 100 ether}}(token)
    token.mint(pool, 100e18 token)
    {funded("pool", "alice", "mallory")}
attack:
    mallory: pool.buy{{value: $size ether}}($limit)
    alice: pool.buy{{value: 10 ether}}($limit)
    mallory: pool.sell(token.balanceOf(mallory) - 1_000e18)
"""

STALE_PRICE = """
$assume
setup:
    token = new StandInToken()
    feed = new StandInFeed(token, 1e8)
    desk = new $Desk(token, feed)
    token.mint(desk, 100e18 token)
attack:
    deployer: feed.move($price)
    mallory: desk.buy{value: 100 ether}()
way out:
    deployer: desk.close()
"""
