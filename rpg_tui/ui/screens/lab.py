"""The lab: train agents, and look at their curves, their policy and single updates."""

from collections.abc import Iterator

from textual.content import Content
from textual.widget import Widget

from rpg_tui.game import words
from rpg_tui.lab.bench import Lab
from rpg_tui.lab.experiments import EXPERIMENTS
from rpg_tui.lab.policy_map import PolicyMap
from rpg_tui.play.session import Session
from rpg_tui.ui.screens.page import BACK, Page
from rpg_tui.ui.screens.save import SaveDialog
from rpg_tui.ui.widgets.curves import CurvesView
from rpg_tui.ui.widgets.dials import DialsPanel
from rpg_tui.ui.widgets.episode import Episode, EpisodePanel
from rpg_tui.ui.widgets.map_grid import MapGrid
from rpg_tui.ui.widgets.map_view import MapView
from rpg_tui.ui.widgets.status import training_line, training_state
from rpg_tui.ui.widgets.view import MUTED, Lines, Part, hint, line, spaced

SECONDS_BETWEEN_LOOKS = 0.3
TABS = ("curves", "map", "episode")


class LabScreen(Page):
    HELP_TOPIC = "lab"
    SHOWS_ANSWERS = True
    BINDINGS = [
        ("space,enter,p", "start_or_pause"),
        ("f", "full_speed"),
        ("r", "reset"),
        ("x", "clear"),
        ("left", "arrow(0, -1)"),
        ("right", "arrow(0, 1)"),
        ("up", "arrow(-1, 0)"),
        ("down", "arrow(1, 0)"),
        ("c", "tab('curves')"),
        ("m", "tab('map')"),
        ("e", "next_update"),
        ("n,pagedown", "round(1)"),
        ("b,pageup", "round(-1)"),
        ("t", "tries"),
        ("1", "experiment(0)"),
        ("2", "experiment(1)"),
        ("3", "experiment(2)"),
        ("g", "send"),
        ("w", "save"),
        ("l", "back"),
    ]

    def __init__(self, session: Session, lab: Lab) -> None:
        super().__init__(session)
        self.lab, self.grid = lab, PolicyMap(lab.run.score.agent.graph)
        self._tab, self._shows_tries = "curves", False
        self._dials, self._status = DialsPanel(), Lines()
        self._question = Lines(id="question", classes="panel")
        self._dials.border_subtitle = spaced(hint("←→", "choose", "right"), hint("↑↓", "change", "up"))
        self._question.border_subtitle = hint("r", "back to your settings")
        self._curves, self._map, self._episode = CurvesView(), MapView(), EpisodePanel(id="episode")

    def body(self) -> Iterator[Widget]:
        yield from (self._dials, self._question, self._curves, self._map, self._episode, self._status)

    def draw(self) -> None:
        lab, dials = self.lab, self.lab.dials
        if lab.worker.is_running:
            self.redraw_in(SECONDS_BETWEEN_LOOKS)
        tabs = [
            line((f"[{name.capitalize()}]", "bold"))
            if name == self._tab
            else hint(name[0], name.capitalize())
            for name in TABS
        ]
        self.title_bar.show((spaced(("Lab", "bold"), *tabs), [hint("g", "Send to game"), hint("w", "Save")]))
        for view in (self._curves, self._map, self._episode):
            view.display = view.id == self._tab
        self._dials.display = self._tab != "map" and not lab.experiment
        self._question.display = self._tab != "map" and lab.experiment is not None
        if lab.experiment:
            self._question.border_title = lab.experiment.question
            self._question.show([lab.experiment.what_to_watch])
        self._dials.show(([(dial.label, dials.reading(dial)) for dial in dials.shown], dials.place))
        if self._tab == "curves":
            self._curves.show(lab)
        elif self._tab == "map":
            self._map.show(lab.run, self.grid, self._shows_tries)
        else:
            self._episode.show(Episode(lab.run.settings, lab.episode, lab.updates, lab.updates_shown))
        self._status.show([self._progress(), self._remark()])
        self.key_bar.show(self._keys())

    def _progress(self) -> Part:
        lab = self.lab
        if lab.experiment and self._tab == "curves" and not lab.worker.error:
            return spaced(training_state(lab.worker), lab.finding())
        return training_line(lab.worker)

    def _remark(self) -> Part:
        lab = self.lab
        if lab.run.score.agent.is_discounted:
            return (words.discount_note(lab.agent), "$warning")
        if lab.experiment and self._tab != "curves":
            return ("This agent is the first seed of run 2.", MUTED)
        keys = (hint(str(key), each.name) for key, each in enumerate(EXPERIMENTS, start=1))
        return spaced(("Experiments", MUTED), *keys)

    def _keys(self) -> list[Content]:
        lab = self.lab
        fresh = lab.has_new_settings or lab.worker.is_done or not lab.run.latest.episodes
        start = hint("space", "Pause" if lab.worker.is_running else "Start" if fresh else "Resume")
        speed = hint("f", "Paced" if lab.worker.full_speed else "Full speed")
        own = {
            "curves": [speed, hint("r", "Reset"), hint("x", "Clear")],
            "map": [
                hint("b/n", "Round", "n"),
                hint("t", "Actions" if self._shows_tries else "Tries"),
                hint("←↑↓→", "Cell", "right"),
            ],
            "episode": [hint("e", "Next update"), hint("r", "Reset")],
        }
        return [BACK, start, *own[self._tab]]

    def on_unmount(self) -> None:
        self.lab.worker.pause()

    def on_dials_panel_clicked(self, message: DialsPanel.Clicked) -> None:
        """A click selects a dial, and another turns it."""
        steps = message.place - self.lab.dials.place
        self.action_arrow(0 if steps else -1, steps)

    def on_map_grid_clicked(self, message: MapGrid.Clicked) -> None:
        self.grid.select(message.health, message.gold)
        self.redraw()

    def action_arrow(self, down: int, right: int) -> None:
        if self._tab == "map":
            self.grid.move(down, right)
        elif self.lab.experiment:
            return  # an experiment brings its own settings
        elif right:
            self.lab.dials.select(right)
        else:
            self.lab.turn_dial(-down)
        self.redraw()

    def action_start_or_pause(self) -> None:
        self.lab.start_or_pause()
        self.action_tab("curves" if self._tab == "episode" else self._tab)

    def action_full_speed(self) -> None:
        self.lab.worker.toggle_speed()
        self.redraw()

    def action_reset(self) -> None:
        self.lab.reset()
        self.redraw()

    def action_clear(self) -> None:
        self.lab.clear_earlier()
        self.redraw()

    def action_tab(self, tab: str) -> None:
        self._tab = tab
        self.redraw()

    def action_next_update(self) -> None:
        self.lab.next_update()
        self.action_tab("episode")

    def action_round(self, by: int) -> None:
        self.grid.turn_round(by)
        self.redraw()

    def action_tries(self) -> None:
        self._shows_tries = not self._shows_tries
        self.action_tab("map")

    def action_experiment(self, place: int) -> None:
        self.lab.start_experiment(EXPERIMENTS[place])
        self.action_tab("curves")

    def action_send(self) -> None:
        self.session.leave_challenge()
        self.session.advisor.adopt(self.lab.agent)
        self.action_back()

    async def action_save(self) -> None:
        await self.open(SaveDialog(self.lab.agent))
