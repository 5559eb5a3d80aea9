"""A position as a tree: each move, and each roll under it."""

from rpg_tui.coach import agent_words
from rpg_tui.coach.reasons import advised
from rpg_tui.exact.agent import Agent
from rpg_tui.exact.lookahead import Branch, Option, look_ahead
from rpg_tui.exact.solver import solve
from rpg_tui.game import words
from rpg_tui.game.rules import State
from rpg_tui.ui.common.text import ACTION_COLOURS, FAINT, Part, bar, line, muted
from rpg_tui.ui.common.widgets import Choices


class PositionTree(Choices):
    DEFAULT_CLASSES = "panel"
    BORDER_SUBTITLE = "✓ best move  ◆ the AI's choice  ✖ fatal"

    branches: list[tuple[Option, Branch | None]]  # of the rows under the heading

    def show(self, agent: Agent, state: State, bar_width: int = 0) -> None:
        rules = agent.rules
        options = look_ahead(rules, state)
        top = max(branch.value for option in options for branch in option.branches) or 1

        def exact(value: float, mark: Part) -> list[Part]:
            return [words.amount(rules, value), line(mark, " ", (bar(value / top, bar_width), FAINT))]

        self.border_title = words.position(state).capitalize()
        self.branches = []
        rows = [muted("", "exact", "", "learned", "dies")]
        for option, learned in zip(options, agent_words.values(agent, state), strict=True):
            action = option.action
            self.branches += [(option, branch) for branch in (None, *option.branches)]
            name = (words.VERBS[action].capitalize(), f"bold {ACTION_COLOURS[action]}")
            mark = ("✓" if action in solve(rules).best(state) and option.worth else " ", "$success")
            if action in advised(agent, state):
                learned = f"◆ {learned}"
            rows.append([name, *exact(option.worth, mark), learned, words.percent(option.death)])
            for branch in option.branches:
                mark = ("✖" if branch.doomed else " ", "$error")
                learned = agent_words.state_value(agent, branch.state)
                rows.append(
                    [_label(branch), *exact(branch.value, mark), learned, words.percent(branch.death)]
                )
        sides = "<><>>"
        if rules.target:  # best play stops caring for its life once the target is out of reach
            rows = [row[:-1] for row in rows]
            sides = sides[:-1]
        self.show_table(rows, sides, gap=2 if bar_width else 1)


def _label(branch: Branch) -> Part:
    _, health, gold = branch.state
    roll = "" if branch.roll is None else f"[{branch.roll}] "
    return line(("└ ", FAINT), roll, f"{health:,}♥ {gold:,} gold" if health else "dead")
