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
from rpg_tui.learning.trainer import Update

POINTS = 60
SECONDS_PER_POINT = 0.25
MAX_CURVES = 6


class Bench:
    episode: int  # the one being stepped through
    updates: list[Update]
    updates_shown: int
    guest: Score | None  # an agent from elsewhere, on the map until a run starts

    def __init__(self, rules: Rules, seed: int = 0, method: str = "q") -> None:
        self.rules = rules
        self.dials = Dials(rules, seed % 2**63, method)
        self.experiment: Experiment | None = None
        self._earlier: list[Curves] = []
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
        if self.guest:
            return self.guest.agent
        return replace(self.score.agent, name=f"lab {self.score.agent.name}")

    @property
    def curves(self) -> list[Curves]:
        """An experiment is shown alone; the player's own runs come back after it."""
        return [*([] if self.experiment else self._earlier), *(run.curves for run in self.worker.runs)]

    @property
    def conclusion(self) -> str | None:
        if not self.experiment or not self.worker.is_done:
            return None
        first, second = (run.curves.median[-1] for run in self.worker.runs)
        return self.experiment.conclusion(self.rules, first, second)

    def turn_dial(self, by: int) -> None:
        """A run that has begun keeps its settings; the new ones apply to the next."""
        self.dials.turn(by)
        if not self.worker.is_running and not self.run.agent_episodes:
            self.reset()

    def start_or_pause(self) -> None:
        has_new_settings = self._chosen != (self.dials.settings, self.dials.runs)
        if not self.worker.is_running and (has_new_settings or not self.worker.has_work):
            self.reset()
        self.guest = None
        self.worker.toggle()

    def reset(self) -> None:
        """A blank agent with the present settings and a learner's file read anew. The last curve stays."""
        self._put_on_bench([Run(self.rules, self.dials.settings, POINTS, self.dials.runs)], None)

    def clear_earlier(self) -> None:
        self._earlier = []

    def start_experiment(self, experiment: Experiment) -> None:
        arms = experiment.settings(self.rules, self.dials.settings.seed)
        self._put_on_bench([Run(self.rules, arm, POINTS, SEEDS) for arm in arms], experiment)
        self.worker.resume()

    def next_update(self) -> None:
        """Shows one more update of the episode being stepped through, or trains the next episode."""
        worker = self.worker
        run = self.run
        self.guest = None
        worker.pause()
        if self.updates_shown < len(self.updates) and self.episode == run.agent_episodes:
            self.updates_shown += 1
            return
        try:
            updates = run.one_episode()
        except Exception as error:  # a user's code can fail in any way, and the lab goes on
            worker.fail(error)
        else:
            self.updates = updates
            self.updates_shown = min(1, len(updates))
            self.episode = run.agent_episodes

    def _put_on_bench(self, runs: list[Run], experiment: Experiment | None) -> None:
        self.worker.pause()
        if self.experiment is None:
            self._earlier = [curves for curves in self.curves if len(curves.median) > 1][1 - MAX_CURVES :]
        full_speed = self.worker.full_speed
        self.worker = Worker(runs, SECONDS_PER_POINT)
        self.experiment = experiment
        self.guest = None
        self.worker.full_speed = full_speed
        self._chosen = (self.dials.settings, self.dials.runs)
        self.updates = []
        self.updates_shown = self.episode = 0
