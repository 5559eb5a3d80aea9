"""The app: it runs in the terminal, hands keys to the screen in order, and leads from screen to screen.

Screens that the first frame does not need are imported when they are opened.
"""

import os
import sys
from collections.abc import Awaitable, Callable, Iterable, Sequence
from concurrent.futures import Future, wait
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from textual import events
from textual.app import App, SystemCommand
from textual.filter import LineFilter
from textual.screen import Screen

from rpg_tui.game import clock
from rpg_tui.game.errors import InputError
from rpg_tui.learning.settings import Settings
from rpg_tui.play.match import Match
from rpg_tui.play.quest import Quest, next_quest
from rpg_tui.play.session import Session
from rpg_tui.storage.history import LockedError
from rpg_tui.storage.keeper import Keeper
from rpg_tui.ui.common.keys import APP_KEYS, QUIT, plain_keys
from rpg_tui.ui.common.leaving import leave_when_told
from rpg_tui.ui.common.menu import Menu
from rpg_tui.ui.common.page import Page
from rpg_tui.ui.common.themes import DARK, LIGHT, LIGHT_IN_16_COLOURS
from rpg_tui.ui.common.waiting import Waiting, in_background
from rpg_tui.ui.common.workarounds import StyleEverySegment, mend_textual
from rpg_tui.ui.game.game_screen import GameScreen
from rpg_tui.ui.game.match_screen import MatchScreen
from rpg_tui.ui.game.quest_screen import QuestScreen

if TYPE_CHECKING:
    from rpg_tui.lab.bench import Bench

Result = TypeVar("Result")

TEXTBOOK = Settings(textbook=True)
SECONDS_UNNOTICED = 0.2  # work that takes longer gets a screen that says so
SECONDS_TO_OPEN = 0.25
# Python lets a training thread hold the interpreter for 5 ms at a time, which keys would feel.
# Windows rounds the interval down to whole milliseconds.
SWITCH_INTERVAL = 0.001 if sys.platform == "win32" else 0.0002


