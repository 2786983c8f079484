"""Who, of the accounts in a set-up, owns the contracts and who uses them."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping

from evmassay.chain.engine import address_of
from evmassay.chain.machine import Machine
from evmassay.plan import guesses
from evmassay.scenario import abi
from evmassay.scenario.model import CAST, Actor, Code
from evmassay.system.setup import cheats
from evmassay.system.setup.naming import fresh
from evmassay.system.setup.simulation import SENDER_KEY, TEST_KEY, Simulation, made_up_key

_HAS_ROLE = "hasRole(bytes32,address)"


def cast(
    simulation: Simulation, audited: Mapping[int, Code], names: Mapping[int, str], machine: Machine
) -> tuple[Actor, ...]:
    """The usual cast, but that the owner and one user are the set-up's own. `machine` stands at its end."""
    ours = [int.from_bytes(made_up_key(name)) for name in (TEST_KEY, SENDER_KEY, *simulation.variables)]
    keys = {address_of(key.to_bytes(32)): key for key in (*ours, *cheats.keys(simulation.frames))}
    test, sender = list(keys)[:2]
    callers = [frame.caller for frame in simulation.frames if frame.address in audited]
    people = [a for a in dict.fromkeys((*callers, *keys, *names)) if a and not machine.code(a)]
    votes = Counter(_signs_of_owning(simulation, audited, people, machine))
    owner = next((address for address, _ in votes.most_common(1)), test)
    deployer, alice, bob, *attackers = CAST
    actors = [Actor(deployer.name, deployer.role, None, owner, keys.get(owner)), alice, bob, *attackers]
    # What she has paid in is then something to steal.
    users = (a for a in _callers(simulation, audited) if a in people and a not in (owner, test, sender))
    if (user := next(users, None)) is not None:
        name = fresh(names.get(user, bob.name), (actor.name for actor in CAST if actor is not bob))
        actors[2] = Actor(name, "user", None, user, keys.get(user))
    return tuple(actors)


def _callers(simulation: Simulation, audited: Collection[int]) -> Iterator[int]:
    return (f.caller for f in simulation.frames if f.address in audited and f.ok and f.kind == "CALL")


def _signs_of_owning(
    simulation: Simulation, audited: Mapping[int, Code], people: list[int], machine: Machine
) -> Iterator[int]:
    """A contract's own word counts for more than who created it."""
    for address, code in audited.items():
        for function in code.functions:
            gives_address = [p.type for p in function.outputs] == ["address"] and not function.inputs
            if gives_address and guesses.says(function.name, "owner admin governance governor"):
                answer = int.from_bytes(machine.read(address, abi.selector(function.signature)) or b"")
                yield from [answer] * 3 * (0 < answer < 2**160 and not machine.code(answer))
        for person in people if _HAS_ROLE in code.by_signature else ():
            is_admin = machine.read(address, abi.selector(_HAS_ROLE) + person.to_bytes(64))
            yield from [person] * 3 * any(is_admin or b"")
    yield from (
        f.caller for f in simulation.frames if f.creates and f.address in audited and f.caller in people
    )
