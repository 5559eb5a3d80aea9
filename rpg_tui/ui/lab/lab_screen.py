"""The lab: train agents, and look at their curves, their policy and single updates."""

from collections.abc import Iterator

from textual.binding import Binding
from textual.widget import Widget
from textual.widgets import Tab, Tabs

from rpg_tui.coach import agent_words
from rpg_tui.exact.solver import optimum
from rpg_tui.game import words
from rpg_tui.lab.bench import Bench
from rpg_tui.lab.experiments import EXPERIMENTS
from rpg_tui.lab.policy_map import PolicyMap
from rpg_tui.learning.catalog import is_file
from rpg_tui.play.session import Session
from rpg_tui.ui.common.keys import BACK, HELP, hint, key
from rpg_tui.ui.common.page import Page
from rpg_tui.ui.common.text import MUTED, Part, line, spaced
from rpg_tui.ui.common.widgets import Lines
from rpg_tui.ui.lab.curves_view import CurvesView
from rpg_tui.ui.lab.dials_panel import DialsPanel
from rpg_tui.ui.lab.episode_view import EpisodeView
from rpg_tui.ui.lab.map_grid import MapGrid
from rpg_tui.ui.lab.map_view import MapView, cost_line
from rpg_tui.ui.lab.saving import save_dialog
from rpg_tui.ui.lab.training_line import training_line

SECONDS_BETWEEN_LOOKS = 0.3

PAUSE = key("space,enter,p", "pause", "Pause")
START = key("space,enter,p", "start", "Train", "Start, pause or resume training")
SPEED = key("f", "full_speed", "Speed", "Full speed, or paced")
RELOAD = key("r", "reload", "Reload")
RESET = key("r", "reset", "Reset", "A blank agent; with your own learner, reload its file and run it")
CLEAR = key("x", "clear", "Clear", "Clear the earlier runs")
CHOOSE = key("right", "arrow(0, 1)", "Choose", "Choose a setting, or a state on the map", shown="←→")
CHANGE = key("up", "arrow(-1, 0)", "Change", "Change the setting", shown="↑↓")
TABS = {
    "curves": key("c", "tab('curves')", "Curves", "What it gets, believes and was paid, as it learns"),
    "map": key("m", "tab('map')", "Map", "Its move in each state, and what the wrong ones cost"),
    "episode": key("e", "next_update", "Episode", "Train one episode and step through its updates"),
}
NEXT_UPDATE = key("e,enter", "step", "Next update")
ROUND = key("n,pagedown", "round(1)", "Round", "On the map: the round before, the next round", shown="b n")
COSTLIEST = key("k", "costliest", "Costliest", "On the map: the next costliest state")
TRIES = key("t", "tries", "Tries", "On the map: tries, or moves")
TRIALS = [key(str(n + 1), f"experiment({n})", each.name, each.question) for n, each in enumerate(EXPERIMENTS)]
SEND = key("g", "send", "To game", "Make this agent your advisor")
SAVE = key("w", "save", "Save", "Save the agent, the curves as CSV, or a figure")


class LabTabs(Tabs, can_focus=False):
    pass