class RpgApp(App[None]):
    TITLE = "rpg-tui"
    CSS_PATH = ["common/common.tcss", "game/game.tcss", "coach/coach.tcss", "lab/lab.tcss"]
    ALLOW_SELECT = False
    BINDINGS = [*APP_KEYS]

    session: Session
    game_screen: MatchScreen  # it lies under all others
    is_open = False  # whether there are a session and its screen yet
    bench: "Bench | None" = None

    def __init__(
        self,
        keeper: Keeper,
        open_session: Callable[[], Session],
        first: str = "",
        lab_settings: Settings = TEXTBOOK,
    ) -> None:
        """`first` is an action to start with. The lab begins with `lab_settings`."""
        mend_textual()
        super().__init__()
        self.keeper = keeper
        self.lab_settings = lab_settings
        self._first = first
        self._day = clock.today()
        self._has_warned = False
        self._refusal: InputError | None = None
        self._opening = in_background(open_session)
        self._set_theme()
        if wait([self._opening], SECONDS_TO_OPEN).done:
            self._opening.result()  # bad input is refused before the screen is taken over

    def _set_theme(self) -> None:
        self.register_theme(DARK)
        self.register_theme(LIGHT_IN_16_COLOURS if self.console.color_system == "standard" else LIGHT)
        wanted = (os.environ.get("TEXTUAL_THEME"), self.keeper.preferences.get("theme"), DARK.name)
        # Textual has set itself up before it knew our themes. If TEXTUAL_THEME names one of them,
        # setting it would be no change, and so would never be applied.
        self.set_reactive(App.theme, DARK.name)
        self.stylesheet.set_variables(self.get_css_variables())
        self.theme = next(name for name in wanted if name and name in self.available_themes)

    def run_to_end(self) -> int:
        """Runs in the terminal and gives the exit status."""
        sys.setswitchinterval(SWITCH_INTERVAL)
        self.run()
        if self._refusal:
            raise self._refusal
        return self.return_code or 0

    def on_load(self) -> None:
        if not self.is_headless:
            leave_when_told(lambda status: self.exit(return_code=status))

    async def on_mount(self) -> None:
        async def opened(session: Session) -> None:
            self.session = session
            await self._show_match()
            self.set_interval(30, self._notice_midnight)
            if self._first:
                await self.run_action(self._first)
                self._acted()

        await self.when_ready("Solving the game", self._opening, opened, may_cancel=False)

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = list(super().get_line_filters())
        return [StyleEverySegment(), *filters] if self.no_color else filters

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        for name, (_, binding, _, about) in screen.active_bindings.items():
            if about and binding.action != "command_palette":
                yield SystemCommand(binding.description, about, partial(self.simulate_key, name))

    async def on_event(self, event: events.Event) -> None:
        """A screen with a `take_key` method may keep a key from the bindings, unless the key is to leave."""
        if not isinstance(event, events.Key) or event.is_forwarded or not self.screen_stack:
            await super().on_event(event)
            return
        keys = plain_keys(event, is_typing=self.focused is not None)
        if self.is_open and self.session.hidden_rules:
            keys = keys[:1]  # Alt+S must not close a menu and then make a move that cannot be undone
        screens = self.screen_stack
        await self._notice_midnight()
        if self.screen_stack != screens:  # the key was meant for a menu that has now closed
            return
        for key in keys:
            is_urgent = key.key in ("ctrl+c", "ctrl+z") or (key.key == QUIT.key and not self.focused)
            if is_urgent or not hasattr(self.screen, "take_key") or not await self.screen.take_key(key.key):
                await super().on_event(key)
        if self.screen in screens:  # a new one draws itself
            self._acted()

    def _acted(self) -> None:
        if isinstance(self.screen, Page):
            self.screen.acted()

    def on_click(self, event: events.Click) -> None:
        """A click on the name of a key presses it."""
        if name := event.style.meta.get("key"):
            self.simulate_key(name)

    async def when_ready(
        self,
        label: str,
        work: Callable[[], Result] | Future[Result],
        then: Callable[[Result], Awaitable[object] | None],
        may_cancel: bool = True,
    ) -> None:
        """Does `work` off the screen's thread, says so if it takes a while, and goes on with its result."""
        future = work if isinstance(work, Future) else in_background(work)
        waiting = Waiting(label, may_cancel)

        async def go_on() -> None:
            try:
                if following := then(future.result()):
                    await following
            except InputError as error:
                self.refuse(error)

        async def stop_waiting() -> None:
            if self.screen is waiting:  # and not cancelled
                await self.pop_screen()
                await go_on()
                self._acted()
                for event in waiting.kept_keys:
                    await self.on_event(event)

        if wait([future], SECONDS_UNNOTICED).done:
            await go_on()
        else:
            await self.push_screen(waiting)
            future.add_done_callback(lambda _: self.post_message(events.Callback(stop_waiting)))

    def refuse(self, error: InputError) -> None:
        if self.is_open:
            self.notify(str(error), severity="error", timeout=10, markup=False)
        else:
            self._refusal = error
            self.exit()

    def warn_of_history(self) -> None:
        """A lock is usually soon over, and is waited out without a word."""
        failure = self.keeper.failure
        if failure and not isinstance(failure, LockedError) and not self._has_warned:
            self._has_warned = True
            warning = f"{failure} You can play on; games that are not stored will be printed when you leave."
            self.notify(warning, severity="warning", timeout=12, markup=False)

    async def open(self, screen: Screen[None]) -> None:
        """For a screen that shows the history."""
        if isinstance(self.keeper.failure, LockedError):
            self.notify(
                "Another program has locked the history, so games may be missing here.", severity="warning"
            )
        await self.push_screen(screen)

    async def begin(
        self, make: Callable[[], Match], then: Callable[[], Awaitable[object] | None] | None = None
    ) -> None:
        """Puts another game on screen."""

        async def show(match: Match) -> None:
            self.session.begin(match)
            await self._show_match()
            if then and (following := then()):
                await following

        await self.when_ready("Solving the game", make, show)

    async def _show_match(self) -> None:
        match = self.session.match
        while self.is_open and self.screen is not self.game_screen:
            await self.pop_screen()
        if self.is_open and isinstance(self.game_screen, GameScreen) and not isinstance(match, Quest):
            self.game_screen.selected = None
            return
        show = self.switch_screen if self.is_open else self.push_screen
        self.is_open = True
        self.game_screen = QuestScreen(match) if isinstance(match, Quest) else GameScreen()
        await show(self.game_screen)

    async def _notice_midnight(self) -> None:
        if self.is_open and self._day != clock.today():
            self._day = clock.today()
            self.game_screen.read_history()
            self.game_screen.redraw()
            while isinstance(self.screen, Menu):
                await self.pop_screen()

    async def open_menu(self) -> None:
        from rpg_tui.ui.menus import main_menu

        await self.open(main_menu(self))

    async def analyse(self, find: Callable[[], Match | None]) -> None:
        from rpg_tui.ui.coach.analysis_screen import AnalysisScreen

        def prepare() -> Match:
            match = find()
            if match is None:
                raise InputError("Finish a game first, and then you can see its analysis.")
            if match.game.is_over:
                match.advisor.select(match.advisor.name)
                match.advisor.wait()
            return match

        await self.when_ready(
            "Solving the game", prepare, lambda match: self.push_screen(AnalysisScreen(match))
        )

    async def action_next_quest(self) -> None:
        await self.begin(partial(next_quest, self.keeper))

    async def action_stats(self) -> None:
        from rpg_tui.ui.coach.stats_screen import open_stats

        await open_stats(self)

    async def action_practice(self) -> None:
        from rpg_tui.ui.coach.practice_screen import open_practice

        await open_practice(self)

    async def action_lab(self, on_the_ai: bool = False) -> None:
        from rpg_tui.ui.lab.opening import open_lab

        await self._outside_the_quest(partial(open_lab, self, on_the_ai))

    async def action_watch_learning(self) -> None:
        from rpg_tui.ui.lab.opening import open_watch

        await self._outside_the_quest(partial(open_watch, self))

    async def _outside_the_quest(self, go_on: Callable[[], Awaitable[None]]) -> None:
        if isinstance(self.session.match, Quest):
            await self.begin(self.session.outside_the_quest, go_on)
        else:
            await go_on()

    def action_switch_theme(self) -> None:
        self.theme = LIGHT.name if self.current_theme.dark else DARK.name
        self.keeper.prefer("theme", self.theme)
