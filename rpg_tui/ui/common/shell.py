"""The part of the app that screens rely on: keys in order, themes, and work that takes a while."""

import os
import time
from collections.abc import Awaitable, Callable, Iterable, Sequence
from concurrent.futures import Future, wait
from functools import partial
from threading import Thread
from typing import Any, TypeVar

from textual import events
from textual.app import App, ComposeResult, SystemCommand
from textual.color import Color
from textual.filter import LineFilter
from textual.screen import ModalScreen, Screen

from rpg_tui.game.errors import InputError
from rpg_tui.game.game import Game
from rpg_tui.storage.keeper import Keeper
from rpg_tui.ui.common.keys import APP_KEYS, BACK, QUIT, hint, plain_key
from rpg_tui.ui.common.text import MUTED, spaced
from rpg_tui.ui.common.themes import DARK, LIGHT, LIGHT_IN_16_COLOURS
from rpg_tui.ui.common.widgets import Lines
from rpg_tui.ui.common.workarounds import StyleEverySegment, mend_textual

Result = TypeVar("Result")

SECONDS_UNNOTICED = 0.1


def in_background(work: Callable[[], Result]) -> Future[Result]:
    """On a thread that never keeps the program alive, since the work may be a user's endless loop."""
    future: Future[Result] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    Thread(target=run, name="work", daemon=True).start()
    return future


class Waiting(ModalScreen[None]):
    """Keys typed meanwhile are kept for the screen that follows."""

    def __init__(self, label: str, may_cancel: bool) -> None:
        super().__init__()
        self.may_cancel = may_cancel
        self.kept_keys = list[events.Key]()
        self._label = label
        self._began = time.monotonic()
        self._text = Lines(classes="dialog")

    def compose(self) -> ComposeResult:
        yield self._text

    def on_mount(self) -> None:
        self._tick()
        self.set_interval(0.1, self._tick)

    def _tick(self) -> None:
        keys = spaced(hint(BACK) if self.may_cancel else "", hint(QUIT))
        self._text.show(
            [
                spaced((f"{self._label}…", "bold"), (f"{time.monotonic() - self._began:.1f} s", MUTED)),
                "",
                keys,
            ]
        )


class Shell(App[None]):
    ALLOW_SELECT = False
    BINDINGS = [*APP_KEYS]

    def __init__(self, keeper: Keeper) -> None:
        mend_textual()
        super().__init__()
        self.keeper = keeper
        self.register_theme(DARK)
        self.register_theme(LIGHT_IN_16_COLOURS if self.console.color_system == "standard" else LIGHT)
        wanted = (os.environ.get("TEXTUAL_THEME"), keeper.preferences.get("theme"), DARK.name)
        # Textual has set itself up before it knew our themes. Going straight to one saves styling twice.
        self.set_reactive(App.theme, DARK.name)
        self.stylesheet.set_variables(self.get_css_variables())
        self.theme = next(name for name in wanted if name and name in self.available_themes)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [StyleEverySegment()] * self.no_color + list(super().get_line_filters())

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        for name, (_, binding, _, about) in screen.active_bindings.items():
            if about and binding.action != "command_palette":
                yield SystemCommand(binding.description, about, partial(self.simulate_key, name))

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and not event.is_forwarded and self.screen_stack:
            event = plain_key(event, is_typing=self.focused is not None)
            is_urgent = event.key in ("ctrl+c", "ctrl+z") or (event.key == QUIT.key and not self.focused)
            if not is_urgent and await self._taken_by_screen(event):
                return
        await super().on_event(event)

    async def _taken_by_screen(self, event: events.Key) -> bool:
        screen = self.screen
        if isinstance(screen, Waiting):
            if event.key == BACK.key and screen.may_cancel:
                await self.pop_screen()
            else:
                screen.kept_keys.append(event)
            return True
        return hasattr(screen, "take_key") and bool(await screen.take_key(event.key))

    async def when_ready(
        self,
        label: str,
        work: Callable[[], Result] | Future[Result],
        then: Callable[[Result], Awaitable[object] | None],
        may_cancel: bool = True,
    ) -> None:
        """Does `work` off the screen's thread, says so if it takes a while, and goes on with its result."""
        future = work if isinstance(work, Future) else in_background(work)
        waiting = None if wait([future], SECONDS_UNNOTICED).done else Waiting(label, may_cancel)

        async def go_on() -> None:
            if waiting and self.screen is not waiting:
                return
            if waiting:
                await self.pop_screen()
            try:
                if following := then(future.result()):
                    await following
            except InputError as error:
                self.refuse(error)
            for event in waiting.kept_keys if waiting else ():
                await self.on_event(event)

        if waiting is None:
            await go_on()
        else:
            await self.push_screen(waiting)
            future.add_done_callback(lambda _: self.post_message(events.Callback(go_on)))

    async def retry(self, game: Game) -> None:
        raise NotImplementedError

    def refuse(self, error: InputError) -> None:
        self.notify(str(error), severity="error", timeout=10, markup=False)

    def colour(self, variable: str) -> str:
        """For rich, which does not know the theme."""
        colour = Color.parse(
            self.theme_variables[variable.removeprefix("$")].split()[0].replace("auto", "gray")
        )
        return colour.rich_color.name

    def action_switch_theme(self) -> None:
        self.theme = LIGHT.name if self.current_theme.dark else DARK.name
        self.keeper.prefer("theme", self.theme)
