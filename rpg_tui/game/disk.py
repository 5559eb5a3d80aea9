"""Reading and writing users' files, with errors that name the cause."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from rpg_tui.game.errors import InputError


@contextmanager
def naming_failure(verb: str, path: str | Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot {verb} {path}: {error.strerror or error}.") from None


def read_text(path: str | Path) -> str:
    """The text of a UTF-8 file; `-` is standard input."""
    with naming_failure("read", path):
        data = sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes()
    if b"\0" in data:
        raise InputError(f"{path} is not UTF-8 text. If it is UTF-16, save it again as UTF-8.")
    return data.decode("utf-8-sig", errors="replace")


@contextmanager
def replacing(path: str | Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is whole.

    Enter this before the work that fills it, so that a path that cannot be written is refused first.
    """
    with naming_failure("write", path):
        if Path(path).is_dir() or str(path).endswith(os.sep):
            raise InputError(f"Cannot write {path}: it is a folder.")
        if path == "-" or (Path(path).exists() and not Path(path).is_file()):
            raise InputError(f"Cannot write {path}: this output needs an ordinary file.")
        target = Path(os.path.realpath(path))
        if target.exists() and not os.access(target, os.W_OK):
            raise InputError(f"Cannot write {path}: it is read-only.")
        draft = target.with_name(f".rpg-tui-{os.urandom(6).hex()}.part")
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
