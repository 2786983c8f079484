"""What one passage or path gives away."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from evmassay.datasets.leaks.answers import Answers
from evmassay.datasets.leaks.cues import cue, telling_stems
from evmassay.datasets.leaks.model import Grade
from evmassay.datasets.sanitize.words import is_generic, words_of

_NUMBERED = re.compile(r"(?i)(?:case|task|sample|challenge|problem|test)[-_]?\d+")
_CLASSES_OF_A_LIST = 3


@dataclass(frozen=True)
class RuleMatch:
    grade: Grade
    reason: str
    offset: int = 0


def in_prose(text: str, answers: Answers) -> RuleMatch | None:
    """A comment, a string or a paragraph."""
    if found := cue("verdict").search(text):
        return RuleMatch("severe", "declares the code free of bugs", found.start())
    if found := cue("marker").search(text):
        return RuleMatch("severe", "marks a bug", found.end() - 1)
    incident, lack = cue("incident").search(text), cue("lack").search(text)
    is_defence = not incident and cue("defence").search(text[: lack.start()] if lack else text)
    if not is_defence:
        if (label := answers.type_in(text)) and not _is_only_a_topic(label, text):
            return RuleMatch("severe", f"names the label {label}", _line_with(label, text))
        if answers.is_retold_in(text):
            return RuleMatch("severe", "retells a label's description")
        if story := incident or cue("threat").search(text):
            if lack or cue("mechanism").search(text) or answers.function_in(text):
                return RuleMatch("severe", "tells how an attack works", story.start())
            return RuleMatch("moderate", "tells of an attack", story.start())
        if lack:
            grade: Grade = "severe" if answers.function_in(text) else "moderate"
            return RuleMatch(grade, "says that a safeguard is absent", lack.start())
    if found := cue("hint").search(text):
        return RuleMatch("moderate", "says where to look", found.start())
    return None


def in_name(name: str, answers: Answers) -> RuleMatch | None:
    words = " ".join(words_of(name))
    if cue("telling_name").search(words):
        return RuleMatch("severe", "the name marks a bug")
    if not cue("guarding_name").search(words) and _names_a_fault(words) and (label := answers.type_in(name)):
        return RuleMatch("severe", f"names the label {label}")
    if cue("suggestive_name").search(words):
        return RuleMatch("moderate", "the name tells of an attack")
    return None


def in_path_part(part: str, answers: Answers) -> RuleMatch | None:
    stem = re.sub(r"\.\w+$", "", part)
    words = " ".join(words_of(stem))
    # `SafeCast` and `FixedPoint` are names of code; `safe/` and `vault_fixed` are verdicts.
    if cue("telling_path").search(re.sub(r"[-_.]", " ", stem)) and not re.search(
        "(?i)fixed.point|safe.math", stem
    ):
        return RuleMatch("severe", "the path gives the verdict")
    if cue("bug_class").search(words) and (" no " in f" {words}" or not cue("guarding_name").search(words)):
        return RuleMatch("severe", "the path names a kind of bug")
    if hit := in_name(stem, answers):
        return hit
    if (numbered := _NUMBERED.match(stem)) and (rest := telling_stems(stem[numbered.end() :])):
        if rest & answers.type_stems:
            return RuleMatch("severe", "the path shares a word with the label")
        return RuleMatch("moderate", "the path describes the case")
    if not cue("guarding_name").search(words) and stem.islower() and (label := answers.type_in(stem)):
        return RuleMatch("severe", f"names the label {label}")
    return None


def in_prompt(paragraph: str, case: str, answers: Answers) -> Iterator[RuleMatch]:
    """Any prompt speaks of attacks and lists kinds of bug. Only what singles out this case counts."""
    numbered = _NUMBERED.search(case)
    own = re.compile(rf"(?<![\w-]){re.escape(numbered[0] if numbered else case)}(?!\w)" if case else "(?!)")
    kinds = {each[0] for each in cue("bug_class").finditer(" ".join(words_of(paragraph)))}
    is_list = len(kinds) >= _CLASSES_OF_A_LIST or len(re.findall(r"(?m)[,|]|^\s*[-*] ", paragraph)) >= 3
    for line in re.finditer(r".+", paragraph):
        text, is_own = line[0], bool(own.search(line[0]))
        if is_own and (
            telling_stems(own.sub("", text)) & answers.type_stems
            or answers.function_in(text)
            or re.search(r"(?i)\|\s*clean\b", text)
        ):
            yield RuleMatch("severe", "the prompt gives this case's answer", line.start())
        elif is_own and text.count("|") > 1:
            yield RuleMatch("moderate", "the prompt describes this case", line.start())
        elif (label := answers.type_in(text)) and not is_list:
            yield RuleMatch("severe", f"the prompt names the label {label}", line.start())
        elif answers.is_retold_in(text):
            yield RuleMatch("severe", "the prompt retells a label's description", line.start())
        elif cue("incident").search(text):
            yield RuleMatch("moderate", "the prompt tells of an attack", line.start())


def in_output(paragraph: str, answers: Answers) -> Iterator[RuleMatch]:
    """What a tool prints names kinds of bug in libraries, manuals and tests. It must also point at one."""
    for line in re.finditer(r".+", paragraph):
        if (label := answers.type_in(line[0])) and (
            answers.function_in(line[0]) or cue("marker").search(line[0])
        ):
            yield RuleMatch("severe", f"a tool's output gives the label {label}", line.start())
        elif answers.is_retold_in(line[0]):
            yield RuleMatch("severe", "a tool's output retells a label's description", line.start())


def _is_only_a_topic(label: str, text: str) -> bool:
    """Sound code speaks of access control too. It takes a fault, or the label's own spelling, to leak."""
    words = words_of(label)
    if not all(map(is_generic, words)) or _names_a_fault(" ".join(words)) or (words[1:] and label in text):
        return False
    return not any(cue(each).search(text) for each in ("incident", "threat", "lack", "fault"))


def _names_a_fault(words: str) -> bool:
    """`AccessControl` is ordinary code even where the label is `access_control`."""
    return bool(cue("bug_class").search(words) or cue("mechanism").search(words))


def _line_with(label: str, text: str) -> int:
    wanted = telling_stems(label)
    return max(re.finditer(r".+", text), key=lambda line: len(wanted & telling_stems(line[0]))).start()
