"""From a method's name, file or class to its Learner. Choices, titles and help all come from `METHODS`."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from types import ModuleType

from rpg_tui.game.disk import naming_failure
from rpg_tui.game.errors import InputError
from rpg_tui.learning import methods
from rpg_tui.learning.learner import Learner, title_of
from rpg_tui.learning.settings import HAS_DEFAULT_TRAINING, TEXTBOOK_ONLY, Settings

MAX_BYTES = 1_000_000

_neighbours: list[str] = []  # the modules that the last file imported from its own folder


def learner_class(method: object) -> type[Learner]:
    """A file is read and run anew on each call, so that an edit takes effect."""
    if isinstance(method, type) and issubclass(method, Learner):
        return method
    if is_file(method):
        return _only_learner(_run_file(str(method)), str(method))
    if isinstance(method, str) and method in METHODS:
        return METHODS[method]
    raise InputError(f"method must be {', '.join(METHODS)}, a .py file or a Learner class, not {method!r}.")


def require_method(method: str) -> None:
    """Refuses an unknown name or a missing file, without running anything."""
    if not is_file(method):
        learner_class(method)
        return
    with naming_failure("read", method):
        Path(method).stat()


def method_named(typed: str) -> str:
    return typed if is_file(typed) else typed.strip().lower().replace("_", "-")


def is_file(method: object) -> bool:
    return isinstance(method, str) and method.lower().endswith(".py")


def method_title(method: object) -> str:
    """It runs no file, since the name may come from an agent file."""
    if isinstance(method, type):
        return title_of(method)
    return title_of(METHODS[str(method)]) if method in METHODS else Path(str(method)).name


def describe_training(settings: Settings) -> str:
    """The method, and the settings that differ from the defaults."""
    kind = ("textbook " if settings.textbook else "default ") * (settings.method in HAS_DEFAULT_TRAINING)
    parts = [kind + method_title(settings.method)]
    parts += [f"{TEXTBOOK_ONLY[name][0]} {value}" for name, value in settings.changes.items()]
    parts += ["from round 1"] * (settings.from_start and not settings.textbook)
    parts += [f"seed {settings.seed}"] * (settings.seed != 0)
    return ", ".join(parts)


@contextmanager
def naming_the_line(method: object) -> Iterator[None]:
    """Turns an error in a user's file into a message that gives its line."""
    try:
        yield
    except (Exception, SystemExit) as error:
        if not is_file(method) or isinstance(error, InputError) or _is_signal(error):
            raise
        lines = [
            frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == method
        ]
        message = str(error)
        if isinstance(error, SyntaxError) and error.filename == method:
            lines = [error.lineno]
            message = error.msg
        where = f"{method}, line {lines[-1]}" if lines else method
        raise InputError(f"{where}: {type(error).__name__}: {message}") from error


def _is_signal(error: BaseException) -> bool:
    return isinstance(error, SystemExit) and isinstance(error.code, int) and error.code > 128


def _run_file(path: str) -> ModuleType:
    with naming_failure("read", path), open(path, "rb") as file:
        source = file.read(MAX_BYTES + 1)
    if len(source) > MAX_BYTES:
        raise InputError(f"{path} is past the limit of {MAX_BYTES / 1e6:g} MB.")
    module = sys.modules["rpg_tui_learner"] = ModuleType("rpg_tui_learner")
    module.__file__ = path
    folder = Path(path).resolve().parent
    if str(folder) not in sys.path:
        sys.path.append(str(folder))  # as when the file is run as a script, it can import its neighbours
    for name in _neighbours:  # and an edit of one of those takes effect too
        sys.modules.pop(name, None)
    known = set(sys.modules)
    with naming_the_line(path):
        try:
            exec(compile(source, path, "exec"), vars(module))
        finally:
            _neighbours[:] = [name for name in set(sys.modules) - known if (folder / f"{name}.py").exists()]
    return module


def _only_learner(module: ModuleType, name: str) -> type[Learner]:
    """A class that another in the file builds on does not count."""
    own = {each for each in vars(module).values() if isinstance(each, type) and issubclass(each, Learner)}
    own = {each for each in own if each.__module__ == module.__name__}
    found = own - {base for each in own for base in each.__mro__[1:]}
    if len(found) != 1:
        has = ", ".join(sorted(each.__name__ for each in found)) or "none"
        raise InputError(f"{name} must define one subclass of rpg_tui.api.Learner; it has {has}.")
    return found.pop()


def _built_in() -> dict[str, type[Learner]]:
    names = dict.fromkeys(
        [*HAS_DEFAULT_TRAINING, *(module.name for module in iter_modules(methods.__path__))]
    )
    return {n.replace("_", "-"): _only_learner(import_module(f"{methods.__name__}.{n}"), n) for n in names}


METHODS = _built_in()