class LabScreen(Page):
    HELP_TOPIC = "lab"
    KEYS = [
        *(
            NEXT_UPDATE,
            PAUSE,
            START,
            SPEED,
            RELOAD,
            RESET,
            CLEAR,
            CHOOSE,
            CHANGE,
            *TABS.values(),
            ROUND,
            COSTLIEST,
            TRIES,
        ),
        *(key("left", "arrow(0, -1)", ""), key("down", "arrow(1, 0)", ""), key("b,pageup", "round(-1)", "")),
        *(*TRIALS, SEND, SAVE, BACK, key("l", "back", "Back"), HELP),
    ]
    BINDINGS = [*KEYS]

    def __init__(self, session: Session, bench: Bench, grid: PolicyMap) -> None:
        super().__init__(session)
        self.bench = bench
        self.grid = grid
        self._tab = "map" if bench.guest else "curves"
        self._shows_tries = False
        tabs = (Tab(f"{each.key} {each.description}", id=f"to-{name}") for name, each in TABS.items())
        self._tabs = LabTabs(*tabs, active=f"to-{self._tab}")
        self._dials = DialsPanel()
        self._status = Lines(classes="prose")
        self._question = Lines(id="question", classes="panel prose")
        self._dials.border_subtitle = spaced(hint(CHOOSE), hint(CHANGE))
        self._question.border_subtitle = hint(RESET, "Back to your settings")
        self._curves = CurvesView()
        self._map = MapView()
        self._episode = EpisodeView()
        self._pointed_out = bench.score

    def body(self) -> Iterator[Widget]:
        yield from (
            self._tabs,
            self._dials,
            self._question,
            self._curves,
            self._map,
            self._episode,
            self._status,
        )

    def offered(self) -> list[Binding]:
        start = PAUSE if self.bench.worker.is_running else START
        reset = RELOAD if self._has_file else RESET
        own = {
            "curves": [start, SPEED, reset],
            "map": [ROUND, COSTLIEST, TRIES],
            "episode": [NEXT_UPDATE, start, reset],
        }
        return [BACK, *own[self._tab], HELP]

    def draw(self) -> None:
        bench = self.bench
        dials = self.bench.dials
        if bench.worker.is_running:
            self.redraw_in(SECONDS_BETWEEN_LOOKS)
        self.title_bar.show((("Lab", "bold"), [hint(SEND), hint(SAVE)]))
        if self._tabs.is_mounted and self._tabs.active != f"to-{self._tab}":
            self._tabs.active = f"to-{self._tab}"
        for view in (self._curves, self._map, self._episode):
            view.display = view.id == self._tab
        self._dials.display = self._tab != "map" and not bench.experiment
        self._question.display = self._tab != "map" and bench.experiment is not None
        if bench.experiment:
            self._question.border_title = bench.experiment.question
            self._question.show([bench.experiment.what_to_watch])
        self._dials.border_title = dials.shown[dials.place].meaning
        self._dials.show(([(dial.label, dials.reading(dial)) for dial in dials.shown], dials.place))
        if self._tab == "curves":
            self._curves.show(bench)
        elif self._tab == "map":
            self._map.show(bench, self.grid, self._shows_tries, self.is_large)
        else:
            self._episode.show(bench, self.grid, self.is_tall)
        self._status.show(list(self._report()))

    def _report(self) -> Iterator[Part]:
        bench = self.bench
        rules = self.bench.rules
        if bench.guest:
            scored = f"{words.amount(rules, bench.score.value)} of {words.amount(rules, optimum(rules))}"
            yield line((bench.agent.name, "bold"), f" has an exact score of {scored}.")
        elif bench.conclusion and self._tab == "curves":
            yield (bench.conclusion, "bold $success")
        else:
            first_seed = len(bench.run.curves.by_seed) > 1 and self._tab != "curves"
            yield spaced(training_line(bench.worker), ("first seed shown", MUTED) if first_seed else "")
        if caveat := agent_words.caveat(bench.agent):
            yield (caveat, "$warning")
        elif self._tab == "map":
            yield cost_line(bench.score)
        else:
            yield spaced(
                ("Experiments", MUTED), *map(hint, TRIALS), gap=" " if self.app.size.width < 90 else "  "
            )

    @property
    def _has_file(self) -> bool:
        return is_file(self.bench.dials.settings.method) and not self.bench.experiment

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return {
            "pause": self.bench.worker.is_running,
            "reload": self._has_file,
            "step": self._tab == "episode",
        }.get(action, True)

    def on_unmount(self) -> None:
        self.bench.worker.pause()

    def on_tabs_tab_activated(self, event: Tabs.TabActivated) -> None:
        name = str(event.tab.id).removeprefix("to-")
        if name != self._tab and self._tabs.active == event.tab.id:  # a click, not the echo of a key
            self.app.simulate_key(TABS[name].key)

    def on_dials_panel_clicked(self, message: DialsPanel.Clicked) -> None:
        """A click selects a dial, and another turns it."""
        steps = message.place - self.bench.dials.place
        self.action_arrow(0 if steps else -1, steps)

    def on_map_grid_clicked(self, message: MapGrid.Clicked) -> None:
        self.grid.go_to(message.state)
        self.redraw()

    def action_arrow(self, down: int, right: int) -> None:
        if self._tab == "map":
            self.grid.move(down, right)
        elif self.bench.experiment:
            return  # an experiment brings its own settings
        elif right:
            self.bench.dials.select(right)
        else:
            self.bench.turn_dial(-down)
        self.redraw()

    async def action_start(self) -> None:
        self.bench.start_or_pause()
        await self.action_tab("curves" if self._tab == "episode" else self._tab)

    action_pause = action_start

    def action_full_speed(self) -> None:
        self.bench.worker.toggle_speed()
        self.redraw()

    async def action_reset(self) -> None:
        self.bench.reset()
        await self.action_tab(self._tab)

    async def action_reload(self) -> None:
        self.bench.reset()
        await self.action_start()

    def action_clear(self) -> None:
        self.bench.clear_earlier()
        self.redraw()

    async def action_tab(self, tab: str) -> None:
        """The map opens on the costliest state of an agent that it has not shown yet."""
        score = self.bench.score

        def show(_: object = None) -> None:
            if tab == "map" and self._tab != "map" and score is not self._pointed_out:
                self._pointed_out = score
                self.grid.go_to_costliest(score)
            self._tab = tab
            self.redraw()

        await self.shell.when_ready(
            "Scoring the agent", lambda: score.costs, show
        ) if tab == "map" else show()

    async def action_next_update(self) -> None:
        await self.shell.when_ready(
            "Running one episode", self.bench.next_update, lambda _: self.action_tab("episode")
        )

    action_step = action_next_update

    def action_round(self, by: int) -> None:
        self.grid.turn_round(by)
        self.redraw()

    async def action_costliest(self) -> None:
        if self._tab == "map":
            self.grid.go_to_costliest(self.bench.score, after=self.grid.cursor)
        await self.action_tab("map")

    async def action_tries(self) -> None:
        self._shows_tries = not self._shows_tries
        await self.action_tab("map")

    async def action_experiment(self, place: int) -> None:
        self.bench.start_experiment(EXPERIMENTS[place])
        await self.action_tab("curves")

    async def action_send(self) -> None:
        self.session.advisor.adopt(self.bench.agent)
        await self.action_back()

    async def action_save(self) -> None:
        await self.open(
            save_dialog(self.shell, self.bench, self.grid.cursor.round if self._tab == "map" else None)
        )
