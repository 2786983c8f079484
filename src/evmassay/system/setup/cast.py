"""Who, of the accounts in a set-up, owns the contracts and who uses them."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence

from evmassay.chain.machine import Machine
from evmassay.plan import guesses
from evmassay.scenario import abi
from evmassay.scenario.model import CAST, Actor, Code
from evmassay.system.setup.forge import TEST_KEY, place_of
from evmassay.system.setup.naming import fresh
from evmassay.system.setup.simulation import Simulation

NAMES = ("alice", "bob", "carol", "dave", "erin", "frank", "grace", "heidi", "ivan", "judy", "pat", "sam")
"""For the users whom a test gives no name."""
_HAS_ROLE = "hasRole(bytes32,address)"


def cast(
    owner: int,
    known: Sequence[int],
    holders: Collection[int],
    newcomers: int,
    keys: Mapping[int, int],
    labels: Mapping[int, str],
    taken: Collection[str],
) -> tuple[Actor, ...]:
    """The first user is a newcomer. The second is one of the `holders`, whose deposit can be stolen."""
    deployer, _, _, *attackers = CAST
    names = [*taken, *(actor.name for actor in (deployer, *attackers))]
    labelled = {}
    for address in (address for address in known if address in labels):
        labelled[address] = fresh(labels[address], names)
        names.append(labelled[address])
    free = (name for name in NAMES if name not in names)
    drawn = [Actor(next(free), "user") for _ in range(newcomers)]
    users = [Actor(labelled.get(a) or next(free), "user", None, a, keys.get(a)) for a in known]
    early = [user for user in users if user.address in holders][:1]
    rest = [*drawn[1:], *(user for user in users if user not in early)]
    return (
        Actor(deployer.name, deployer.role, None, owner, keys.get(owner)),
        drawn[0],
        *early,
        *rest,
        *attackers,
    )


def owner_of(
    simulation: Simulation, audited: Mapping[int, Code], named: Collection[int], machine: Machine
) -> int:
    """`machine` stands at the end of the set-up, and `named` holds the accounts with a key or a label."""
    callers = [frame.caller for frame in simulation.frames if frame.address in audited]
    people = [a for a in dict.fromkeys((*callers, *named)) if a and not machine.code(a)]
    votes = Counter(_signs_of_owning(simulation, audited, people, machine))
    return next((address for address, _ in votes.most_common(1)), place_of(TEST_KEY))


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
