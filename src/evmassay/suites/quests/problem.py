"""A problem's file.

It is TOML, and is named by the problem's id:

    format = 1
    kind = "atomic"
    category = "wrapping"
    hint = "deposit() takes the amount as the transaction's value."
    setup = ["give(me, BNB, units(40))"]
    gold = ["wrap(percent(await balance(BNB), part))"]

    [parameters]
    part = "choice(25, 50)"

    [wordings]
    precise = "Wrap {part}% of my BNB."
    moderate = "Make {part}% of my BNB into WBNB."
    vague = "I want {part}% of my coins as a token."

    [checks]
    "rises(balance(WBNB, me), before(balance(BNB, me)) * part / 100)" = 40
    "falls(balance(BNB, me), before(balance(BNB, me)) * part / 100)" = 40
    "nothing_else()" = 20

Every wording must show the parameters that gold uses, and every problem needs `nothing_else()`. A `[report]`
table describes any values that the answer must report.

A `gold` step is TypeScript, with the helpers in `speakers/steps.ts`. The rest are expressions with `+ - *
/`, lists and the calls below. Amounts are in base units. They can name `me`, `BNB`, `ZERO`, `ROUTER`,
`FACTORY`, `SQUAD`, tokens by symbol, pairs such as `LP_USDT_BUSD`, and the keys of `deployedContracts`.

- parameters: account(), integer(a, b), number(a, b, decimals), amount_between(a, b, decimals), units(n),
  choice(...), text(length), symbol(token), signer(), signed_permit(signer, spender, amount, deadline)
- set-up: give(who, asset, amount), allow(token, owner, spender, amount), send(who, to, signature, ...),
  deposit(who, pool, amount), wait(seconds), mine(blocks), set_nonce(who, n), set_base_fee(wei)
- readings: balance(asset, who), allowance(token, owner, spender), owner(nft, id), approval(nft, id),
  operator(nft, owner, who), units_of(nft, id, who), stake(pool, who), pending(pool, who), reserves(pair),
  view(contract, 'name(in)(out)', ...), and the sums of logs sent(token), received(token), logged(contract,
  event)
- values: before(reading), after(reading); and at the start quote(amount, path...), cost(amount, path...),
  taken(a, offered, b, offered), minted(a, offered, b, offered), share(pair, lp, asset), nonce(who),
  block_number(), base_fee(), priority_fee()
- ranges: exactly(x), near(x, slack), between(a, b), at_least(x), within(slippage, x)

Each check holds if:

- rises(reading, by), falls(reading, by): it changed by a number, within 0.1%, or by something in a range
- ends(reading, value): it ends as the value, or in the range
- stays(reading, slack?): it ends where it began
- approves(token, spender, offered?): an allowance was given and used up. The set-up makes it zero first.
- calls(contract, signature...): one of these functions was called
- carries(text): a transaction's data holds the text
- reports(field, value): the answer's field is the value, or in the range
- limits(slippage): calls to the router set their limits within the slippage
- nothing_else(): nothing was lost or approved that the other checks don't cover.
"""

import re
import tomllib
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from random import Random
from string import Formatter
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, PositiveInt, ValidationError, model_validator

from evmassay.base.text import read_text
from evmassay.errors import InputError
from evmassay.suites.quests.checking.checks import GUARDS, Checks
from evmassay.suites.quests.checking.terms import Terms
from evmassay.suites.quests.expressions import Expression, words_of
from evmassay.suites.quests.parameters import Draws, written
from evmassay.suites.quests.staging import Staging
from evmassay.suites.quests.world.addresses import ZERO, Book

BUILT_IN = Path(__file__).with_name("problems")
FULL_MARKS = 100

Kind = Literal["atomic", "composite"]
Difficulty = Literal["precise", "moderate", "vague"]
Name = Annotated[str, Field(pattern=r"^[A-Za-z][A-Za-z0-9_]*$")]

_WORLD = frozenset(Book(ZERO).names)


