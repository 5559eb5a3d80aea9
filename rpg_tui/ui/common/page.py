"""What all screens share: the title bar, the footer, the help key and asking for room."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.binding import Binding
from textual.screen import Screen
from textual.timer import Timer
from textual.widget import Widget

from rpg_tui.ui.common.dialog import Reading
from rpg_tui.ui.common.help import IDEAS, help_text
from rpg_tui.ui.common.keys import BACK, hint
from rpg_tui.ui.common.text import spaced
from rpg_tui.ui.common.widgets import Lines, TitleBar

if TYPE_CHECKING:
    from rpg_tui.ui.app import RpgApp

TALL = 36
WIDE = 140


class Page(Screen[None]):
    AUTO_FOCUS = ""  # every key is the screen's
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (80, "-medium"), (WIDE, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (TALL, "-tall")]
    SMALLEST = (80, 24)
    IDEAS = IDEAS  # for the help: a paragraph under each heading
    KEYS: list[Binding] = []  # a screen lists them here and, for Textual, in BINDINGS

    app: "RpgApp"

    def __init__(self) -> None:
        super().__init__()
        self.session = self.app.session
        self.title_bar = TitleBar()
        self._too_small = Lines(id="too-small")
        self._footer = Lines(id="footer")
        self._calls: dict[Callable[[], None], Timer] = {}

    def body(self) -> Iterable[Widget]:
        raise NotImplementedError

    def draw(self) -> None:
        """Hands the present state to the widgets."""
        raise NotImplementedError

    def offered(self) -> list[Binding]:
        """The few keys for the footer at this moment."""
        raise NotImplementedError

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
        self.draw()
        self._footer.show([spaced(*map(hint, self.offered()), gap=" " if width < 80 else "  ")])

    def acted(self) -> None:
        """The app calls this after every key, so an action only has to change the state."""
        self.redraw()

    def call_in(self, seconds: float, callback: Callable[[], None]) -> None:
        """Once: asking again starts the wait again. A page that is out of sight sets no timer."""
        if callback in self._calls:
            self._calls[callback].stop()
        if self.is_current:
            self._calls[callback] = self.set_timer(seconds, callback)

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
