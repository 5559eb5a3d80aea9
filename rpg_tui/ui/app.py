"""The app: themes, the first screen, and getting keys in and the terminal back."""

import os
import sys
import unicodedata
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from textual import events
from textual.app import App
from textual.binding import Binding
from textual.filter import LineFilter
from textual.screen import Screen

from rpg_tui.play.session import Session
from rpg_tui.ui.leaving import leave_when_told
from rpg_tui.ui.no_color import StyleEverySegment
from rpg_tui.ui.screens.game import GameScreen
from rpg_tui.ui.themes import DARK, LIGHT, LIGHT_IN_16_COLOURS

if TYPE_CHECKING:
    from rpg_tui.lab.bench import Lab

KEY_NAMES = {" ": "space", "?": "question_mark", "+": "plus", "-": "minus", "=": "equals_sign"}


class RpgApp(App[None]):
    TITLE = "rpg-tui"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS = [
        Binding("ctrl+c", "quit", priority=True),
        Binding("q", "quit"),  # without priority, so that the keys typed before it still count
        Binding("ctrl+t", "switch_theme", priority=True),
    ]

    def __init__(self, session: Session, open_lab: bool = False, lab_seed: int = 0) -> None:
        super().__init__()
        self.session, self._open_lab, self._lab_seed = session, open_lab, lab_seed
        self.register_theme(DARK)
        self.register_theme(LIGHT_IN_16_COLOURS if self.console.color_system == "standard" else LIGHT)
        if "TEXTUAL_THEME" not in os.environ:
            self.theme = LIGHT.name if session.preferences.get("theme") == LIGHT.name else DARK.name

    def run_to_end(self) -> int:
        """Runs in the terminal and gives the exit status."""
        # Python lets a training thread hold the interpreter for 5 ms at a time, which keys would feel.
        sys.setswitchinterval(0.0002)
        try:
            self.run()
        finally:
            self.session.close()
        return self.return_code or 0

    @cached_property
    def lab(self) -> "Lab":
        from rpg_tui.lab.bench import Lab

        return Lab(self.session.rules, self._lab_seed)

    def get_default_screen(self) -> Screen[None]:
        return GameScreen(self.session)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [StyleEverySegment()] * self.no_color + list(super().get_line_filters())

    def on_load(self) -> None:
        if not self.is_headless:
            leave_when_told(lambda status: self.exit(return_code=status))

    async def on_mount(self) -> None:
        if self._open_lab:
            await self.action_lab()

    async def on_event(self, event: events.Event) -> None:
        """Caps Lock and full-width input press the same keys, except in a text field."""
        if (
            isinstance(event, events.Key)
            and not event.is_forwarded
            and event.is_printable
            and not self.focused
        ):
            typed = unicodedata.normalize("NFKC", event.character or "").lower()
            if len(typed) == 1 and typed != event.character:
                event = events.Key(KEY_NAMES.get(typed, typed), typed)
        await super().on_event(event)

    async def action_lab(self) -> None:
        from rpg_tui.ui.screens.lab import LabScreen

        await self.push_screen(LabScreen(self.session, self.lab))

    def action_switch_theme(self) -> None:
        self.theme = LIGHT.name if self.current_theme.dark else DARK.name
        self.session.prefer("theme", self.theme)
