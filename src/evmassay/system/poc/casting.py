"""Who in a proof of concept is the attacker, and which contracts are hers.

Names only order the guesses. Whoever is cast, her part is played by a new account with no rights.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from evmassay.chain.engine import address_of
from evmassay.errors import InputError
from evmassay.scenario.assets import APPROVE, BALANCE_OF, MINT, TOKEN_PLUMBING, TRANSFER
from evmassay.scenario.properties import CHEATCODES
from evmassay.scenario.validate import is_key
from evmassay.solidity.outline import lineage
from evmassay.solidity.project import Artifact
from evmassay.solidity.syntax import without_comments
from evmassay.system.poc.deeds import Deed, deeds_of
from evmassay.system.poc.running import Run
from evmassay.system.recording.creations import creations_of
from evmassay.system.recording.takes import Take
from evmassay.system.setup import cheats
from evmassay.system.setup.actions import actions_of, sent_in
from evmassay.system.setup.forge import TEST_KEY, place_of
from evmassay.system.setup.frames import Frame
from evmassay.system.setup.recognition import artifact_of, audited_base, by_signature
from evmassay.system.setup.start import Start, start_of

NOBODY, THE_TEST = "none", "this"
"""What `--attacker` takes besides the test's own names."""
_HOSTILE = re.compile(
    "attack|hack|exploit|malicious|mallory|evil|thief|adversar|accomplice|sybil|griefer|^eve$|^bad",
    re.IGNORECASE,
)
_PRANKED = re.compile(r"(?:[pP]rank|[hH]oax)\(\s*(?:address\(\s*)?([A-Za-z_][\w.\[\]]*)\s*[,)]")
_LITERAL = re.compile(r"(\w+)\s*=\s*(?:payable\()?(address\(|vm\.addr\(|)(0x[0-9a-fA-F]+|\d[\d_]*)\)*\s*;")
_ASSIGNED = re.compile(r"(\w+)\s*=\s*(?:[\w.]+\(\s*)*new\s+(\w+)")
_MOST_GUESSES = 3


@dataclass(frozen=True)
class Casting:
    people: tuple[int, ...]
    """The attackers' accounts. The owner or the test is one only for what a stranger can do in the test."""
    contracts: tuple[int, ...]
    is_told: bool
    """The user has named her, or the test's own names have."""
    from_line: int = 0
    """Where the test turns attacker. Before it, what it does in its own name is honest."""
    beneficiaries: tuple[int, ...] = ()
    """Accounts that send nothing, and that stand for her in her own steps."""