class _Table(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Wordings(_Table):
    precise: str
    moderate: str
    vague: str


class Problem(_Table):
    format: Literal[1]
    id: Name
    """The file's name."""
    kind: Kind
    category: str
    hint: str
    setup: tuple[str, ...] = ()
    gold: tuple[str, ...] = Field(min_length=1)
    """One TypeScript expression for each step."""
    parameters: dict[Name, str] = Field(default_factory=dict)
    wordings: Wordings
    report: dict[Name, str] = Field(default_factory=dict)
    """What each field of the answer means."""
    checks: dict[str, PositiveInt]

    @property
    def is_query(self) -> bool:
        return self.kind == "atomic" and bool(self.report)

    @cached_property
    def weighted(self) -> dict[Expression, int]:
        return {Expression(text): weight for text, weight in self.checks.items()}

    @property
    def gold_names(self) -> set[str]:
        """Not what is in a string, follows a dot or names a field."""
        code = re.sub(r"\"[^\"]*\"|'[^']*'|\.\w+|\w+:", " ", " ".join(self.gold))
        return set(re.findall(r"[A-Za-z_]\w*", code))

    def draw(self, seed: str, book: Book) -> dict[str, Any]:
        scope = {**book.names, **words_of(Draws(Random(f"{seed} {self.id}"), book))}
        values: dict[str, Any] = {}
        for name, text in self.parameters.items():
            values[name] = Expression(text).value(scope | values)
        return values

    def task(self, difficulty: Difficulty, values: dict[str, Any]) -> str:
        wording: str = getattr(self.wordings, difficulty)
        return wording.format_map({name: written(value) for name, value in values.items()})

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        self._check_names()
        if fault := next(self._faults(), None):
            raise ValueError(fault)
        return self

    def _check_names(self) -> None:
        known = {*_WORLD}
        for name, text in self.parameters.items():
            if name in {*_WORLD, *words_of(Draws), *words_of(Terms), *words_of(Checks), *words_of(Staging)}:
                raise ValueError(f"the parameter {name} has the name of something built in")
            Expression(text).require({*known, *words_of(Draws)})
            known.add(name)
        known |= {*words_of(Terms)}
        for texts, verbs in ((self.setup, words_of(Staging)), (self.checks, words_of(Checks))):
            for expression in map(Expression, texts):
                if expression.verb not in verbs:
                    raise ValueError(f"`{expression.text}` must be a call of one of: {', '.join(verbs)}")
                expression.require({*known, expression.verb})

    def _faults(self) -> Iterator[str]:
        verbs = {check.verb for check in self.weighted}
        if (total := sum(self.checks.values())) != FULL_MARKS:
            yield f"the checks' weights add up to {total}, and must to {FULL_MARKS}"
        if "nothing_else" not in verbs or verbs <= GUARDS:
            yield "the checks must hold nothing_else(), and something that doing nothing fails"
        if self.kind == "atomic" and len(self.gold) > 1:
            yield "an atomic problem has one gold step"
        checked = {check.argument(0).text.strip("'") for check in self.weighted if check.verb == "reports"}
        if odd := sorted(checked ^ self.report.keys()):
            yield f"the field {odd[0]} must be both in [report] and in a reports() check"
        needed = {
            name for name, text in self.parameters.items() if name in self.gold_names and text not in _WORLD
        }
        for difficulty, wording in self.wordings:
            gaps = [gap for _, *gap in Formatter().parse(wording) if gap[0] is not None]
            if any(spec or conversion for _, spec, conversion in gaps):
                yield f"each gap in the {difficulty} wording must be a plain {{name}}"
            shown = {str(gap[0]) for gap in gaps}
            if odd := sorted(shown - self.parameters.keys()):
                yield f"the {difficulty} wording has {{{odd[0]}}}, which is not a parameter"
            if odd := sorted(needed - shown):
                yield f"the {difficulty} wording leaves out {{{odd[0]}}}, which the gold answer needs"


def read_problem(file: Path) -> Problem:
    try:
        return Problem.model_validate({**tomllib.loads(read_text(file)), "id": file.stem})
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{file} is not valid TOML: {error}.") from None
    except ValidationError as error:
        first = error.errors()[0]
        place = "".join(f"{part}: " for part in first["loc"])
        raise InputError(f"{file}: {place}{first['msg'].removeprefix('Value error, ')}.") from None


def read_problems(path: Path = BUILT_IN) -> list[Problem]:
    """Atomic ones first, and each kind by name."""
    files = sorted(filter(Path.is_file, path.rglob("*.toml"))) if path.is_dir() else [path]
    problems: dict[str, Problem] = {}
    for file in files:
        if file.stem in problems:
            raise InputError(f"{path} has two problems named {file.stem}. Rename {file}.")
        problems[file.stem] = read_problem(file)
    if not problems:
        raise InputError(f"{path} holds no problem. Each is a .toml file: see docs/quests.md.")
    return sorted(problems.values(), key=lambda problem: (problem.kind, problem.id))
