"""How an agent's own values are written. It may have none, and a discounted one is no longer gold."""

from rpg_tui.exact.agent import Agent
from rpg_tui.game import words
from rpg_tui.game.rules import State


def values(agent: Agent, state: State) -> list[str]:
    return [_value(agent, q) for q in agent.values(state)]


def state_value(agent: Agent, state: State) -> str:
    """What the agent thinks a state is worth: its value of the move that it would make."""
    if agent.rules.is_over(state):
        return ""
    known = [agent.values(state)[action] for action in agent.best(state)]
    return _value(agent, next((q for q in known if q is not None), None))


def caveat(agent: Agent) -> str:
    if not agent.is_discounted:
        return ""
    return (
        f"γ is below 1: learned values are no longer {'gold' if agent.rules.target is None else 'percent'}."
    )


def _value(agent: Agent, q: float | None) -> str:
    if q is None:
        return "untried" if agent.has_values else "–"
    return words.figure(q) if agent.is_discounted else words.amount(agent.rules, q)
