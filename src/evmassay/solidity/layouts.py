"""Which project a file belongs to."""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from evmassay.errors import InputError
from evmassay.solidity import files
from evmassay.solidity.layout import Layout
from evmassay.solidity.options import LoadOptions
from evmassay.solidity.remappings import Remapping, forward_slashes, parse_remapping
from evmassay.solidity.tools import foundry, hardhat, plain


class Layouts:
    """Reads each project's config once."""

    def __init__(self, options: LoadOptions) -> None:
        self.options = options
        self.remappings: tuple[Remapping, ...] = tuple(
            parse_remapping(forward_slashes(each), "--remap") for each in options.remappings
        )
        self._folders: dict[Path, Path | None] = {}
        self._layouts: dict[Path, Layout] = {}
        self._adopted: dict[Path, Path] = {}
        """A folder outside a project -> the project whose config names it."""

    def project_folder(self, folder: Path) -> Path | None:
        """The folder that a build tool would run in to build this one."""
        nearest = self._nearest(folder)
        for outlying, project in self._adopted.items():
            if folder.is_relative_to(outlying) and not self._claims(nearest, folder, outlying):
                return project
        return nearest

    def adopt_outlying(self, project: Path) -> list[Path]:
        """Make what a config names outside its folder part of the project. Gives the source folders."""
        layout = self.at(project)
        named = (*layout.sources, layout.tests, layout.scripts)
        outlying = [each for each in named if each and not each.is_relative_to(project)]
        for folder in outlying:
            self._adopted.setdefault(folder, project)
        return [each for each in layout.sources if each in outlying and files.is_folder(each)]

    def _claims(self, project: Path | None, folder: Path, outlying: Path) -> bool:
        if project is None or not files.holds(project, files.BUILD_CONFIGS):
            return False
        return project.is_relative_to(outlying) or self._is_built_from(project, folder)

    def _nearest(self, folder: Path) -> Path | None:
        """The nearest folder, from this one upward, that a build tool would take as its project."""
        if folder not in self._folders:
            above = None if folder == folder.parent else self._nearest(folder.parent)
            is_project = files.holds(folder, files.BUILD_CONFIGS) or (
                files.holds(folder, files.ROOT_MARKERS) and not self._is_built_from(above, folder)
            )
            self._folders[folder] = folder if is_project else above
        return self._folders[folder]

    def of(self, folder: Path, otherwise: Path) -> Layout:
        return self.at(self.project_folder(folder) or otherwise)

    def at(self, folder: Path) -> Layout:
        if folder not in self._layouts:
            layout = self._read(folder)
            self._layouts[folder] = replace(layout, remappings=self.overriding(layout.remappings))
        return self._layouts[folder]

    def overriding(self, remappings: tuple[Remapping, ...]) -> tuple[Remapping, ...]:
        """The user's remappings, and those of a project's that they do not cover."""
        given = self.remappings
        kept = (
            each
            for each in remappings
            if not any(
                each.prefix.startswith(own.prefix) and each.context.startswith(own.context) for own in given
            )
        )
        return (*given, *kept)

    def check_profile(self, used: tuple[Layout, ...]) -> None:
        known = dict.fromkeys(name for layout in used for name in layout.profiles)
        if self.options.profile not in (None, "default", *known):
            cure = f"Choose from: {', '.join(known)}." if known else "The project has none, so leave it out."
            raise InputError(f"There is no profile {self.options.profile}. {cure}")

    def _is_built_from(self, project: Path | None, folder: Path) -> bool:
        """A `package.json` among a project's sources is there to publish them, and starts no project."""
        if project is None or not files.holds(project, files.BUILD_CONFIGS):
            return False
        with suppress(InputError):
            return any(folder.is_relative_to(each) for each in self.at(project).sources)
        return folder.relative_to(project).parts[0] in files.SOURCE_FOLDERS

    def _read(self, folder: Path) -> Layout:
        script = next((folder / name for name in files.HARDHAT_CONFIGS if files.holds(folder, [name])), None)
        if os.access(folder / foundry.CONFIG, os.F_OK):
            layout = foundry.read_layout(folder, self.options.profile, scoped=self.options.scoped_remappings)
            if script is None:
                return layout
            other = hardhat.read_folders(script)
            return replace(
                layout,
                sources=tuple(dict.fromkeys((*layout.sources, *other.sources))),
                knows_sources=other.knows_sources,
                outputs=(*layout.outputs, *other.outputs),
            )
        return hardhat.read_layout(script, self.options.profile) if script else plain.read_layout(folder)
