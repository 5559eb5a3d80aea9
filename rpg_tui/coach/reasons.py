"""Why a move is best, or what it costs: which reasons hold in a position. `sentences.py` words them."""

from collections.abc import Iterator
from functools import lru_cache
from math import prod
from statistics import fmean, median_high

from rpg_tui.coach.faults import mean_gain
from rpg_tui.coach.grading import grade
from rpg_tui.coach.plans import (
    adventures,
    best_move,
    by_preference,
    follow,
    is_sure,
    least_to_win,
    plan_after,
    roll_values,
    settling_die,
)
from rpg_tui.coach.sentences import Kind, Reason, fits, told
from rpg_tui.exact.agent import Agent
from rpg_tui.exact.solver import exact_value, solve
from rpg_tui.exact.surprises import obvious_move
from rpg_tui.game.rules import ACTIONS, ADVENTURE, INVESTMENT, NO_ROLL, SAVE, Action, Rules, State
from rpg_tui.game.survival import doom, health_needed, is_doomed


def advised(agent: Agent, state: State) -> tuple[Action, ...]:
    """The AI's choices, less an investment of no gold that only ties with another."""
    picks = agent.best(state)
    return tuple(each for each in picks if each != INVESTMENT or state.gold) or picks


def why_advice(agent: Agent, state: State) -> str:
    """Why the AI's choice is right, or that it is not."""
    rules = agent.rules
    picks = agent.best(state)
    cost, worst = max((grade(rules, state, action).lost, action) for action in picks)
    best = best_move(rules, state)
    if not agent.tried(agent.graph.node(state)).any():
        return told(rules, [(Kind.GUESS,), *_for_best(rules, state, best)], needed=2)
    if cost:
        kind = Kind.WRONG if len(picks) == 1 else Kind.MAY_BE_WRONG
        better = (Kind.BETTER, _plan(rules, state, best))
        return told(rules, [(kind, worst, cost), better], needed=2)
    return why_move(rules, state, min(picks, key=by_preference(rules, state).index))


@lru_cache(maxsize=4096)
def why_move(rules: Rules, state: State, action: Action) -> str:
    """Why a move is best; or the step that makes the difference, and both plans with what each is worth."""
    verdict = grade(rules, state, action)
    if not verdict.lost:
        return told(rules, _for_best(rules, state, action))
    best = best_move(rules, state)
    key_step = _key_step(rules, state, best, action)
    best_plan = (Kind.WORTH, exact_value(rules, state), _plan(rules, state, best))
    flaw = _flaw(rules, state, action)
    if verdict.worth and verdict.lost >= 0.1:  # or else the two values may read the same
        in_short = flaw if flaw[0] == Kind.FATAL else (Kind.LEAVES, rules.outcomes(state, action))
        for sequel in (_plan(rules, state, action), in_short):
            text = told(rules, [key_step, best_plan, (Kind.WORTH_ONLY, action, verdict.worth, sequel)], 3)
            if fits(text, lines=4):
                return text
    return told(rules, [key_step, best_plan, flaw], 3)


def _for_best(rules: Rules, state: State, action: Action) -> Iterator[Reason | None]:
    if is_doomed(rules, state):
        yield (Kind.DOOMED,)
        return
    if not exact_value(rules, state):
        yield (Kind.OUT_OF_REACH if rules.target else Kind.NO_GOLD,)
        return
    exact = solve(rules)
    worse = [each for each in ACTIONS if each not in exact.best(state)]
    if action not in advised(exact, state):
        yield Kind.TIE, action
        action = best_move(rules, state)
    yield _plan(rules, state, action)
    if not worse:
        yield (Kind.ALL_TIE,)
        return
    # The move to warn of is the obvious one or, if that is right, the runner-up.
    obvious = obvious_move(rules, state)
    tempting = max(worse, key=lambda each: (each == obvious, grade(rules, state, each).worth))
    yield _key_step(rules, state, action, tempting)
    yield _flaw(rules, state, tempting)
    yield from ((Kind.TIE, each) for each in advised(exact, state) if each != action)


