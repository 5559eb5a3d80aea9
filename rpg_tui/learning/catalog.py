"""From a method's name, file or class to its Learner. Choices, titles and help all come from `METHODS`."""

import builtins
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from traceback import walk_tb
from types import FrameType, ModuleType
from typing import NoReturn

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
    title = method_title(settings.method)
    if not settings.textbook:
        how = "batches of games from round 1" if settings.from_start else "backward passes over every state"
        title = f"{title} by {how}"
    elif settings.method in HAS_DEFAULT_TRAINING:
        title = f"textbook {title}"
    parts = [f"{TEXTBOOK_ONLY[name][0]} {value}" for name, value in settings.changes.items()]
    parts += settings.assignments
    if settings.seed:
        parts.append(f"seed {settings.seed}")
    return ", ".join([title, *parts])


def parameters_of(method: type[Learner]) -> list[str]:
    """A learner's parameters are its class attributes that hold a number."""
    names = [name for name in dir(method) if not name.startswith("__")]  # Python keeps a line number there
    return [name for name in names if type(getattr(method, name)) in (int, float)]


def require_parameters(method: type[Learner], settings: Settings) -> None:
    known = parameters_of(method)
    for name in settings.parameters:
        if name not in known:
            raise InputError(
                f"{method_title(settings.method)} has no parameter {name}; "
                f"it has {', '.join(known) or 'none'}. "
                "A parameter is a class attribute that holds a number, such as `lam = 0.8`."
            )


def line_in(method: object, frames: Iterable[tuple[FrameType, int]]) -> int | None:
    """The line of the first frame that is in the user's file."""
    return next((line for frame, line in frames if frame.f_code.co_filename == method), None)


@contextmanager
def naming_the_line(method: object) -> Iterator[None]:
    """Turns an error in a user's file into a message that gives its line."""
    try:
        yield
    except (Exception, SystemExit) as error:
        is_signal = isinstance(error, SystemExit) and error.code in range(129, 160)
        is_named = isinstance(error, InputError) and error.__cause__  # by a use of this further in
        if is_signal or is_named or not is_file(method):
            raise
        line = line_in(method, reversed(list(walk_tb(error.__traceback__))))
        cause = str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
        if isinstance(error, SyntaxError) and error.filename == method:
            line = error.lineno
            cause = f"SyntaxError: {error.msg}"
        raise InputError(f"{located(method, line)}: {cause}") from error


def located(method: object, line: int | None) -> str:
    return f"{method}, line {line}" if line else str(method)


def withhold_the_keyboard() -> None:
    """From now on a learner that asks for keys gets an error, since they are not its to take."""

    def refuse(*_: object) -> NoReturn:
        raise InputError("input() and breakpoint() have no keyboard here. They work in `rpg-tui train`.")

    builtins.input = refuse
    sys.breakpointhook = refuse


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
    classes = [each for each in vars(module).values() if isinstance(each, type)]
    own = {each for each in classes if issubclass(each, Learner) and each.__module__ == module.__name__}
    found = own - {base for each in own for base in each.__mro__[1:]}
    if len(found) != 1:
        has = ", ".join(sorted(each.__name__ for each in found)) or "none"
        raise InputError(f"{name} must define one subclass of rpg_tui.api.Learner; it has {has}.")
    return found.pop()


_MODULES = [*HAS_DEFAULT_TRAINING, *(module.name for module in iter_modules(methods.__path__))]
METHODS = {
    method_named(name): _only_learner(import_module(f"{methods.__name__}.{name}"), name) for name in _MODULES
}
