"""The seventh experiment: does a network memorise its roads, or learn to play any?"""

from collections.abc import Iterator
from functools import partial

from textual.binding import Binding
from textual.widget import Widget

from rpg_tui.game.errors import InputError
from rpg_tui.lab import figures
from rpg_tui.lab.generalising import ROAD_COUNTS, Result, conclusion, generalising
from rpg_tui.lab.measures import Series
from rpg_tui.ui.common.keys import BACK, HELP, key
from rpg_tui.ui.common.page import Page
from rpg_tui.ui.common.waiting import in_background
from rpg_tui.ui.common.widgets import Lines
from rpg_tui.ui.lab.chart import Chart, Drawing
from rpg_tui.ui.lab.saving import Write, save_dialog

QUESTION = "Does a network memorise its roads, or learn to play any?"
METHOD = (
    "Each network trains on as many roads as the axis says. It is then scored exactly on those, and on "
    "roads that it has never seen."
)
SAVE = key("w", "save", "Save", "Save the figure")


class GeneralisingScreen(Page):
    IDEAS = {QUESTION: METHOD}
    KEYS = [SAVE, BACK, HELP]
    BINDINGS = [*KEYS]

    def __init__(self, seed: int) -> None:
        super().__init__()
        self.results: list[Result] = []
        self._seed = seed
        self._chart = Chart("Percent of best play: 1 on its own roads, 2 on others")
        self._status = Lines(classes="prose")

    def body(self) -> Iterator[Widget]:
        yield from (self._chart, self._status)

    def offered(self) -> list[Binding]:
        return [BACK, SAVE, HELP]

    def on_mount(self) -> None:
        in_background(self._train).add_done_callback(lambda done: self.call_later(done.result))

    def _train(self) -> None:
        for result in generalising(self._seed):
            self.results = [*self.results, result]
            if not self.call_later(self.redraw):  # the screen has been left
                return

    def draw(self) -> None:
        results = self.results
        roads = ROAD_COUNTS[: len(results)]
        trained = Series(roads, [result.trained for result in results])
        unseen = Series(roads, [result.unseen for result in results])
        self.title_bar.show(((QUESTION, "bold"), []))
        self._chart.show(Drawing([trained, unseen], ROAD_COUNTS[-1], 100, log_x=True))
        progress = f"▶ Training network {len(results) + 1} of {len(ROAD_COUNTS)}…"
        is_done = roads == ROAD_COUNTS
        self._status.show([METHOD, (conclusion(results) if is_done else progress, "bold $success")])

    async def action_save(self) -> None:
        def writer(path: str) -> Write:
            figures.require_figure(path)
            if not self.results:
                raise InputError("There is nothing to draw until the first network is trained.")
            return partial(figures.save_generalising, QUESTION, self.results, path)

        await self.open(save_dialog(self.app, ".png or .svg  the figure", "generalising.png", writer))
