"""Users' files as text, in the encodings that editors and spreadsheets save.

UTF-16 with no byte order mark is not recognised if it is under 5 characters, or tiny and mostly not Latin.
"""

from pathlib import Path

from evmassay.errors import InputError

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
"""Among all the code pages that there are, one accent in a comment would be a guess."""


def decode(data: bytes) -> str:
    """Without its byte order mark."""
    # charset-normalizer would take plain ASCII under a banner for UTF-16. `--help` can do without this.
    import chardet

    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)
    # It names none for a file with many control characters, which audited code is free to hold.
    return data.decode(found["encoding"] or "utf-8", errors="replace")


def read_text(path: Path) -> str:
    try:
        text = decode(path.read_bytes())
    except OSError as error:
        raise InputError(f"{path} can't be read: {error.strerror}. Check the path.") from error
    if "\0" in text:
        raise InputError(
            f"{path} is not text: it holds a zero byte. Save it as UTF-8, and a workbook as CSV."
        )
    return text
