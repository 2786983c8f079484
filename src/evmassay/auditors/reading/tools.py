"""Tools with which a model reads a project. They see the compiled sources, and never the disk."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping

import regex
from inspect_ai.tool import ToolDef, ToolError

from evmassay.auditors.protocol import Scope

_MOST_CHARACTERS = 24_000
_MOST_MATCHES = 60
_LONGEST_MATCH = 200
_MOST_REPEATS = 10_000
_SEARCH_SECONDS = 1.0


def numbered(lines: Iterable[str], first: int = 1) -> str:
    return "\n".join(f"{number}| {line}".rstrip() for number, line in enumerate(lines, first))


def lines_of(text: str) -> list[str]:
    """Not splitlines: the compiler's lines end at a line feed alone."""
    return text.encode(errors="replace").decode().removesuffix("\n").split("\n")


class Library:
    """One for each conversation. Whatever a tool leaves out, it says so, and how to get the rest."""

    def __init__(self, texts: Mapping[str, str], audited: Iterable[str] = ()) -> None:
        self.files = {file: lines_of(text) for file, text in sorted(texts.items())}
        self._audited = frozenset(audited)
        self._seen: dict[str, set[int]] = defaultdict(set)

    @classmethod
    def of(cls, scope: Scope) -> "Library":
        sources = scope.sources_by_file
        audited = (scope.files[target.source] for target in scope.targets)
        return cls({file: source.text for file, source in sources.items()}, audited)

    @property
    def tools(self) -> list[ToolDef]:
        return [
            ToolDef(tool, tool.__name__) for tool in (self.list_files, self.read_source, self.search_source)
        ]

    def listing(self) -> str:
        return "\n".join(
            f"{file} ({len(lines)} lines{', under audit' if file in self._audited else ''})"
            for file, lines in sorted(self.files.items(), key=lambda item: item[0] not in self._audited)
        )

    def unread(self, file: str) -> list[int]:
        """The lines with any text that `read_source` has not shown."""
        lines = enumerate(self.files[file], 1)
        return [number for number, line in lines if line.strip() and number not in self._seen[file]]

    def named(self, file: str) -> str | None:
        """Models shorten paths, so the end of just one will do."""
        file = file.removeprefix("./")
        endings = [each for each in self.files if each.endswith(f"/{file}") or file.endswith(f"/{each}")]
        return file if file in self.files else endings[0] if len(endings) == 1 else None

    async def list_files(self) -> str:
        """List the project's Solidity files, those under audit first."""
        return self.listing()

    async def read_source(self, file: str, start_line: int = 1, end_line: int | None = None) -> str:
        """Read a Solidity file, with line numbers.

        Args:
            file: Its name, as list_files gives it.
            start_line: The first line to show.
            end_line: The last line to show. Leave it out to read to the end.
        """
        name = self.named(file)
        if name is None:
            raise ToolError(f"There is no file {file!r}. list_files names them.")
        lines, first = self.files[name], max(1, start_line)
        last = min(end_line or len(lines), len(lines))
        if first > last:
            raise ToolError(f"{name} has lines 1 to {len(lines)}.")
        shown, size = list[str](), 0
        for line in lines[first - 1 : last]:
            size += len(line) + 8
            if shown and size > _MOST_CHARACTERS:
                break
            shown.append(line)
        following = first + len(shown)
        self._seen[name].update(range(first, following))
        rest = f"\n[Lines {following} to {last} are not shown. Ask again from line {following}.]"
        return numbered(shown, first) + (rest if following <= last else "")

    async def search_source(self, pattern: str) -> str:
        """Find the lines of all files that match a regular expression.

        Args:
            pattern: The regular expression.
        """
        # Counts are written out as it is compiled, which no time limit covers.
        if (
            math.prod(int(count[:9]) or 1 for count in regex.findall(r"\{\s*0*(\d+)", pattern))
            > _MOST_REPEATS
        ):
            raise ToolError("That pattern can't be used: its repeat counts are too large.")
        try:
            compiled = regex.compile(pattern, regex.MULTILINE)
            matches = [
                f"{file}:{number}| {lines[number - 1].strip()[:_LONGEST_MATCH]}"
                for file, lines in self.files.items()
                for number in _matching(compiled, "\n".join(lines))
            ]
        except (regex.error, TimeoutError, RecursionError, OverflowError) as error:
            raise ToolError(f"That pattern can't be used: {error}.") from None
        more = len(matches) - _MOST_MATCHES
        rest = f"\n[{more} more matches are not shown. Narrow the pattern.]" if more > 0 else ""
        return "\n".join(matches[:_MOST_MATCHES]) + rest or "Nothing matches."


def _matching(pattern: "regex.Pattern[str]", text: str) -> list[int]:
    """The standard library's expressions have no time limit, and a model's may take for ever."""
    numbers, number, place = [], 1, 0
    for match in pattern.finditer(text, timeout=_SEARCH_SECONDS):
        number, place = number + text.count("\n", place, match.start()), match.start()
        numbers.append(number)
    return list(dict.fromkeys(numbers))
