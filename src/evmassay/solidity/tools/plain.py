"""A folder that no build tool which we read has a config in."""

import os
from pathlib import Path

from evmassay.solidity.files import read_config
from evmassay.solidity.layout import Layout
from evmassay.solidity.remappings import Remapping, parse_remappings


def read_layout(folder: Path) -> Layout:
    return Layout(folder, tests=folder / "test", remappings=tuple(listed_remappings(folder)))


def listed_remappings(folder: Path) -> list[Remapping]:
    file = folder / "remappings.txt"
    return parse_remappings(read_config(file), str(file)) if os.access(file, os.F_OK) else []
