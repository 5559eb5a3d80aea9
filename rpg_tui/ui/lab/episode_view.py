"""One episode, update by update, with the targets that the learner really used."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Vertical

from rpg_tui.game import words
from rpg_tui.game.rules import ACTIONS
from rpg_tui.lab.bench import Bench
from rpg_tui.lab.policy_map import PolicyMap
from rpg_tui.learning.trainer import Update
from rpg_tui.ui.common.text import ACTION_COLOURS, MUTED, Part, aligned, line, muted, spaced, wrapped
from rpg_tui.ui.common.widgets import View
from rpg_tui.ui.lab.map_grid import MapData, MapGrid


class Episode(NamedTuple):
    formula: str
    idea: str
    number: int
    updates: list[Update]
    shown: int


class EpisodePanel(View[Episode]):
    DEFAULT_CLASSES = "panel"

    def changed(self, before: Episode | None, data: Episode) -> None:
        count = f"Episode {data.number:,}: update {data.shown} of {len(data.updates)}"
        self.border_title = count if data.updates else "Episode"

    def draw(self, data: Episode) -> Iterator[Part]:
        formula, idea, number, updates, shown = data
        width = self.size.width
        opening = [*wrapped((formula, "bold"), width)[:2], *wrapped((idea, MUTED), width)[:2], line()]
        yield from opening
        if not updates:
            yield (
                "This episode made no call to update()."
                if number
                else "No episode has been stepped through yet."
            )
            return
        now = updates[shown - 1]
        explanation = [row for text in (_arithmetic(now), *_facts(now)) for row in wrapped(text, width)]
        table = "table" * any(update.table for update in updates)
        rows = [muted("", "round", "health", "gold", "action", table, "old", "target", "α", "new")]
        heading, *lines = aligned(rows + [list(_cells(each, each is now)) for each in updates], "<>>><<>>>>")
        yield heading
        yield from lines[:shown][-max(1, self.size.height - 2 - len(opening) - len(explanation)) :]
        yield from (line(), *explanation)


class EpisodeView(Vertical):
    """A tall window also shows the updated state on the map."""

    def __init__(self) -> None:
        super().__init__(id="episode")
        self._panel = EpisodePanel()
        self._grid = MapGrid()

    def compose(self) -> ComposeResult:
        yield from (self._panel, self._grid)

    def show(self, bench: Bench, grid: PolicyMap, is_tall: bool) -> None:
        self._panel.show(
            Episode(bench.run.formula, bench.run.idea, bench.episode, bench.updates, bench.updates_shown)
        )
        self._grid.display = is_tall and bool(bench.updates)
        if self._grid.display:
            state = bench.updates[bench.updates_shown - 1].state
            if state != grid.cursor and 1 <= state.round <= grid.rounds:
                grid.go_to(state)
            self._grid.show(MapData(grid, grid.cursor, bench.score, False))


def _cells(update: Update, is_current: bool) -> Sequence[Part]:
    return (
        ("▶" if is_current else "", "bold $primary"),
        *(f"{number:,}" for number in update.state),
        (str(update.action), ACTION_COLOURS[update.action]),
        update.table,
        *(f"{update.old:z,.2f}", f"{update.target:z,.2f}", f"{update.alpha:.3g}"),
        (f"{update.new:z,.2f}", "bold"),
    )


def _arithmetic(update: Update) -> Part:
    old, target, alpha, new = update[2:6]
    return line(f"{old:z,.2f} + {alpha:.3g} × ({target:z,.2f} − {old:z,.2f}) = ", (f"{new:z,.2f}", "bold"))


def _facts(update: Update) -> Iterator[Part]:
    """What a target can be checked against. How it was made of them is the learner's business."""
    if update.result is None:
        return
    following, reward = update.result
    if following is None:
        yield (f"This move ended the game, with a reward of {reward:,.0f}.", MUTED)
        return
    yield (f"It paid nothing yet and led to {words.position(following)}, valued:", MUTED)
    yield spaced(
        *(
            (f"{action} {q:z,.2f}", ACTION_COLOURS[action])
            for action, q in zip(ACTIONS, update.next_values, strict=False)
        )
    )
