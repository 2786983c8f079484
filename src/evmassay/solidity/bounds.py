"""Where an audit may read. Imports, remappings and links come from the audited code, so they don't decide."""

import os
from collections.abc import Iterable
from pathlib import Path

from evmassay.solidity import files
from evmassay.solidity.layout import Layout

_MONOREPO_MARKERS = (*files.ROOT_MARKERS, "pnpm-workspace.yaml")


class Bounds:
    def __init__(self) -> None:
        self._folders: set[str] = set()
        self._real_folders: dict[Path, Path] = {}

    def add(self, places: Iterable[Path]) -> None:
        self._folders.update(f"{files.real_path(place)}/".replace("//", "/") for place in places)

    def real_path(self, file: Path) -> Path:
        """Each folder is resolved once: that is most of the time that reading a large project takes."""
        if file.is_symlink():
            return files.real_path(file)
        if (folder := file.parent) not in self._real_folders:
            self._real_folders[folder] = files.real_path(folder)
        return self._real_folders[folder] / file.name

    def allows(self, path: Path, layout: Layout) -> bool:
        if self.holds(self.real_path(path)):
            return True
        package = _package_around(path, layout)
        if package is None:
            return False
        # Package managers hoist packages to a folder above, and link them in from their store.
        holder, library = package
        real = files.real_path(library)
        is_ours = self.holds(files.real_path(holder)) or layout.folder.is_relative_to(holder)
        return is_ours and not holder.is_relative_to(real) and files.real_path(path).is_relative_to(real)

    def holds(self, real: Path) -> bool:
        return f"{real}/".startswith(tuple(self._folders))


def workspace(place: Path) -> Path | None:
    """The repository around a path that the user named, else the outermost project around it."""
    # A home folder may hold a repository of dotfiles or a stray package.json.
    above = [each for each in (place, *place.parents) if not Path.home().is_relative_to(each)]
    repository = next((each for each in above if files.is_folder(each / ".git")), None)
    return repository or next(
        (each for each in reversed(above) if files.holds(each, (*_MONOREPO_MARKERS, ".git"))), None
    )


def may_build(project: Path, sources: Path) -> bool:
    """Whether a config may have us read a source folder outside its own.

    In a repository it must stay there. An unpacked archive has no such edge, so there it may name a
    neighbour: not a folder that holds the project, and none that only the home folder has in common with it.
    """
    real, around = files.real_path(sources), workspace(project)
    if around and real.is_relative_to(around):
        return True
    if (around and files.holds(around, [".git"])) or project.is_relative_to(real):
        return False
    return not Path.home().is_relative_to(os.path.commonpath([project, real]))


def surroundings(place: Path) -> Path:
    """If nothing marks a project: the parent of `src`, the named folder, or that above a file's own."""
    folder = place if place.is_dir() else place.parent
    sources = next(
        (each for each in (folder, *folder.parents[:3]) if each.name in files.SOURCE_FOLDERS), None
    )
    wider = sources.parent if sources else folder if place.is_dir() else folder.parent
    return folder if Path.home().is_relative_to(wider) else wider


def _package_around(path: Path, layout: Layout) -> tuple[Path, Path] | None:
    """The folder that holds a folder of libraries, and the library in it that a file is part of."""
    for folder in reversed(path.parents):
        if folder.name == "node_modules" or (folder in layout.libraries and folder.parent == layout.folder):
            parts = path.relative_to(folder).parts
            return folder.parent, folder.joinpath(*parts[: 2 if parts[0].startswith("@") else 1])
    return None
