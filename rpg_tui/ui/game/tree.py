"""A position as a tree: each move, and each roll under it."""

from typing import cast

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import Tree

from rpg_tui.coach import agent_words
from rpg_tui.exact.agent import Agent
from rpg_tui.exact.lookahead import Outcome, look_ahead
from rpg_tui.exact.solver import solve
from rpg_tui.game import words
from rpg_tui.game.rules import Action, State
from rpg_tui.ui.common.shell import Shell
from rpg_tui.ui.common.text import ACTION_COLOURS, MUTED, aligned, bar
from rpg_tui.ui.common.widgets import Lines

Branch = tuple[Action, Outcome | None]
INDENT = 3


class Branches(Tree[Branch], can_focus=False):
    ICON_NODE = ICON_NODE_EXPANDED = ""


class PositionTree(Vertical):
    DEFAULT_CLASSES = "panel"

    def __init__(self, has_cursor: bool = False) -> None:
        super().__init__()
        self._heading = Lines()
        self.branches = Branches("", classes="" if has_cursor else "-still")
        self.branches.show_root = False
        self.branches.guide_depth = INDENT
        self.branches.auto_expand = False
        self.rows: list[Branch] = []
        self._shown: object = None

    def compose(self) -> ComposeResult:
        yield from (self._heading, self.branches)

    def show(self, agent: Agent, state: State, bar_width: int = 0) -> None:
        if self._shown == (shown := (agent, state, bar_width, self.app.theme)):
            return
        self._shown = shown
        rules = agent.rules
        colour = cast(Shell, self.app).colour
        cells = [["", "exact", "", "agent", "dies"]]
        self.rows = []
        for option, learned in zip(look_ahead(rules, state), agent_words.values(agent, state), strict=True):
            mark = "✓ best" if option.action in solve(rules).best(state) else ""
            learned = "★ " * (option.action in agent.best(state)) + learned
            figures = [words.amount(rules, option.worth), mark, learned, words.percent(option.death)]
            cells += [
                [str(option.action).capitalize(), *figures],
                *(_cells(agent, each) for each in option.outcomes),
            ]
            self.rows += [(option.action, each) for each in (None, *option.outcomes)]
        heading, *labels = aligned(cells, "<><>>")
        self._heading.show([(heading.plain, MUTED)])
        self.branches.clear()
        options = look_ahead(rules, state)
        top = max(outcome.value for option in options for outcome in option.outcomes) or 1
        for (action, outcome), label in zip(self.rows, labels, strict=True):
            if bar_width:
                label += "   " + bar((outcome.value if outcome else options[action].worth) / top, bar_width)
            if outcome is None:
                style = f"bold {colour(ACTION_COLOURS[action])}"
                move = self.branches.root.add(Text(label.plain, style), (action, None), expand=True)
            else:
                text = Text(label.plain[INDENT:], colour("error" if outcome.doomed else "foreground"))
                text.highlight_regex("▇+", colour("foreground-muted"))
                move.add_leaf(text, (action, outcome))


def _cells(agent: Agent, outcome: Outcome) -> list[str]:
    roll, (_, health, gold), value, doomed, death = outcome
    standing = f"{health:,}♥ {gold:,} gold" if health else "dead"
    return [
        " " * INDENT + (standing if roll is None else f"[{roll}] {standing}"),
        words.amount(agent.rules, value),
        "✖ fatal" * doomed,
        agent_words.state_value(agent, outcome.state),
        words.percent(death),
    ]
