"""The state of the lab: its settings, the runs on the bench and the curves of earlier ones."""

from dataclasses import replace

from rpg_tui.exact.agent import Agent
from rpg_tui.exact.scoring import Score
from rpg_tui.game.rules import Rules
from rpg_tui.lab.dials import Dials
from rpg_tui.lab.experiments import SEEDS, Experiment
from rpg_tui.lab.measures import Curves
from rpg_tui.lab.run import Run
from rpg_tui.lab.worker import Worker
from rpg_tui.learning.settings import Settings

POINTS = 60
SECONDS_PER_POINT = 0.25
EARLIER_RUNS = 5


class Bench:
    guest: Score | None  # an AI from elsewhere, on the map until a run starts

    def __init__(self, rules: Rules, first: Settings) -> None:
        self.rules = rules
        self.dials = Dials(rules, first)
        self.experiment: Experiment | None = None
        self.earlier: list[Curves] = []
        self.worker = Worker([], SECONDS_PER_POINT)
        self.reset()

    @property
    def run(self) -> Run:
        return self.worker.runs[-1]

    @property
    def score(self) -> Score:
        return self.guest or self.run.score

    @property
    def agent(self) -> Agent:
        agent = self.score.agent
        return agent if self.guest else replace(agent, name=f"lab {agent.name}")

    @property
    def curves(self) -> list[Curves]:
        """An experiment is shown alone; the player's own runs come back after it."""
        present = [run.curves for run in self.worker.runs]
        return present if self.experiment else self.earlier + present

    @property
    def conclusion(self) -> str:
        if not self.experiment or not self.worker.is_done:
            return ""
        first, second = self.curves
        return self.experiment.conclusion(self.rules, first.median, second.median)

    def turn_dial(self, by: int) -> None:
        """A run that has begun keeps its settings; the new ones apply to the next."""
        self.dials.turn(by)
        if not self.worker.is_running and not self.run.episodes:
            self.reset()

    def make_ready(self) -> None:
        """Before training: a run that is over, or has other settings, gives way to a new one."""
        has_new_settings = self._chosen != self.dials.chosen
        if not self.worker.is_running and (has_new_settings or not self.worker.has_work):
            self.reset()
        self.guest = None

    def reset(self) -> None:
        """A blank AI with the present settings and a learner's file read anew. The last curve stays."""
        self._put_on_bench([Run(self.rules, self.dials.settings, POINTS, self.dials.chosen["runs"])], None)

    def start_experiment(self, experiment: Experiment) -> None:
        both = experiment.settings(self.rules, self.dials.settings.seed)
        self._put_on_bench([Run(self.rules, settings, POINTS, SEEDS) for settings in both], experiment)
        self.worker.resume()

    def _put_on_bench(self, runs: list[Run], experiment: Experiment | None) -> None:
        self.worker.pause()
        if self.experiment is None:
            self.earlier = [curves for curves in self.curves if curves.by_seed][-EARLIER_RUNS:]
        self.worker = Worker(runs, SECONDS_PER_POINT, self.worker.full_speed)
        self.experiment = experiment
        self.guest = None
        self._chosen = dict(self.dials.chosen)
