"""The lab: train an AI, and look at its curves and its value map."""

from collections.abc import Iterator
from functools import partial

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.widget import Widget

from rpg_tui.coach import agent_words
from rpg_tui.game import words
from rpg_tui.lab.bench import Bench
from rpg_tui.lab.dials import Dials
from rpg_tui.lab.experiments import EXPERIMENTS
from rpg_tui.lab.value_map import costliest
from rpg_tui.lab.watching import Film, solving, stepping
from rpg_tui.learning.catalog import METHODS, is_file
from rpg_tui.learning.checker import check
from rpg_tui.learning.learner import formula_and_idea, title_of
from rpg_tui.ui.common.keys import BACK, HELP, hint, key, labelled
from rpg_tui.ui.common.text import MUTED, Part, aligned, spaced
from rpg_tui.ui.common.waiting import in_background
from rpg_tui.ui.common.widgets import Lines
from rpg_tui.ui.lab.curves_view import CurvesView
from rpg_tui.ui.lab.generalising_screen import QUESTION, GeneralisingScreen
from rpg_tui.ui.lab.map_page import (
    CHANGE,
    CHOOSE,
    COSTLIEST,
    COSTS,
    COUNTS,
    MAP_IDEAS,
    MAP_KEYS,
    PRINTED,
    MapPage,
)
from rpg_tui.ui.lab.saving import bench_writer, save_dialog
from rpg_tui.ui.lab.solver_screen import SolverScreen
from rpg_tui.ui.lab.training_line import exact_score, training_line
from rpg_tui.ui.lab.watch_screen import WatchScreen

SECONDS_BETWEEN_LOOKS = 0.3

START = key("space,enter,p", "start", "Train", "Start, pause or resume training")
PAUSE = labelled(START, "Pause")
SPEED = key("f", "full_speed", "Speed", "Full speed, or paced")
RESET = key("r", "reset", "Reset", "A blank AI; with your own learner, reload its file, check it and run it")
RELOAD = labelled(RESET, "Reload")
CLEAR = key("x", "clear", "Clear", "Clear the earlier runs")
CURVES = key("c", "curves", "Curves", "What it gets, believes and was paid, as it learns")
MAP = key("m", "map", "Map", "Its value and its move in each state, and what its errors cost")
EPISODE = key("e", "episode", "Episode", "Step through its next episodes, move by move")
SOLVER = key("s", "solver", "Solver", "Watch the solver fill the map")
TRIALS = [key(str(n + 1), f"experiment({n})", each.name, each.question) for n, each in enumerate(EXPERIMENTS)]
TRIALS.append(key("7", "generalise", "Roads", QUESTION))
SEND = key("g", "send", "To game", "Play with this AI")
SAVE = key("w", "save", "Save", "Save the AI, the curves as CSV, or a figure")


class SteppingScreen(WatchScreen):
    """The watching view on the lab's run. The lab's other keys lead back to it."""

    is_playing = False
    BINDINGS = [key(name, f"to_lab('{name}')", "") for name in "cmrgws1234567"]

    async def action_to_lab(self, name: str) -> None:
        await self.app.pop_screen()
        self.app.simulate_key(name)


