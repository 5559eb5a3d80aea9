"""What all screens share: the title bar, the footer, the help key and asking for room."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, cast

from textual.app import ComposeResult
from textual.binding import ActiveBinding, Binding
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Footer

from rpg_tui.play.session import Session
from rpg_tui.ui.common.help import IDEAS, help_text
from rpg_tui.ui.common.keys import BACK
from rpg_tui.ui.common.reading import Reading
from rpg_tui.ui.common.widgets import Lines, TitleBar

if TYPE_CHECKING:
    from rpg_tui.ui.app import RpgApp

TALL = 36
WIDE = 140


class Page(Screen[None]):
    AUTO_FOCUS = ""  # every key is the screen's
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (80, "-medium"), (WIDE, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (24, "-regular"), (TALL, "-tall")]
    SMALLEST = (80, 24)
    IDEAS = IDEAS  # for the help: a paragraph under each heading
    KEYS: list[Binding] = []  # a screen lists them here and, for Textual, in BINDINGS

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.title_bar = TitleBar()
        self._too_small = Lines(id="too-small")
        self._footer = Footer(show_command_palette=False)
        self._offered: list[Binding] = []
        self._redraw_is_due = False

    def body(self) -> Iterable[Widget]:
        raise NotImplementedError

    def draw(self) -> None:
        """Hands the present state to the widgets."""
        raise NotImplementedError

    def offered(self) -> list[Binding]:
        """The few keys for the footer at this moment."""
        raise NotImplementedError

    @property
    def shell(self) -> "RpgApp":
        return cast("RpgApp", self.app)

    @property
    def is_short(self) -> bool:
        return self.app.size.height < 24

    @property
    def is_tall(self) -> bool:
        return self.app.size.height >= TALL

    @property
    def is_large(self) -> bool:
        return self.is_tall and self.app.size.width >= WIDE

    @property
    def is_cramped(self) -> bool:
        return self.app.size.width < self.SMALLEST[0] or self.app.size.height < self.SMALLEST[1]

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        """Textual's footer shows the keys that are marked to show, in this order."""
        active = super().active_bindings
        shown = {
            name: active[name]._replace(binding=replace(binding, key=name, show=True))
            for binding in self._offered
            if (name := binding.key.split(",")[0]) in active
        }
        return shown | {name: each for name, each in active.items() if name not in shown}

    def compose(self) -> ComposeResult:
        yield from (self.title_bar, *self.body(), self._footer, self._too_small)

    def redraw(self) -> None:
        if not self.is_attached or not self.app.is_running:
            return
        width, height = self.app.size
        least_width, least_height = self.SMALLEST
        self._too_small.display = self.is_cramped
        if self.is_cramped:
            way_out = "esc goes back, " if BACK in self.KEYS else ""
            need = f"This screen needs {least_width}×{least_height} and has {width}×{height}."
            self._too_small.show(
                [("Please make the window larger.", "bold"), need, f"Nothing is lost. {way_out}q quits."]
            )
        self._footer.compact = width < 80
        self.draw()
        if (offered := self.offered()) != self._offered:
            self._offered = offered
            self.refresh_bindings()

    def redraw_in(self, seconds: float) -> None:
        """For a screen that shows training: one more look later, however often it is asked for."""
        if not self._redraw_is_due and self.is_current:
            self._redraw_is_due = True
            self.set_timer(seconds, self._redraw_when_due)

    def _redraw_when_due(self) -> None:
        self._redraw_is_due = False
        self.redraw()

    async def take_key(self, name: str) -> bool:
        """No move is made unseen behind the request for room."""
        return self.is_cramped and not (name == BACK.key and BACK in self.KEYS)

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda _: self.redraw())
        self.redraw()

    def on_resize(self) -> None:
        self.redraw()

    def on_screen_resume(self) -> None:
        self.redraw()

    async def open(self, screen: Screen[None]) -> None:
        """Waits until it is built, so that the next key finds it ready."""
        if self.is_active:
            await self.app.push_screen(screen)

    async def action_help(self) -> None:
        await self.open(Reading("Help", help_text(self.session.rules, self.IDEAS, self.KEYS)))
