"""Inspect, kept from reading the user's folders and from writing outside ours."""

import os
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from unittest.mock import patch

from evmassay.toolchain.cache import cache_dir


@contextmanager
def confined() -> Iterator[None]:
    """Paths that are used inside must be absolute.

    Inspect has no settings for these things. It loads `.env` from the working folder and its parents, which
    could send a model's traffic and keys anywhere; it runs git there; and it keeps traces in the home folder.
    The XDG variables would move those too, but also every other program's files.
    """
    cache = cache_dir()
    home = cache / "inspect"
    home.mkdir(exist_ok=True)
    with (
        patch.dict(os.environ, ASSAY_CACHE=str(cache)),
        patch("inspect_ai._util.dotenv.find_dotenv", return_value=""),
        patch("inspect_ai._util.appdirs.user_data_path", return_value=home / "data"),
        patch("inspect_ai._util.appdirs.user_cache_path", return_value=home / "cache"),
        chdir(home),
    ):
        yield