class Company:
    """The accounts of one run."""

    def __init__(self, run: Run) -> None:
        self.run, self.test = run, place_of(TEST_KEY)
        self.start: Start = start_of(run.project, run.test, run.simulation, is_named=False)
        made = {f.address: f.output for f in run.frames if f.creates and f.ok}
        there = {a.address: a.code for a in self.start.state.accounts if a.code}
        self.artifacts: dict[int, Artifact | None] = {
            address: artifact_of(code, run.project) for address, code in (there | made).items()
        }
        """Of every contract. None if no source has its code."""
        self.audited = {
            address for address, each in self.artifacts.items() if each and self._is_audited(each)
        }
        sends = tuple(sent_in(actions_of(run.ran.frames, 0, 0)))
        later = creations_of(Take("", run.project, sends), self.start).contracts
        # A proxy or a clone is known by what is behind it.
        behind = {address: each.artifact for address, each in self.start.register.contracts.items()}
        for address, artifact in (
            behind | {address: each.artifact for address, each in later.items()}
        ).items():
            if artifact and self._is_audited(artifact) and address in self.artifacts:
                self.audited.add(address)
        self.deeds = deeds_of(run, self.audited)
        self.keys = {**self.start.keys, **cheats.keys(run.ran.frames)}

    @cached_property
    def owner(self) -> int:
        """If the set-up deploys nothing, the account that creates the first audited contract."""
        if self.start.register.audited:
            return self.start.owner
        creators = (f.caller for f in self._creations if f.address in self.audited)
        return next((each for each in creators if each not in self.artifacts), self.test)

    @cached_property
    def names(self) -> dict[int, str]:
        """What the test calls each account: by a label, or else by the variable that holds it."""
        quoted, found = self.run.compiled.listing.quoted, dict(self._declared())
        places = {
            (line, frame.word(0)) for frame, line in self._lined if any(map(frame.calls, cheats.PRANKS))
        }
        for line, address in sorted((each for each in places if each[1] not in found), reverse=True):
            pranked = _PRANKED.search(quoted(line)) if line else None
            # A helper's parameter stands for several accounts.
            if pranked and sum(other == line for other, _ in places) == 1 and pranked[1] != THE_TEST:
                found[address] = pranked[1]
        made: Counter[tuple[int, str]] = Counter()
        for deed in (deed for deed in self.deeds if deed.line and deed.frame and deed.frame.creates):
            assert deed.frame
            kind = artifact.name if (artifact := self.artifacts.get(deed.frame.address)) else ""
            variables = [name for name, new in _ASSIGNED.findall(quoted(deed.line)) if new == kind]
            for name in variables[made[deed.line, kind] :][:1]:
                found[deed.frame.address] = name
            made[deed.line, kind] += 1
        return found | dict(self.start.labels) | cheats.labels(self.run.ran.frames)

    def _declared(self) -> Iterator[tuple[int, str]]:
        """The variables of the test and its bases that are given a literal address or key."""
        project = self.run.project
        for source in dict.fromkeys(each.source for each in lineage(project, self.run.test)[::-1]):
            for name, maker, digits in _LITERAL.findall(without_comments(project.sources[source].text)):
                number = int(digits.replace("_", ""), 16 if digits.startswith("0x") else 10)
                if maker != "vm.addr(":
                    yield from [(number, name)] * (0 < number < 2**160 and bool(maker or len(digits) == 42))
                elif is_key(number):
                    yield address_of(number.to_bytes(32)), name

    def called(self, address: int) -> str:
        artifact = self.artifacts.get(address)
        if address == self.test:
            return "the test contract"
        return self.names.get(address) or (artifact.name if artifact else f"{address:#042x}")

    def is_declared_here(self, address: int) -> bool:
        """Whether its code is the test's own, and no file of the project's."""
        artifact = self.artifacts[address]
        if artifact is None:
            return address not in self.audited
        return artifact.source == self.run.compiled.source

    def castings(self, wanted: Sequence[str]) -> Iterator[Casting]:
        """The likeliest first. Raises InputError for a name that the test does not have."""
        if list(wanted) == [NOBODY]:
            yield Casting((), (), is_told=True)
            return
        if wanted:
            yield self._cast([address for name in wanted for address in self._named(name)], is_told=True)
            return
        hostile = [address for address in self._people if _HOSTILE.search(self.names.get(address, ""))]
        first = self._cast(hostile, is_told=True)
        if first.people or first.contracts:
            yield first
        if hostile:
            if not any(deed.sender in hostile for deed in self.deeds):
                yield from (replace(each, beneficiaries=tuple(hostile)) for each in self._as_the_test())
            return
        acting = (d.sender for d in self.deeds[::-1] if not d.in_set_up and self._reaches_the_audited(d))
        senders = [a for a in dict.fromkeys(acting) if a is not None and a not in self.artifacts]
        guesses: list[Casting] = []
        for address in senders[:_MOST_GUESSES]:
            guesses += self._as_the_test() if address == self.test else [self._cast([address], is_told=False)]
        yield from (each for each in guesses if replace(each, is_told=True) != first)
        yield from filter(None, map(self._with_accomplices, guesses))
        yield Casting((), (), is_told=False)

    def _with_accomplices(self, casting: Casting) -> Casting | None:
        """One who does nothing but approve her may be a second account of hers, and no victim."""
        sent = [deed.frame for deed in self.deeds if deed.frame]
        approvals = [frame for frame in sent if frame.calls(APPROVE) and frame.word(0) in casting.people]
        others = {*casting.people, self.test, self.owner, *self.artifacts}
        others.update(frame.caller for frame in sent if frame not in approvals)
        helpers = dict.fromkeys(frame.caller for frame in approvals if frame.caller not in others)
        return replace(casting, people=(*casting.people, *helpers)) if helpers else None

    def _as_the_test(self) -> Iterator[Casting]:
        """It may set the scene first. So it attacks from its first call of a function, or with its last."""
        own = [
            d
            for d in self.deeds
            if d.sender == self.test and not d.in_set_up and d.frame and not d.frame.creates
        ]
        calls = [d.line for d in own if self._reaches_the_audited(d) and not _is_a_payment(d)]
        for line in dict.fromkeys((*calls[:1], *calls[-1:]) or [0]):
            yield replace(self._cast([self.test], is_told=False), from_line=line)

    def _named(self, name: str) -> list[int]:
        def names_of(address: int) -> set[str]:
            artifact = self.artifacts.get(address)
            own = THE_TEST if address == self.test else self.names.get(address, "")
            return {own, artifact.name if artifact else ""} - {""}

        everyone = dict.fromkeys((*self._people, *(f.address for f in self._creations)))
        number = int(name, 16) if re.fullmatch("0x[0-9a-fA-F]{1,40}", name) else None
        found = [address for address in everyone if address == number or name in names_of(address)]
        if not found:
            known = sorted({each for address in everyone for each in names_of(address)})
            raise InputError(
                f"It has no account named {name}. Give an address, or one of: {', '.join(known)}."
            )
        return found

    def _cast(self, chosen: Sequence[int], *, is_told: bool) -> Casting:
        people = [address for address in chosen if address not in self.artifacts]
        contracts = [f.address for f in self._creations if f.address in chosen or self._is_hers(f, people)]
        if not people:
            driving = (d.sender for d in self.deeds if d.frame and d.frame.address in contracts)
            others = (self.test, self.owner, *self.artifacts)
            people = [a for a in dict.fromkeys(driving) if a is not None and a not in others]
            contracts += (
                f.address for f in self._creations if f.address not in contracts and self._is_hers(f, people)
            )
        # What her contracts create is hers too.
        for frame in (frame for frame in self.run.frames if frame.creates and frame.ok):
            if frame.caller in contracts and frame.address not in (*contracts, *self._in_the_project):
                contracts.append(frame.address)
        return Casting(tuple(people), tuple(contracts), is_told)

    def _is_hers(self, creation: Frame, people: Sequence[int]) -> bool:
        address, artifact = creation.address, self.artifacts[creation.address]
        if creation.caller in people and creation.caller not in (self.test, self.owner):
            return True
        if address in self._in_the_project:
            return False
        names = (self.names.get(address, ""), artifact.name if artifact else "")
        is_token = artifact is not None and BALANCE_OF in by_signature(artifact)
        uses = [deed for deed in self.deeds if deed.frame and deed.frame.address == address]
        honest = [deed for deed in self.deeds if deed.frame and self._is_honest(deed, people)]
        is_trusted = any(_mentions(deed, address) and deed not in uses for deed in honest)
        is_used = any(deed.sender not in (self.test, self.owner) for deed in uses if deed in honest)
        if any(map(_HOSTILE.search, names)):
            return not (is_token and (is_trusted or is_used))
        if self.run.compiled.stands_alone or not self.is_declared_here(address) or is_used:
            return False
        deployments = (frame for frame in self._creations if frame.address in self.audited)
        is_a_part = any(address.to_bytes(32) in frame.data for frame in deployments)
        if is_a_part or any(f.creates and f.address in self.audited for f in self._frames_of(uses)):
            return False
        acts = any(map(self._reaches_the_audited, uses)) or any(f.destructs for f in self._frames_of(uses))
        is_handed = any(_mentions(deed, address) for deed in self.deeds if deed.frame and deed not in uses)
        return (acts and not is_token) or (is_handed and not is_trusted)

    def _is_honest(self, deed: Deed, people: Sequence[int]) -> bool:
        assert deed.frame
        if deed.sender not in people:
            return deed.sender not in self.artifacts
        is_deployment = deed.frame.creates and deed.frame.address in self.audited
        return deed.sender in (self.test, self.owner) and (deed.in_set_up or is_deployment)

    def _reaches_the_audited(self, deed: Deed) -> bool:
        calls = (f for f in self._frames_of([deed]) if f.kind in ("CALL", "DELEGATECALL"))
        return any(f.address in self.audited for f in calls)

    @staticmethod
    def _frames_of(deeds: Sequence[Deed]) -> Iterator[Frame]:
        return (frame for deed in deeds if deed.frame for frame in (deed.frame, *deed.inner))

    def _is_audited(self, artifact: Artifact) -> bool:
        project = self.run.project
        return project.sources[artifact.source].in_scope or audited_base(artifact, project) is not None

    @cached_property
    def _in_the_project(self) -> set[int]:
        return set() if self.run.compiled.stands_alone else self.audited

    @cached_property
    def _creations(self) -> list[Frame]:
        frames = (deed.frame for deed in self.deeds)
        return [frame for frame in frames if frame and frame.creates and frame.ok]

    @cached_property
    def _people(self) -> list[int]:
        senders = (deed.sender for deed in self.deeds if deed.sender is not None)
        frames = [deed.frame for deed in self.deeds if deed.frame]
        named = (a for a in self.names if any(a == f.address or a.to_bytes(32) in f.data for f in frames))
        return [a for a in dict.fromkeys((*senders, *named, self.test)) if a not in self.artifacts]

    @property
    def _lined(self) -> Iterator[tuple[Frame, int]]:
        pairs = zip(self.run.frames, self.run.lines, strict=True)
        return ((frame, line) for frame, line in pairs if frame.address == CHEATCODES)


def _is_a_payment(deed: Deed) -> bool:
    return deed.frame is not None and (not deed.frame.data or deed.frame.calls(TRANSFER))


def _mentions(deed: Deed, address: int) -> bool:
    """To be funded is not to be trusted."""
    assert deed.frame
    if any(deed.frame.calls(each) for each in (*TOKEN_PLUMBING, MINT)) and not deed.inner:
        return False
    return address.to_bytes(32) in deed.frame.data or (
        address >> 96 > 0 and address.to_bytes(20) in deed.frame.data
    )