class LabScreen(MapPage):
    IDEAS = {
        **MAP_IDEAS,
        "Curves": "What it believes is its highest Q-value in round 1. Reward is what its episodes paid, "
        "random moves included. Error is how far its Q-values are from the exact ones, averaged over the "
        "moves that it made. In a wrong state it may pick a worse move than the best.",
        "Default training": "It is not the textbook's loop: it makes backward passes over every state, from "
        "the last round to the first, and tries the moves there. So it has no episodes to step through.",
        **{title_of(method): "\n".join(formula_and_idea(method)) for method in METHODS.values()},
    }
    KEYS = [START, SPEED, RESET, CLEAR, CURVES, MAP, EPISODE, SOLVER, *MAP_KEYS, *TRIALS, SEND, SAVE]
    KEYS += [BACK, key("l", "app.back", "Back"), HELP]
    BINDINGS = [*KEYS]

    _finding: Part = ""  # of the check of a learner's file

    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self.bench = bench
        self._shows_map = bench.guest is not None
        self.value_map.go_to_costliest(bench.score)
        self._settings = Lines(id="settings", classes="panel prose")
        self._curves = CurvesView()

    @property
    def _has_file(self) -> bool:
        return is_file(self.bench.run.settings.method)

    def body(self) -> Iterator[Widget]:
        yield from (self._settings, self._curves, self.map_view, self.state_panel, self.status)

    def offered(self) -> list[Binding]:
        start = PAUSE if self.bench.worker.is_running else START
        if self._shows_map:
            return [BACK, start, COSTLIEST, COSTS, COUNTS, HELP]
        return [BACK, start, SPEED, RELOAD if self._has_file else RESET, HELP]

    def draw(self) -> None:
        bench = self.bench
        self.score = bench.score
        if bench.worker.is_running:
            self.call_in(SECONDS_BETWEEN_LOOKS, self.redraw)
        self.title_bar.show((self._tabs(), [hint(SEND), hint(SAVE)]))
        self.map_view.display = self.state_panel.display = self._shows_map
        self._curves.display = self._settings.display = not self._shows_map
        if self._shows_map:
            self.show_map(self.score.agent, costliest(self.score))
            self.show_state()
            self.status.show([self._map_report()])
        else:
            self._show_settings()
            self._curves.show(bench)
            self.status.show(list(self._report()))

    def _tabs(self) -> Content:
        """In brackets is the one in view."""
        shown = MAP if self._shows_map else CURVES
        tabs = [
            (f"[{each.description}]", "bold $primary") if each is shown else hint(each)
            for each in (CURVES, MAP, EPISODE, SOLVER)
        ]
        return spaced(("Lab", "bold"), *tabs)

    def _show_settings(self) -> None:
        """An experiment brings its own, so its question takes their place."""
        panel = self._settings
        dials = self.bench.dials
        if experiment := self.bench.experiment:
            panel.border_title = experiment.question
            panel.border_subtitle = hint(RESET, "Back to your settings")
            panel.show([experiment.what_to_watch])
        else:
            panel.border_title = dials.shown[dials.selected].meaning
            panel.border_subtitle = spaced(hint(CHOOSE), hint(CHANGE))
            panel.show([*_dial_lines(dials, self.app.size.width - 4)])

    def _progress(self) -> Content:
        run = self.bench.run
        seed = f"median seed, {run.seed}" if len(run.curves.by_seed) > 1 else ""
        return spaced(training_line(self.bench.worker), (seed, MUTED))

    def _report(self) -> Iterator[Part]:
        if self._has_file:
            yield from PRINTED.last_lines(self.size.height // 12)
            if not self.bench.worker.error:
                yield self._finding
        conclusion = self.bench.conclusion
        yield (conclusion, "bold $success") if conclusion else self._progress()
        if caveat := agent_words.caveat(self.score.agent):
            yield (caveat, "$warning")
        else:
            yield spaced(*map(hint, TRIALS))

    def _map_report(self) -> Part:
        if not (self.bench.guest or self.bench.worker.is_done):
            return self._progress()
        score = self.score
        wrong = words.counted(score.wrong_states, "wrong state")
        remark = f"{wrong}, {len(score.costs[0]):,} reached by its games"
        return spaced(exact_score(score), agent_words.caveat(score.agent) or remark)

    def on_mount(self) -> None:
        self._check_file()

    def _check_file(self) -> None:
        run = self.bench.run

        def examine() -> None:
            with run.lock:  # training waits, so the prints that are dropped are the check's alone
                finding = check(str(run.settings.method))
                PRINTED.text = ""
            colour = "$success" if finding.matches else "$warning"
            self._finding = (f"Check: {finding.sentence}", colour if finding.ok else "$error")
            self.call_later(self.redraw)

        if self._has_file:
            self._finding = ("Checking the file…", MUTED)
            in_background(examine)

    def on_unmount(self) -> None:
        self.bench.worker.pause()

    def on_click(self, event: events.Click) -> None:
        """A click selects a dial, and another turns it."""
        dials = self.bench.dials
        if field := event.style.meta.get("dial"):
            if field == dials.selected:
                self.bench.turn_dial(1)
            dials.selected = field
            self.redraw()

    def action_arrow(self, down: int, right: int) -> None:
        if self._shows_map:
            self.value_map.move(down, right)
        elif self.bench.experiment:
            return  # an experiment brings its own settings
        elif right:
            self.bench.dials.select(right)
        else:
            self.bench.turn_dial(-down)

    def selected(self) -> None:
        self._shows_map = True

    def action_lens(self, lens: str) -> None:
        self._shows_map = True
        super().action_lens(lens)

    def action_start(self) -> None:
        self.bench.make_ready()
        if not self.bench.run.episodes:  # it is about to read the file
            self._check_file()
        self.bench.worker.toggle()

    def action_full_speed(self) -> None:
        self.bench.worker.toggle_speed()

    def action_reset(self) -> None:
        reloads = self._has_file
        self.bench.reset()
        if reloads:
            self.action_start()

    def action_clear(self) -> None:
        self.bench.earlier = []

    def action_curves(self) -> None:
        self._shows_map = False

    def action_map(self) -> None:
        self.value_map.go_to_costliest(self.bench.score)
        self.selected()

    async def action_episode(self) -> None:
        run = self.bench.run
        if not run.settings.textbook:
            self.notify("Default training makes backward passes, so it has no episode to step through.")
            return
        self.bench.worker.pause()
        self.bench.guest = None
        await self.app.when_ready(
            "Running one episode",
            lambda: Film(stepping(run)),
            lambda film: self.open(SteppingScreen(film, run)),
        )

    async def action_solver(self) -> None:
        await self.open(SolverScreen(Film(solving(self.bench.rules))))

    def action_experiment(self, index: int) -> None:
        self.bench.start_experiment(EXPERIMENTS[index])
        self.action_curves()

    async def action_generalise(self) -> None:
        self.bench.worker.pause()
        await self.open(GeneralisingScreen(self.bench.dials.settings.seed))

    async def action_send(self) -> None:
        self.session.advisor.adopt(self.bench.agent)
        await self.app.pop_screen()

    async def action_save(self) -> None:
        figure, table = ("the map", "its table") if self._shows_map else ("the curves", "the curves")
        note = f".npz  the AI\n.png or .svg  a figure of {figure}\n.csv  {table}"
        writer = partial(bench_writer, self.bench, self.value_map if self._shows_map else None)
        await self.open(save_dialog(self.app, note, "agent.npz", writer))


def _dial_lines(dials: Dials, width: int) -> list[Content]:
    """The labels, and under them the values. A click reads which dial it met from the style."""
    labels: list[Part] = []
    values: list[Part] = []
    for field, dial in dials.shown.items():
        reading = dial.reading(dials.chosen[field])[:20]
        labels.append((dial.label, f"{MUTED} dial={field}"))
        if field == dials.selected:
            values.append((f"[{reading}]", f"bold $primary dial={field}"))
        else:
            values.append((reading, f"dial={field}"))
    sides = "<" * len(labels)
    slack = width - aligned([labels, values], sides, gap=0)[0].cell_length
    return aligned([labels, values], sides, gap=max(1, slack // (len(labels) - 1)))
