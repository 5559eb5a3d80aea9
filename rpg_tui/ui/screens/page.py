"""What all screens share: the bars, the help key and asking for room."""

from collections.abc import Iterable
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen
from textual.widget import Widget

from rpg_tui.play.session import Session
from rpg_tui.ui.widgets.bars import KeyBar, TitleBar
from rpg_tui.ui.widgets.view import Lines, hint

TALL = 36
BACK = hint("esc", "Back", "escape")


class Page(Screen[None]):
    AUTO_FOCUS = ""  # every key is the screen's, so keys are handled in the order typed
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (80, "-medium"), (120, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (24, "-regular"), (TALL, "-tall")]
    BINDINGS = [("question_mark", "help"), ("escape", "back")]
    SMALLEST = (80, 24)
    HELP_TOPIC = "game"
    SHOWS_ANSWERS = False

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.rules = session, session.rules
        self.title_bar, self.key_bar, self._too_small = TitleBar(), KeyBar(), Lines(id="too-small")
        self._redraw_is_due = False

    def body(self) -> Iterable[Widget]:
        raise NotImplementedError

    def draw(self) -> None:
        """Hands the present state to the widgets."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield from (self.title_bar, *self.body(), self.key_bar, self._too_small)

    def redraw(self) -> None:
        if not self.is_attached or not self.app.is_running:
            return
        (width, height), (least_width, least_height) = self.app.size, self.SMALLEST
        self._too_small.display = self.is_cramped
        if self.is_cramped:
            way_out = "esc goes back, " if len(self.app.screen_stack) > 1 else ""
            need = f"This screen needs {least_width}×{least_height} and has {width}×{height}."
            self._too_small.show(
                [("Please make the window larger.", "bold"), need, f"Nothing is lost. {way_out}q quits."]
            )
        self.draw()
        while self.session.notices:
            self.notify(self.session.notices.pop(0), severity="warning", timeout=12, markup=False)

    def redraw_in(self, seconds: float) -> None:
        """For a screen that shows training: one more look later, however often it is asked for."""
        if not self._redraw_is_due:
            self._redraw_is_due = True
            self.set_timer(seconds, self._redraw_when_due)

    def _redraw_when_due(self) -> None:
        self._redraw_is_due = False
        self.redraw()

    @property
    def is_cramped(self) -> bool:
        return self.app.size.width < self.SMALLEST[0] or self.app.size.height < self.SMALLEST[1]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """No move is made unseen behind the request for room."""
        return action == "back" or not self.is_cramped

    def on_mount(self) -> None:
        if self.SHOWS_ANSWERS:
            self.session.match.note_outside_help()
        self.redraw()

    def on_resize(self) -> None:
        self.redraw()

    def on_screen_resume(self) -> None:
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get("key"):
            self.app.simulate_key(key)

    async def open(self, screen: Screen[None]) -> None:
        """Waits until it is built, so that the next key finds it ready."""
        if self.is_active:
            await self.app.push_screen(screen)

    def action_back(self) -> None:
        if self.is_active:
            self.app.pop_screen()

    async def action_help(self) -> None:
        from rpg_tui.ui.help import help_text
        from rpg_tui.ui.screens.reading import ReadingScreen

        await self.open(ReadingScreen(self.session, "Help", partial(help_text, self.rules, self.HELP_TOPIC)))
