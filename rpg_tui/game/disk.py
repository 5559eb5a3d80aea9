"""Reading and writing users' files, with errors that name the cause."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import webencodings

from rpg_tui.game.errors import InputError

_KNOWN = """avif bmp csv db doc docx eps feather gif gz h5 hdf5 html jpeg jpg json jsonl mat md npy npz ods
onnx parquet pdf pickle pkl png pt pth py safetensors sqlite sqlite3 svg tar tif tiff toml tsv webp xls xlsx
xml yaml yml zip"""
KNOWN_SUFFIXES = {f".{suffix}" for suffix in _KNOWN.split()}


@contextmanager
def naming_failure(verb: str, path: str | Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot {verb} {path}: {error.strerror or error}.") from None


@contextmanager
def naming_file(path: str | Path) -> Iterator[None]:
    """Puts the file's name before what is wrong with its content."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{'standard input' if path == '-' else path}: {error}") from None


def read_text(path: str | Path, max_bytes: int) -> str:
    """The text of a file in UTF-8, or in UTF-16 as PowerShell writes it; `-` is standard input.

    A byte that is neither becomes U+FFFD, which does no harm in a comment or a title.
    """
    with naming_failure("read", path), open(0 if path == "-" else path, "rb", closefd=path != "-") as file:
        data = file.read(max_bytes + 1)
    if len(data) > max_bytes:
        with naming_file(path):
            raise InputError(f"it is past the limit of {max_bytes / 1e6:g} MB.")
    return webencodings.decode(data, "utf-8")[0]


def require_suffix(path: str | Path, *suffixes: str) -> None:
    """Refuses a name that promises another format than the ones on offer."""
    if Path(path).suffix.lower() in KNOWN_SUFFIXES - set(suffixes):
        raise InputError(
            f"Cannot write {path}: this output is {' or '.join(suffixes)}, not {Path(path).suffix}."
        )


def require_writable(path: str | Path) -> None:
    """Ask before long work, so that a path that cannot be written is refused first."""
    with naming_failure("write", path):
        draft = _draft_for(path)
        draft.touch(exist_ok=False)
        draft.unlink()


@contextmanager
def replacing(path: str | Path) -> Iterator[BinaryIO]:
    """A file that replaces `path` only once it is whole."""
    with naming_failure("write", path):
        draft = _draft_for(path)
        target = Path(os.path.realpath(path))
        file = draft.open("xb")
        try:
            with file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def _draft_for(path: str | Path) -> Path:
    if Path(path).is_dir() or str(path).endswith(("/", os.sep)):
        raise InputError(f"Cannot write {path}: it is a folder.")
    if path == "-" or (Path(path).exists() and not Path(path).is_file()):
        raise InputError(f"Cannot write {path}: this output needs an ordinary file.")
    target = Path(os.path.realpath(path))
    if target.exists() and not os.access(target, os.W_OK):
        raise InputError(f"Cannot write {path}: it is read-only.")
    return target.with_name(f".rpg-tui-{os.urandom(6).hex()}.part")
