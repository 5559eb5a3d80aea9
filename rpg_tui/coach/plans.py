"""What best play means to do after a move: the raw material of a reason."""

from bisect import bisect_left
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from rpg_tui.exact.solver import exact_value, solve
from rpg_tui.game.rules import ADVENTURE, INVESTMENT, NO_ROLL, SAVE, Action, Rules, State

MOST_STEPS = 6
MOST_STATES = 60  # in one step; past that, a plan is no longer worth telling


class Step(NamedTuple):
    round: int
    action: Action
    states: list[State]  # those in which the plan takes this step; several once a die has been thrown


Plan = list[Step]


@lru_cache(maxsize=4096)
def plan_after(rules: Rules, state: State, action: Action) -> Plan:
    """The move, and best play after it. Where rolls call for different moves, those that win the most."""
    exact = solve(rules)
    plan = [Step(state.round, action, [state])]
    ways = Counter([state])  # all states of a round have seen the same dice, so each way is as likely
    for round_ in range(state.round + 1, rules.rounds + 1):
        following = Counter[State]()
        for before in plan[-1].states:
            for after in rules.outcomes(before, plan[-1].action):
                following[after] += ways[before]
        ways = following
        winnings = {after: count * exact_value(rules, after) for after, count in ways.items()}
        hopeful = list(filter(winnings.get, winnings))
        if not 0 < len(hopeful) <= MOST_STATES or len(plan) == MOST_STEPS:
            break
        steps = [
            Step(round_, each, [after for after in hopeful if each in exact.best(after)])
            for each in by_preference(rules, hopeful[0])
        ]
        plan.append(max(steps, key=lambda step: sum(winnings[after] for after in step.states)))
    return plan


def by_preference(rules: Rules, state: State) -> tuple[Action, ...]:
    """Which of tied moves to speak of: one without a die, but no investment that serves no end."""
    if state.gold == 0 or (rules.target and state.gold >= rules.target):
        return SAVE, ADVENTURE, INVESTMENT
    return INVESTMENT, SAVE, ADVENTURE


def best_move(rules: Rules, state: State) -> Action:
    return min(solve(rules).best(state), key=by_preference(rules, state).index)


def adventures(plan: Plan) -> Plan:
    return [step for step in plan if step.action == ADVENTURE]


def is_sure(rules: Rules, plan: Plan) -> bool:
    """It reaches the end without a die."""
    return plan[-1].round == rules.rounds and not adventures(plan)


def gains(rules: Rules, state: State, action: Action) -> list[int]:
    """The gold that each roll of a move pays, to those who live."""
    round_, health, gold = state
    rolls = rules.rolls(round_, action)
    return [rules.effect(rules.terms(round_), health, gold, action, roll)[1] - gold for roll in rolls]


def roll_values(rules: Rules, state: State) -> dict[int, float]:
    die = rules.terms(state.round).die
    return {roll: exact_value(rules, rules.after(state, ADVENTURE, roll)) for roll in die}


def settling_die(rules: Rules, plan: Plan) -> tuple[Plan, list[State]]:
    """The plan up to the die that settles the game, and the outcomes of that die that make the target sure.

    It is the first die whose sure wins are at least half of what it is worth, or else the last.
    """
    dice = adventures(plan) if rules.target else []
    for die in dice:
        outcomes = [after for before in die.states for after in rules.outcomes(before, ADVENTURE)]
        wins = [after for after in outcomes if exact_value(rules, after) == 100]
        worth = sum(exact_value(rules, after) for after in outcomes)
        if wins and (die is dice[-1] or 100 * len(wins) >= worth / 2):
            return plan[: plan.index(die) + 1], wins
    return plan, []


def follow(rules: Rules, state: State, plan: Plan) -> State:
    """Where a plan without a die ends."""
    for step in plan:
        if state.health > 0:
            state = rules.after(state, step.action, NO_ROLL)
    return state


def least_to_win(rules: Rules, plan: Plan) -> State:
    """The least gold, and then the least health, with which a sure plan still reaches the target."""
    round_, health, gold = plan[0].states[0]

    def payoff(health: int, gold: int) -> int:
        return rules.payoff(follow(rules, State(round_, health, gold), plan).gold)

    gold = bisect_left(range(gold), 100, key=lambda less: payoff(health, less))
    health = bisect_left(range(health), 100, lo=1, key=lambda less: payoff(less, gold))
    return State(round_, health, gold)
