"""Grade all that a model would get of one case."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from evmassay.datasets.leaks.answers import Answers, functions_named
from evmassay.datasets.leaks.cues import cue
from evmassay.datasets.leaks.model import GRADES, Graded, Label, Leak
from evmassay.datasets.leaks.passages import Passage, passages
from evmassay.datasets.leaks.rules import RuleMatch, in_name, in_output, in_path_part, in_prompt, in_prose
from evmassay.datasets.sanitize.constants import is_telling
from evmassay.datasets.sanitize.result import ADDRESS
from evmassay.datasets.sanitize.words import Respelling, own_words
from evmassay.solidity.files import tidy

_LONGEST_QUOTE = 240
_OF_A_DEPENDENCY = re.compile(r"(?<![\w-])(node_modules|lib|dependencies|@[\w.-]+)/[\w@./+-]+")
"""Its paths are its authors' own, and say nothing of a case."""


def grade_leaks(
    files: Mapping[str, str],
    *,
    prompts: Mapping[str, str] | None = None,
    outputs: Mapping[str, str] | None = None,
    labels: Sequence[Label] = (),
    name: str = "",
    identity: Iterable[str] = (),
) -> Graded:
    """`prompts` holds the other texts that the model gets, each under a title; `outputs`, those of tools.

    `name` is not taken to be shown. Its unusual words, and those of `identity`, are what names the project.
    """
    texts = {path: tidy(text) for path, text in files.items()}
    lines = {path: text.split("\n") for path, text in texts.items()}
    found = [each for path, text in texts.items() for each in passages(path, text)]
    answers = Answers(labels)
    leaks = list(_in_paths(texts, answers))
    for passage in found:
        rule = in_name if passage.place == "name" else in_prose
        hit = rule(passage.text, answers)
        if (
            hit
            and passage.place in ("name", "string")
            and cue("alarm").search(lines[passage.file][passage.line - 1])
        ):
            hit = rule(passage.text, Answers(()))
        if hit:
            leaks.append(_leak(passage, hit, lines))
    shown = {line.strip() for each in lines.values() for line in each}

    def paragraphs(given: Mapping[str, str] | None) -> Iterator[Passage]:
        for title, prompt in (given or {}).items():
            # Source that is quoted in a prompt has been read already, by better rules.
            lines[title] = ["" if line.strip() in shown else line for line in tidy(prompt).split("\n")]
            text = _OF_A_DEPENDENCY.sub("-", "\n".join(lines[title]))
            yield from (replace(each, place="prompt", file=title) for each in passages("", text))

    asked, printed = list(paragraphs(prompts)), list(paragraphs(outputs))
    leaks += [_leak(each, hit, lines) for each in printed for hit in in_output(each.text, answers)]
    leaks += [_leak(each, hit, lines) for each in asked for hit in in_prompt(each.text, name, answers)]
    words = own_words([name]) | {
        word.lower() for each in identity for word in re.findall("[A-Za-z]{2,}", each)
    }
    leaks += _identity([*found, *asked], texts, words, lines)
    worst = {(each.file, each.line): each for each in sorted(leaks, key=_rank, reverse=True)}
    ordered = sorted((each for each in leaks if worst[each.file, each.line] is each), key=_rank)
    return Graded(tuple(ordered), _missing(found, texts, answers, words))


def _rank(leak: Leak) -> int:
    return GRADES.index(leak.grade)


def _leak(passage: Passage, hit: RuleMatch, lines: Mapping[str, Sequence[str]]) -> Leak:
    line = passage.line + passage.text.count("\n", 0, hit.offset)
    text = lines[passage.file][line - 1].strip()
    start = max(0, text.find(passage.text[hit.offset :][:20]) - 80) if len(text) > _LONGEST_QUOTE else 0
    return Leak(
        hit.grade, passage.place, passage.file, line, text[start : start + _LONGEST_QUOTE], hit.reason
    )


def _in_paths(paths: Iterable[str], answers: Answers) -> Iterator[Leak]:
    first = {part: path for path in reversed(list(paths)) for part in path.split("/")}
    for part, path in first.items():
        if hit := in_path_part(part, answers):
            yield Leak(hit.grade, "path", path, None, path, hit.reason)


def _identity(
    found: Sequence[Passage], paths: Iterable[str], words: set[str], lines: Mapping[str, Sequence[str]]
) -> Iterator[Leak]:
    """One sample of each sign in each kind of place: a project names itself on hundreds of lines."""
    mask = Respelling({word: "_" * len(word) for word in words})
    samples: dict[tuple[str, str], Leak] = {}
    for passage in found:
        text, hit = passage.text, None
        if (masked := mask(text)) != text:
            hit = RuleMatch(
                "identity", "names the project", next(at for at, c in enumerate(text) if c != masked[at])
            )
        elif address := next((each for each in ADDRESS.finditer(text) if is_telling(each[0])), None):
            hit = RuleMatch("identity", "gives an address", address.start())
        elif passage.place == "comment" and (credit := cue("credit").search(text)):
            hit = RuleMatch("identity", "names the authors", credit.start())
        if hit and (passage.place, hit.reason) not in samples:
            samples[passage.place, hit.reason] = _leak(passage, hit, lines)
    yield from samples.values()
    if path := next((each for each in paths if mask(each) != each), None):
        yield Leak("identity", "path", path, None, path, "names the project")


def _missing(
    found: Sequence[Passage], texts: Mapping[str, str], answers: Answers, identity: set[str]
) -> tuple[str, ...]:
    names = {each.text for each in found if each.place == "name"}
    stories = (each.text for each in found if each.place == "comment" and cue("incident").search(each.text))
    mentioned = [
        *answers.mentioned_functions(identity),
        *(n for each in stories for n in functions_named(each)),
    ]
    absent = [each for each in answers.functions if not _is_defined(each, names, texts)]
    return tuple(dict.fromkeys((*absent, *(each for each in mentioned if each not in names))))


def _is_defined(function: str, names: set[str], texts: Mapping[str, str]) -> bool:
    """A call of it, or an interface that declares it, shows nothing of its bug."""
    if function not in names:
        return function in ("constructor", "fallback") and bool(texts)
    solidity = [text for path, text in texts.items() if path.lower().endswith(".sol")]
    only_used = re.compile(rf"\bfunction\s+{re.escape(function)}\s*\([^{{;]*;|\.\s*{re.escape(function)}\b")
    rest = [only_used.sub("", text) if text in solidity else text for text in texts.values()]
    pairs = zip(texts, rest, strict=True)
    return any(each.place == "name" and each.text == function for pair in pairs for each in passages(*pair))
