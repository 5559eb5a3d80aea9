"""A value map that plays like a film: it can be paused, stepped, sped up and slowed down."""

from textual.binding import Binding

from rpg_tui.lab.watching import Film
from rpg_tui.ui.common.keys import BACK, HELP, key, labelled
from rpg_tui.ui.common.waiting import in_background
from rpg_tui.ui.lab.map_page import CHOOSE, COSTLIEST, COSTS, COUNTS, MAP_KEYS, MapPage

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 30)

PAUSE = key("space,p", "pause", "Pause", "Pause, or play on")
PLAY = labelled(PAUSE, "Play")
STEP = key("e,enter", "step", "Step", "Pause, and show the next step")
FASTER = key("plus,equals_sign,f", "speed(1)", "Speed", "Faster, slower", shown="+ -")


class FilmPage(MapPage):
    KEYS = [PAUSE, STEP, FASTER, key("minus", "speed(-1)", ""), *MAP_KEYS, BACK, HELP]
    BINDINGS = [*KEYS]

    is_playing = True
    is_browsing = False  # the cursor is the player's, not the film's
    _speed = SPEEDS.index(1)

    def __init__(self, film: Film) -> None:
        super().__init__()
        self.film = film
        self.score = film.frame.score

    @property
    def pace(self) -> str:
        if self.film.is_over:
            return "✓ Done"
        return f"▶ ×{SPEEDS[self._speed]}" if self.is_playing else "‖ Paused"

    def offered(self) -> list[Binding]:
        if self.film.is_over:
            return [BACK, CHOOSE, COSTLIEST, COSTS, COUNTS, HELP]
        return [BACK, PAUSE if self.is_playing else PLAY, STEP, FASTER, COSTS, HELP]

    def on_screen_resume(self) -> None:
        self.acted()

    def acted(self) -> None:
        """Shows the film's frame, and asks for the next when this one's time is up."""
        frame = self.film.frame
        self.score = frame.score
        if self.film.is_over or self.film.error:
            self.is_playing = False
        if frame.cursor and not self.is_browsing:
            self.value_map.cursor = frame.cursor
        self.call_in(max(0.01, frame.seconds / SPEEDS[self._speed]), self._play_on)
        self.redraw()

    def _play_on(self) -> None:
        if self.is_playing and self.is_active:
            in_background(self.film.advance).add_done_callback(lambda _: self.call_later(self.acted))

    def selected(self) -> None:
        self.is_playing = False
        self.is_browsing = True

    def action_pause(self) -> None:
        self.is_playing = not self.is_playing
        self.is_browsing = False

    def action_speed(self, by: int) -> None:
        self._speed = min(max(self._speed + by, 0), len(SPEEDS) - 1)

    async def action_step(self) -> None:
        self.is_playing = self.is_browsing = False
        await self.app.when_ready("Taking a step", self.film.advance, lambda _: None)
