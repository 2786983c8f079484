"""Folders go in and out as tar files, so we never follow a link that untrusted code has made."""

import io
import tarfile
import time
from collections.abc import Collection, Mapping
from pathlib import Path, PurePosixPath

from evmassay.errors import InputError
from evmassay.sandbox.spec import Kit


def pack(source: Path, answers: Collection[Path], without: Collection[str]) -> bytes:
    if not source.is_dir():
        raise InputError(f"{source} is not a folder.")
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as tar:
        _add(tar, source, ".", answers, without)
    return buffer.getvalue()


def pack_files(files: Mapping[str, str | bytes]) -> bytes:
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as tar:
        for name, data in files.items():
            _add_file(tar, name, as_bytes(data))
    return buffer.getvalue()


def pack_kit(kit: Kit, answers: Collection[Path]) -> bytes:
    """To be unpacked at the root of a container."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz", compresslevel=1) as tar:
        for name, source in kit.mounts.items():
            _add(tar, source, name, answers, ())
        for name, text in kit.files.items():
            _add_file(tar, name.lstrip("/"), text.encode())
        for name, target in kit.links.items():
            link = tarfile.TarInfo(name.lstrip("/"))
            link.type, link.linkname = tarfile.SYMTYPE, target
            tar.addfile(link)
    return buffer.getvalue()


def unpack(packed: bytes) -> dict[str, bytes]:
    files = {}
    try:
        with tarfile.open(fileobj=io.BytesIO(packed), mode="r:") as tar:
            for member in tar:
                name = PurePosixPath(member.name)
                plain = member.isfile() and not member.issparse()
                if plain and not name.is_absolute() and ".." not in name.parts:
                    files[str(name)] = packed[member.offset_data : member.offset_data + member.size]
    except tarfile.TarError as error:
        raise OSError(f"The folder came back damaged: {error}") from error
    return files


def as_bytes(data: str | bytes) -> bytes:
    return data.encode(errors="replace") if isinstance(data, str) else data


def mode_of(data: bytes) -> int:
    return 0o755 if data.startswith(b"#!") else 0o644


def _add(
    tar: tarfile.TarFile, source: Path, name: str, answers: Collection[Path], without: Collection[str]
) -> None:
    source = source.resolve()
    top = PurePosixPath(name.lstrip("/"))

    def chosen(member: tarfile.TarInfo) -> tarfile.TarInfo | None:
        relative = PurePosixPath(member.name).relative_to(top)
        if member.isdev() or (relative.parts and (relative.name in without or source / relative in answers)):
            return None
        member.mode |= 0o600
        return member

    tar.add(source, str(top), filter=chosen)


def _add_file(tar: tarfile.TarFile, name: str, data: bytes) -> None:
    member = tarfile.TarInfo(name)
    member.size, member.mode, member.mtime = len(data), mode_of(data), int(time.time())
    tar.addfile(member, io.BytesIO(data))
