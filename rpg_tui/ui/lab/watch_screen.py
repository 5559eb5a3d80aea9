"""Watching an AI learn: each move of an episode, and each value moving towards its target."""

from collections.abc import Iterator

from textual.containers import Horizontal
from textual.content import Content
from textual.widget import Widget

from rpg_tui.game import words
from rpg_tui.game.rules import ACTIONS
from rpg_tui.lab.run import Run
from rpg_tui.lab.value_map import costliest
from rpg_tui.lab.watching import Film, Frame, end_of
from rpg_tui.learning.catalog import method_title
from rpg_tui.learning.recorder import Change, Step
from rpg_tui.learning.settings import as_text
from rpg_tui.ui.common.text import (
    ACTION_COLOURS,
    FAINT,
    GOLD,
    MUTED,
    Part,
    bar,
    fitted,
    line,
    spaced,
    verb,
    wrapped,
)
from rpg_tui.ui.common.widgets import View
from rpg_tui.ui.lab.chart import Chart, Drawing
from rpg_tui.ui.lab.film_page import FilmPage
from rpg_tui.ui.lab.map_page import MAP_IDEAS, PRINTED
from rpg_tui.ui.lab.training_line import exact_score

CHOICES = {"random": "? random", "best guess": "◆ best guess", "exploring": "? exploring"}


class EpisodePanel(View[Frame]):
    """A row for each move so far, which its update joins when it comes."""

    DEFAULT_CLASSES = "panel"

    def __init__(self, run: Run, top_value: float) -> None:
        super().__init__()
        self._learner = run.learner
        self._top_value = top_value

    def changed(self, data: Frame) -> None:
        self.border_title = spaced((f"Episode {data.episode:,}", "bold"), (self._learner.formula, MUTED))
        self.border_subtitle = _caption(data)
        if isinstance(data.event, Change):
            self.play_animation(0.5)

    def draw(self, data: Frame) -> Iterator[Part]:
        width, height = self.size
        steps = data.steps
        idea = [*wrapped((self._learner.idea, MUTED), width), line()]
        if len(idea) + 5 <= height or not steps:
            yield from idea
            height -= len(idea)
        changes = {(each.state, each.action): each for each in data.events if isinstance(each, Change)}
        now = next((index for index, step in enumerate(steps) if step.state == data.cursor), len(steps))
        first = max(0, min(now - height // 2, len(steps) - height))  # so that the present move is in view
        for step in steps[first : first + height]:
            row = line(
                ("▶" if step.state == data.cursor else " ", "bold"),
                f"{step.state.round:>2} ",
                fitted(verb(step.action), 10),
                fitted(CHOICES[step.choice], 14),
                fitted(_result(step, data), 17),
            )
            if change := changes.get((step.state, step.action)):
                progress = self.progress if change is data.event else 1
                row += self._moving_value(change, progress, width - row.cell_length)
            yield row
            if height >= 2 * data.agent.rules.rounds:
                yield line()
        yield from wrapped(data.note, width)

    def _moving_value(self, change: Change, progress: float, width: int) -> Content:
        """A bar as long as the value, on its way to the mark of the target."""
        value = change.old + progress * (change.new - change.old)
        figures = line((f" {words.figure(change.old):>5} → ", MUTED), (words.figure(value).rjust(5), "bold"))
        room = max(1, width - figures.cell_length)

        def length(amount: float) -> int:
            return round((room - 1) * min(1, max(0, amount / self._top_value)))

        track = [("━", ACTION_COLOURS[change.action])] * length(value)
        track += [("┄", FAINT)] * (room - len(track))
        if change.target is not None:
            track[length(change.target)] = ("◎", GOLD)
        return line(*track, figures)


class WatchScreen(FilmPage):
    IDEAS = {
        "Watching": "The episodes on screen are the ones that it learns from. With chance ε a move is "
        "random, and otherwise it is the AI's best guess. Each update moves one Q-value towards a target, "
        "◎, by the share α of the way. With α = 1/n a value is the mean of its targets so far.",
        **MAP_IDEAS,
    }

    def __init__(self, film: Film, run: Run) -> None:
        super().__init__(film)
        self._run = run
        self._episode = EpisodePanel(run, self.value_map.top_value)
        self._chart = Chart("Exact score by episode")

    def body(self) -> Iterator[Widget]:
        yield self.map_view
        yield Horizontal(self._episode, self.state_panel, self._chart, classes="below")
        yield self.status

    def draw(self) -> None:
        frame = self.film.frame
        run = self._run
        exploring = f"α {as_text(run.settings.alpha)}, ε {run.learner.epsilon:.2g}"
        title = spaced((method_title(run.settings.method), "bold"), (exploring, MUTED))
        gauge = bar(frame.score.value / (frame.score.optimal_value or 1), self.size.width // 8)
        scored = spaced(exact_score(frame.score), (gauge, "$success on $foreground 12%"), self.pace, gap=" ")
        self.title_bar.show((title, [scored]))

        errors = [] if frame.events else costliest(frame.score)
        moves = [(step.state, end_of(step, run.rules)) for step in frame.steps]
        self.show_map(frame.agent, errors, moves)
        self._episode.display = not self.is_browsing
        self.state_panel.display = self.is_browsing
        self._episode.show(frame)
        self.show_state()

        self._chart.show(
            Drawing([run.curves.series("value")], run.goal or 0, frame.score.optimal_value, log_x=True)
        )

        report = PRINTED.last_lines(1)
        if self.film.error:
            report.append((f"✖ Training failed: {self.film.error}", "bold $error"))
        self.status.display = bool(report)
        self.status.show(report)


def _result(step: Step, frame: Frame) -> Part:
    end = end_of(step, frame.agent.rules)
    if step.next_state:
        return f"→ {end.health:>2}♥ {words.short(end.gold):>3} gold"
    return (f"→ reward {step.reward:,.0f}", GOLD) if end.health else ("✖ dies, reward 0", "bold $error")


def _caption(frame: Frame) -> Content:
    """The numbers behind the latest event."""
    match frame.event:
        case Step(values=values):
            return _values("its values here:", values)
        case Change(state, _, old, new, float(target), alpha, table):
            start = words.figure(old)
            arithmetic = f"{start} + {alpha:.2g} × ({words.figure(target)} − {start}) = {words.figure(new)}"
            # The next state's values matter only to an update that comes straight after its move.
            ahead = [step.next_values for step in frame.steps[-1:] if step.state == state and step.next_state]
            next_values = _values("next state:", ahead[0]) if ahead else ""
            return spaced(table and f"table {table}", (arithmetic, "$foreground"), next_values)
    return line()


def _values(label: str, values: list[float]) -> Content:
    return line(
        label, *((f" {str(each)[0]} {words.figure(values[each])}", ACTION_COLOURS[each]) for each in ACTIONS)
    )
