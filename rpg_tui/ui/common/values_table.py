"""An AI's Q-values beside the exact ones."""

from textual.content import Content

from rpg_tui.coach import agent_words
from rpg_tui.coach.reasons import advised
from rpg_tui.exact.agent import Agent
from rpg_tui.exact.solver import solve
from rpg_tui.game import words
from rpg_tui.game.rules import ACTIONS, State
from rpg_tui.ui.common.text import ACTION_COLOURS, MUTED, Part, aligned, bar, fitted, line, muted

NAME_WIDTH = 12


def values_table(agent: Agent, state: State, width: int, caption: str = "") -> list[Content]:
    """A heading and a row for each move. What is left of the width goes to a bar for each value."""
    exact = solve(agent.rules)
    learned = agent_words.values(agent, state)
    true = exact.row(state)
    rows: list[list[Part]] = [muted("learned", "exact  ", "tries")]
    for action, tries in zip(ACTIONS, agent.tries(state), strict=True):
        mark = " ✓" if action in exact.best(state) and true[action] else "  "
        count = "–" if tries is None else words.short(tries)
        rows.append(
            [
                learned[action],
                line(words.amount(agent.rules, true[action]), (mark, "$success")),
                (count, MUTED),
            ]
        )
    figures = aligned(rows, ">>>")
    if agent is exact:  # it learned nothing, so one column says it all
        figures = aligned([row[1:2] for row in rows], ">")
    elif agent.visits is None or figures[0].cell_length + NAME_WIDTH >= width:
        figures = aligned([row[:2] for row in rows], ">>")

    room = max(NAME_WIDTH, width - figures[0].cell_length - 2)
    values = [q or 0 for q in agent.values(state)]
    top = max(*values, *true) or 1
    labels: list[Part] = [(caption, MUTED)]
    for action in ACTIONS:
        name = words.VERBS[action].capitalize()
        label = (f"◆ {name}", "bold") if action in advised(agent, state) else f"  {name}"
        length = bar(values[action] / top, room - NAME_WIDTH)
        labels.append(line(fitted(label, NAME_WIDTH), (length, ACTION_COLOURS[action])))
    return [line(fitted(label, room), "  ", row) for label, row in zip(labels, figures, strict=True)]
