"""One plain sentence of why, computed from the numbers."""

from rpg_tui.coach.grading import grade
from rpg_tui.exact.agent import Agent
from rpg_tui.exact.solver import exact_value, solve
from rpg_tui.game import words
from rpg_tui.game.rules import ACTIONS, Action, Rules, State


def why_advice(agent: Agent, state: State) -> str:
    """Why the agent's suggestion is right, or that it is not."""
    rules, picks = agent.rules, agent.best(state)
    worst = max(picks, key=lambda action: grade(rules, state, action).lost)
    verdict = grade(rules, state, worst)
    if not any(value is not None for value in agent.values(state)):
        best = f"{words.doing(verdict.best)} is best" if verdict.is_decision else "all moves are equal"
        return f"The agent has never been here, so it guesses; {best}."
    if verdict.lost:
        return (
            f"The agent {'is' if len(picks) == 1 else 'may be'} wrong here: {words.DOING[worst]} is worth "
            f"{words.gap(rules, verdict.lost)} less than {words.doing(verdict.best)}."
        )
    return why_best(rules, state)


def why_move(rules: Rules, state: State, action: Action) -> str:
    """Why a move was best, or what was wrong with it."""
    verdict = grade(rules, state, action)
    if not verdict.lost:
        return why_best(rules, state)
    better = f"{words.doing(verdict.best)} is worth {words.gap(rules, verdict.lost)} more"
    risk = rules.death_chance(state, action)
    doing = words.DOING[action].capitalize()
    if risk == 1:
        return f"{doing} is certain death; {better}."
    if risk:
        return f"{doing} kills you {words.percent(risk)} of the time; {better}."
    if verdict.worth == 0 and rules.target is not None:
        return f"{doing} puts the target out of reach; {better}."
    if verdict.worth == 0 and state.gold:
        return f"{doing} leaves too little health to finish; {better}."
    gain = _gain(rules, state, action)
    if action == Action.SAVE:
        return f"Saving earns nothing; {better}."
    if gain <= 0:
        return f"{doing} {'loses' if gain else 'adds no'} gold; {better}."
    if gain < min(_gain(rules, state, best) for best in verdict.best):
        return f"{doing} adds only {'about ' * (action == Action.ADVENTURE)}{gain:,.0f} gold; {better}."
    return f"{doing} spends health that you need later; {better}."


def why_best(rules: Rules, state: State) -> str:
    best = solve(rules).best(state)
    if len(best) == len(ACTIONS):
        return _why_all_equal(rules, state)
    runner_up = min((a for a in ACTIONS if a not in best), key=lambda a: grade(rules, state, a).lost)
    lead = words.gap(rules, grade(rules, state, runner_up).lost)
    ahead = f"worth {lead} more than {words.DOING[runner_up]}"
    if len(best) > 1:
        return f"{words.doing(best, 'and').capitalize()} tie, each {ahead}."
    risk = rules.death_chance(state, Action.ADVENTURE)
    if best[0] == Action.ADVENTURE and risk:
        return f"Adventuring kills you {words.percent(risk)} of the time, yet is {ahead}."
    if best[0] == Action.ADVENTURE:
        return f"No roll can kill you, and adventuring is {ahead}."
    if best[0] == Action.INVESTMENT and (gain := _gain(rules, state, best[0])) > 0:
        return f"Investing adds a sure {gain:,.0f} gold and is {ahead}."
    if best[0] == Action.INVESTMENT:
        return f"Investing spares your health and is {ahead}."
    if rules.death_chance(state, runner_up) == 1:
        return "Only saving keeps you alive."
    if state.round == rules.rounds:
        return f"Saving takes your gold safely home and is {ahead}."
    return f"Saving keeps health for later and is {ahead}."


def _why_all_equal(rules: Rules, state: State) -> str:
    if all(rules.death_chance(state, action) == 1 for action in ACTIONS):
        return "Every move kills you here."
    if exact_value(rules, state) > 0:
        return "All three moves are worth the same here."
    if rules.target is not None:
        return "The target is out of reach whatever you do."
    return "No move can bring any gold home from here."


def _gain(rules: Rules, state: State, action: Action) -> float:
    return rules.mean_gold(state, action) - state.gold
