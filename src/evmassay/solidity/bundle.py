"""The sources of a standard-JSON input. Nothing else is read: an import leads into the file, or nowhere."""

from collections.abc import Iterable, Sequence
from pathlib import Path, PurePosixPath

from evmassay.errors import InputError
from evmassay.solidity import files, globs
from evmassay.solidity.graph import Graph, check_size
from evmassay.solidity.imports import remapped
from evmassay.solidity.layout import Layout
from evmassay.solidity.layouts import Layouts
from evmassay.solidity.options import LoadOptions
from evmassay.solidity.project import LeftOut, Source
from evmassay.solidity.syntax import header, nesting_fault
from evmassay.solidity.targets import nothing_to_audit, role_by_name
from evmassay.solidity.tools.standard_json import read_input

_LIBRARIES = ("lib", "dependencies", "npm", "hardhat", "forge-std", "solmate", "solady", "http:", "https:")


def read_bundle(paths: Sequence[Path], options: LoadOptions) -> Graph:
    """The file stands as the folder of its sources, whose paths therefore don't exist."""
    if len(paths) > 1 or options.also:
        raise InputError("A standard-JSON input holds a whole project. Give it alone, with no other file.")
    root, layouts = files.locate(paths[0]), Layouts(options)
    request = read_input(root)
    check_size(len(request.texts), 0)
    remappings = layouts.overriding(request.remappings)
    layout = Layout(
        root, root.parent / "test", "standard-json", remappings=remappings, compiler=request.preference
    )
    layouts.check_profile((layout,))
    names = _safe_names(request.texts, root)
    sources, faults, left_out = {}, {}, []
    for unit, name in sorted(names.items(), key=lambda pair: pair[1]):
        text, imports = request.texts[unit], {}
        if fault := _text_fault(text):
            text, faults[name] = "", name + fault
        for each in header(text).imports:
            if target := names.get(remapped(each.path, unit, remappings)):
                imports[each.path] = target
            else:
                problem = f"which is not among the sources of {root.name}. Add it, or pass --remap"
                faults.setdefault(name, f'{name}:{each.line} imports "{each.path}", {problem}.')
        is_included, role = globs.matches(name, options.include), role_by_name(PurePosixPath(name))
        in_scope = is_included or not _is_dependency(name)
        if in_scope and globs.matches(name, options.exclude):
            in_scope = False
            left_out.append(LeftOut(root / name, "excluded"))
        elif in_scope and role and not is_included:
            in_scope = False
            left_out.append(LeftOut(root / name, role))
        sources[name] = Source(name, root / name, text, in_scope, imports)
    wanted = {name: layout for name, source in sources.items() if source.in_scope}
    if not wanted:
        raise nothing_to_audit(paths[0], left_out, options)
    return Graph(root, sources, faults, wanted, tuple(left_out))


def _text_fault(text: str) -> str | None:
    if len(text) > files.MAX_FILE_BYTES:
        return f" is larger than {files.MAX_FILE_BYTES >> 20} MB. Split it, or leave it out."
    return nesting_fault(text)


def _is_dependency(name: str) -> bool:
    first, *rest = name.split("/")
    return bool(rest) and (first.startswith("@") or first in _LIBRARIES or "node_modules" in (first, *rest))


def _safe_names(units: Iterable[str], file: Path) -> dict[str, str]:
    """A unit's name is any text, but sources get copied into folders under their names."""
    names: dict[str, str] = {}
    for unit in units:
        parts = [part for part in unit.replace("\\", "/").split("/") if part not in ("", ".", "..")]
        name = "".join(char if char.isprintable() else "_" for char in "/".join(parts)) or "Source.sol"
        if (other := names.setdefault(name, unit)) != unit:
            raise InputError(f"{file} has sources {other!r} and {unit!r}, whose names clash. Rename one.")
    return {unit: name for name, unit in names.items()}
