"""Loads wake, whose EVM we use. This is the only file that imports it."""

import os
import sys
from functools import cache
from types import ModuleType
from typing import Any

import wake_rs

from evmassay.base.cache import cache_dir

native: Any = wake_rs  # Its stubs omit Chain.

_UNUSED = (
    *("ipdb", "ipdb.__main__"),
    *("wake.compiler", "wake.compiler.build_data_model", "wake.compiler.compiler"),
    *("wake.compiler.solc_frontend", "wake.ir", "wake.svm"),
    # wake would make these lazy, and they would fail without `wake.ir` once anything looked at them.
    *("wake.ir.enums", "wake.ir.types"),
)
"""wake's debugger, compiler and syntax trees. We never call them, and they take most of its time to start."""


class _Placeholder(ModuleType):
    """Stands for a module while wake loads. Any name may be imported from it, and used in an annotation."""

    def __getattr__(self, name: str) -> type:
        if name.startswith("__"):
            raise AttributeError(name)
        return type(name, (), {})


@cache
def loaded() -> Any:
    """Load wake's Python side without letting it read the audited folder or write to the home folder."""
    home = cache_dir() / "wake"
    ours = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"), str(home))
    ours["WAKE_CONFIG"] = str(home / "absent.toml")
    theirs = {name: os.environ.get(name) for name in ours}
    os.environ.update(ours)
    unused = [name for name in _UNUSED if name not in sys.modules]
    sys.modules.update({name: _Placeholder(name) for name in unused})
    try:
        import wake.development.call_trace
        import wake.development.core
        import wake.development.errors
        import wake.development.globals
        import wake.testing.native_coverage

        # With a bounded history, a snapshot from before a long wait can't be read from any more.
        # What is rolled back is freed either way.
        wake.development.globals.get_config().update({"testing": {"block_history": None}}, [])
    finally:
        for name in unused:
            del sys.modules[name]
        for name, value in theirs.items():
            if value is None:
                del os.environ[name]
            else:
                os.environ[name] = value
    return wake