def _plan(rules: Rules, state: State, action: Action) -> Reason:
    plan, wins = settling_die(rules, plan_after(rules, state, action))
    dice = adventures(plan)
    if is_sure(rules, plan):
        return Kind.SURE, plan, follow(rules, state, plan).gold
    if not wins or len(dice) > 1:
        return Kind.STEPS, plan
    values = roll_values(rules, dice[0].states[0])
    kind = Kind.MAY_WIN if set(values.values()) - {0, 100} else Kind.WINS
    return kind, plan, [roll for roll in values if values[roll] == 100]


def _flaw(rules: Rules, state: State, action: Action) -> Reason:
    """What is wrong with a move, in short."""
    verdict = grade(rules, state, action)
    health = max(after.health for after in rules.outcomes(state, action))
    needed = health_needed(rules, state.round + 1)
    if health == 0:
        return Kind.DEATH, action
    if health < needed:
        return Kind.DEAD_END, action, health, needed
    if not verdict.worth:
        return Kind.MISSES if rules.target else Kind.BARREN, action
    if fatal := _fatal_rolls(rules, state, action):
        return Kind.FATAL, fatal
    return Kind.COST, action, verdict.lost


def _key_step(rules: Rules, state: State, best: Action, other: Action) -> Reason | None:
    """What the best move has that the other lacks, unless its plan says that already."""
    if doom(rules, state, other) == 1:
        return _flaw(rules, state, other)
    plan, wins = settling_die(rules, plan_after(rules, state, best))

    def pay(round_: int) -> int:
        return rules.terms(round_).gold_per_damage

    # The other move spends health now that the best plan keeps for a richer place.
    richest = max((step.round for step in adventures(plan)), key=pay, default=state.round)
    if (best, other) == (SAVE, ADVENTURE) and pay(richest) > pay(state.round):
        return Kind.PAY, pay(richest), richest, pay(state.round)

    # What the die must leave you with. A middling win shows the usual way to finish.
    if wins and plan[-1].round < rules.rounds:
        win = median_high(wins)  # by health, so the poorer of two in the middle
        finish = plan_after(rules, win, best_move(rules, win))
        if is_sure(rules, finish):
            return Kind.ENOUGH, best, *least_to_win(rules, finish), finish

    if rules.target and (is_sure(rules, plan) or state.round == rules.rounds):
        return None
    if fatal := _fatal_rolls(rules, state, other):
        return Kind.FATAL, fatal
    if not rules.target and (fatal := _fatal_rolls(rules, state, best)):
        values = roll_values(rules, state)
        others = [roll for roll in values if roll not in fatal]
        return Kind.RISK, fatal, others, fmean(values[roll] for roll in others)

    # Gold that is won first counts several times. It is said only where that accounts for the cost.
    lead = mean_gain(rules, state, best) - mean_gain(rules, state, other)
    growth = float(prod(rules.terms(step.round).multiplier for step in plan[1:] if step.action == INVESTMENT))
    accounts_for_it = abs(lead * growth - grade(rules, state, other).lost) <= 1
    if not rules.target and growth > 1 and lead >= 1 and accounts_for_it:
        return Kind.MULTIPLIES, best, lead, other, growth

    invested = rules.after(state, INVESTMENT, NO_ROLL)
    price = (invested.gold - state.gold, state.health - invested.health)
    if best == INVESTMENT and min(price) > 0:
        return Kind.PRICE, *price
    if other == INVESTMENT and adventures(plan) and 0 <= price[0] < price[1] * pay(richest):
        return Kind.POOR_PRICE, *price, pay(richest), richest
    return None


def _fatal_rolls(rules: Rules, state: State, action: Action) -> list[int]:
    """Of a move that some rolls survive."""
    rolls = rules.rolls(state.round, action)
    fatal = [roll for roll in rolls if is_doomed(rules, rules.after(state, action, roll))]
    return fatal if len(fatal) < len(rolls) else []
