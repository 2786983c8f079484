"""Which files on disk the user means, and their text."""

import codecs
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from evmassay.errors import InputError

MAX_FILE_BYTES = 8 * 2**20
MAX_FILES = 20_000

_BUILD_CONFIGS = (
    "foundry.toml",
    *(f"hardhat.config.{suffix}" for suffix in ("js", "ts", "cjs", "mjs", "cts", "mts")),
    "truffle-config.js",
    "truffle.js",
    "brownie-config.yaml",
)
_ROOT_MARKERS = (*_BUILD_CONFIGS, "remappings.txt", "package.json")
_BUILD_OUTPUTS = ("out", "cache", "artifacts")
_OUR_OUTPUT_MARKERS = (".assay-out", "proof.json")


def is_solidity(path: Path) -> bool:
    """Judged by where a link leads too, so that no link makes us read another kind of file."""
    try:
        return path.suffix.lower() == path.resolve().suffix.lower() == ".sol" and path.is_file()
    except (OSError, RuntimeError, ValueError):
        return False


def project_folder(folder: Path) -> Path | None:
    """The nearest folder, from this one upward, that a build tool would take as its project."""
    return next((each for each in (folder, *folder.parents) if _holds(each, _ROOT_MARKERS)), None)


def locate(path: Path) -> Path:
    """An absolute form of a path that the user named, the same from every working folder."""
    try:
        if path.is_dir():
            return path.resolve()
        path.stat()
    except (FileNotFoundError, NotADirectoryError):
        raise InputError(f"{path} does not exist. Give the path of a .sol file or of a folder.") from None
    except OSError as error:
        raise InputError(f"{path} can't be read: {error.strerror}. Check the path and its rights.") from None
    if not is_solidity(path):
        raise InputError(f"{path} is not a Solidity file. Give a .sol file, or a folder that holds some.")
    return path.parent.resolve() / path.name


def targets(path: Path) -> list[Path]:
    """The files to audit at a path that the user named."""
    place = locate(path)
    if not place.is_dir():
        return [place]
    found: list[Path] = []
    for file in _search(place):
        found.append(file)
        if len(found) > MAX_FILES:
            raise InputError(f"{path} holds more than {MAX_FILES:,} Solidity files. Name a smaller folder.")
    if not found:
        raise InputError(
            f"{path} holds no Solidity to audit. Give a folder with .sol files; dependencies, build output, "
            "tests (*.t.sol) and scripts (*.s.sol) are left out unless you name them."
        )
    return found


def read_text(path: Path) -> str:
    """A file's text without its byte order mark, with line ends that the compiler and we count alike."""
    with path.open("rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise OSError(0, f"it is larger than {MAX_FILE_BYTES // 2**20} MB")
    text = _decode(data).lstrip("\ufeff").rstrip("\x1a\0")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return data.decode("utf-32", errors="replace")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    # Solidity starts with an ASCII character, so a zero beside it means UTF-16 with no mark.
    if data[:2].count(0) == 1:
        return data.decode("utf-16-le" if data[0] else "utf-16-be", errors="replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")


def _search(top: Path) -> Iterator[Path]:
    """Links are followed last, so that a file is known by its own name where it has one here."""
    seen: set[Path] = set()
    pending, links = [top], list[Path]()
    while pending or links:
        path = pending.pop() if pending else links.pop(0)
        real = Path(os.path.realpath(path))
        if real in seen or real in top.parents:
            continue
        seen.add(real)
        if is_solidity(path):
            yield path
            continue
        for entry in _entries(path):
            (links if entry.is_symlink() else pending).append(entry)


def _entries(folder: Path) -> list[Path]:
    try:
        return [entry for entry in sorted(folder.iterdir(), reverse=True) if _is_wanted(entry)]
    except OSError as error:
        raise InputError(f"{folder} can't be read: {error.strerror}. Check its rights.") from None


def _is_wanted(entry: Path) -> bool:
    name = entry.name
    if name.startswith("."):
        return False
    if not entry.is_dir():
        return is_solidity(entry) and not name.lower().endswith((".t.sol", ".s.sol"))
    return not (
        name in ("node_modules", "__MACOSX")
        or (name in ("lib", "dependencies") and _holds(entry.parent, ("foundry.toml",)))
        or (name in _BUILD_OUTPUTS and _holds(entry.parent, _ROOT_MARKERS))
        or _holds(entry, _OUR_OUTPUT_MARKERS)
    )


def _holds(folder: Path, names: Sequence[str]) -> bool:
    return any(os.access(folder / name, os.F_OK) for name in names)
