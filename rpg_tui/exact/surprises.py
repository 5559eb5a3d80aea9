"""What makes a position worth thinking about, and when nothing is left to think about."""

from rpg_tui.exact.agent import Agent
from rpg_tui.exact.solver import exact_value
from rpg_tui.game.rules import ADVENTURE, INVESTMENT, SAVE, Action, Rules, State
from rpg_tui.game.survival import doom, is_doomed

# Costs, as shares of the optimum. The margin puts a cost right at a limit on the same side on every machine.
ROUNDING = 1e-9
SURPRISE = 0.05 - ROUNDING
CLOSE_CALL = 0.03 - ROUNDING

ACTION_OF_TERM = {"investment_cost": INVESTMENT, "multiplier": INVESTMENT, "save_cost": SAVE}  # or ADVENTURE


def obvious_move(rules: Rules, state: State) -> Action:
    """The move of a player who does not look down the road: what the place offers, or else an adventure."""
    if rules.target is not None and state.gold >= rules.target:
        return SAVE
    changed = {
        ACTION_OF_TERM.get(term, ADVENTURE) for term, _ in rules.changes(state.round) if term != "place"
    }
    offered = list(changed) if len(changed) == 1 else []
    for action in [*offered, ADVENTURE]:
        if not _is_useless(rules, state, action) and doom(rules, state, action) < 0.5:
            return action
    return SAVE


def _is_useless(rules: Rules, state: State, action: Action) -> bool:
    """Investing no gold, or healing at full health."""
    if action == INVESTMENT:
        return state.gold == 0
    return action == SAVE and rules.terms(state.round).save_cost < 0 and state.health == rules.health


def is_surprise(exact: Agent, state: State) -> bool:
    """The obvious move costs at least 5% of the optimum. `exact` is the solution of the rules."""
    return _shares_lost(exact, state)[obvious_move(exact.rules, state)] >= SURPRISE


def is_close_call(exact: Agent, state: State) -> bool:
    """A wrong move costs less than 3% of the optimum."""
    return any(ROUNDING < share < CLOSE_CALL for share in _shares_lost(exact, state))


def is_puzzle(exact: Agent, state: State) -> bool:
    """A surprise that is a real choice, and can be reasoned out.

    The first round is too many rolls from the end for that, and the last is a giveaway.
    """
    can_win = [worth for worth in exact.row(state) if worth > 0]
    return 1 < state.round < exact.rules.rounds and len(can_win) > 1 and is_surprise(exact, state)


def is_decided(rules: Rules, state: State) -> bool:
    """The game goes on, but the player is doomed or the target is out of reach."""
    if rules.is_over(state):
        return False
    return is_doomed(rules, state) or (rules.target is not None and exact_value(rules, state) == 0)


def _shares_lost(exact: Agent, state: State) -> list[float]:
    q = exact.row(state)
    optimum = max(exact.row(exact.rules.start)) or 1  # where nothing can be won, no move costs anything
    return [(max(q) - value) / optimum for value in q]
