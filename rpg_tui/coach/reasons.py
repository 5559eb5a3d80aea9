"""Why, in plain sentences: the plan behind a best move, and what another one gives up.

Every claim is computed here and checked in tests/coach/test_claims.py, which must know each new sentence.
"""

from functools import lru_cache
from itertools import groupby
from statistics import fmean

from rpg_tui.coach.faults import Fault, crowded_out, fault_of, mean_gain, mean_health, safest_best
from rpg_tui.coach.grading import grade
from rpg_tui.coach.plans import later_moves, sure_moves
from rpg_tui.exact.agent import Agent
from rpg_tui.exact.lookahead import look_ahead
from rpg_tui.game import words
from rpg_tui.game.game import Move
from rpg_tui.game.rules import ACTIONS, ADVENTURE, INVESTMENT, SAVE, Action, Rules, State
from rpg_tui.game.survival import doom, health_needed, is_doomed

ROOM = 148  # two lines of the advisor's panel
MOST_STEPS = 4


def why_advice(agent: Agent, state: State) -> str:
    """Why the agent's suggestion is right, or that it is not."""
    rules = agent.rules
    picks = agent.best(state)
    worst = max(picks, key=lambda action: grade(rules, state, action).lost)
    if not agent.tried(agent.graph.node(state)).any():
        return _fitted("The agent has never been here, so it guesses.", *_why_best(rules, state, None))
    if grade(rules, state, worst).lost:
        opening = f"The agent {'is' if len(picks) == 1 else 'may be'} wrong here."
        return _fitted(f"{opening} {_given_up(rules, state, worst)}", _better(rules, state))
    return _fitted(*_why_best(rules, state, picks[0] if len(picks) == 1 else None))


def why_move(rules: Rules, state: State, action: Action) -> str:
    """Why a move was best, or what it gave up and what was better."""
    if grade(rules, state, action).lost:
        return f"{_given_up(rules, state, action)} {_better(rules, state)}"
    return _fitted(*_why_best(rules, state, action))


def _fitted(first: str, *more: str) -> str:
    for sentence in more:
        first += f" {sentence}" * (len(first) + 1 + len(sentence) <= ROOM)
    return first


@lru_cache(maxsize=4096)
def _why_best(rules: Rules, state: State, action: Action | None) -> tuple[str, ...]:
    verdicts = [grade(rules, state, each) for each in ACTIONS]
    best = verdicts[0].best
    if is_doomed(rules, state):
        return ("No moves and no rolls can get you home from here.",)
    if not any(verdict.worth for verdict in verdicts):
        return (
            "The target is out of reach whatever you do." if rules.target else "No move can bring gold home.",
        )
    action = safest_best(rules, state) if action is None else action
    plan = words.capital(_plan(rules, state, action))
    if len(best) == len(ACTIONS):
        return ("All three moves are worth the same.", plan)
    # The move to warn of is the one that pays most now or, of those that pay nothing, the runner-up.
    tempting = max(
        (each for each in ACTIONS if each not in best),
        key=lambda each: (
            mean_gain(rules, state, each) > mean_gain(rules, state, action),
            verdicts[each].worth,
        ),
    )
    ties = [f"{words.DOING[each].capitalize()} now is as good." for each in best if each != action]
    return (plan, f"{words.DOING[tempting].capitalize()} {_flaw(rules, state, tempting)}.", *ties)


def _given_up(rules: Rules, state: State, action: Action) -> str:
    lost = words.gap(rules, grade(rules, state, action).lost)
    return f"{words.DOING[action].capitalize()} gives up {lost} in all: it {_flaw(rules, state, action)}."


def _better(rules: Rules, state: State) -> str:
    return f"Better to {_plan(rules, state, safest_best(rules, state))}"


def _plan(rules: Rules, state: State, action: Action) -> str:
    if action == ADVENTURE:
        return _adventure_plan(rules, state)
    moves = sure_moves(rules, state, action)
    steps = _steps(rules, moves)
    end = moves[-1].after
    if len(steps) > MOST_STEPS:
        _, health, gold = moves[0].after
        return f"{words.VERBS[action]} now, which leaves {health:,} health and {gold:,} gold."
    if rules.is_over(end):
        return f"{_in_order(steps)}: a sure {end.gold:,} gold."
    risk = doom(rules, end, ADVENTURE)
    odds = f"{words.percent(risk)} fatal" if risk else "no roll fatal"
    steps.append(f"adventure {_where(rules, end.round)} with {end.health:,} health")
    return f"{_in_order(steps)} ({_pay(rules, end)} gold, {odds})."


def _adventure_plan(rules: Rules, state: State) -> str:
    outcomes = look_ahead(rules, state)[ADVENTURE].outcomes
    lucky = [outcome for outcome in outcomes if not outcome.doomed]
    if len(lucky) < len(outcomes):
        faces = words.rolls([each.roll or 0 for each in lucky])
        worth = fmean(each.value for each in lucky)
        risk = words.percent(1 - len(lucky) / len(outcomes))
        return f"take the {risk} risk: after a roll of {faces} you expect {words.amount(rules, worth)}."
    later = later_moves(rules, state, ADVENTURE)
    if rules.terms(state.round + 1).save_cost < 0 and later.get(state.round + 1, [0] * 3)[SAVE] > 0.5:
        where = _where(rules, state.round + 1)
        return (
            f"adventure for {_pay(rules, state)} gold, most likely to heal next, {where}. No roll is fatal."
        )
    invested = [n for n in later if later[n][INVESTMENT] > 0.5 and rules.terms(n).multiplier > 1]
    if invested and mean_gain(rules, state, ADVENTURE):
        where = _where(rules, max(invested, key=lambda n: rules.terms(n).multiplier))
        return f"adventure for {_pay(rules, state)} gold, most likely to invest it {where}. No roll is fatal."
    worst = min(outcomes, key=lambda outcome: outcome.state.health)
    spare = (
        ""
        if state.round == rules.rounds
        else f", and {health_needed(rules, state.round + 1):,} can get you home"
    )
    left = f"even a roll of {worst.roll} leaves {worst.state.health:,} health"
    return f"adventure for {_pay(rules, state)} gold: {left}{spare}."


def _flaw(rules: Rules, state: State, action: Action) -> str:
    option = look_ahead(rules, state)[action]
    fault = fault_of(rules, state, action)
    best = safest_best(rules, state)
    gain = mean_gain(rules, state, action)
    if fault == Fault.DEAD_END:
        left = max(each.state.health for each in option.outcomes)
        needed = health_needed(rules, state.round + 1)
        most = "at most " * (len(option.outcomes) > 1)
        return (
            f"leaves {most}{left:,} health, and you need {needed:,} to get home"
            if left
            else "is certain death"
        )
    if fault == Fault.RASH:
        fatal = [each.roll or 0 for each in option.outcomes if each.doomed]
        return f"is fatal on a roll of {words.rolls(fatal)}"
    if not option.worth and rules.target:
        return "puts the target out of reach"
    if action == INVESTMENT and gain <= 0:
        return "loses gold" if gain else "adds no gold"
    if fault == Fault.SPENDTHRIFT and (later := crowded_out(rules, state, action)):
        return f"spends health better kept for {_where(rules, later[0]).split(' ', 1)[1]}"
    if (moves := sure_moves(rules, state, action)) and rules.is_over(moves[-1].after):
        return f"leads to just {gold:,} gold" if (gold := moves[-1].after.gold) else "brings no gold home"
    if fault == Fault.TIMID:
        return f"is safer now, but worth only {words.amount(rules, option.worth)}"
    if gain < (better := mean_gain(rules, state, best)):
        if action == SAVE:
            return f"passes up {_gold(better, best)} now"
        return f"pays {_gold(gain, action)}, where {words.DOING[best]} pays {_gold(better, best)}"
    if gain > 0 and mean_health(rules, state, action) < mean_health(rules, state, best):
        return f"pays {_gold(gain, action)}, too little for the health that it takes"
    return f"is worth only {words.amount(rules, option.worth)}"


def _gold(gain: float, action: Action) -> str:
    return "about " * (action == ADVENTURE) + f"{gain:,.1f}".removesuffix(".0") + " gold"


def _steps(rules: Rules, moves: tuple[Move, ...]) -> list[str]:
    """Such as "save twice" and "invest at the Market"."""

    def step(move: Move) -> str:
        is_special = move.action == INVESTMENT or move.after.health > move.before.health
        is_named = is_special and rules.terms(move.before.round).place and move is not moves[0]
        return words.VERBS[move.action] + (f" {_where(rules, move.before.round)}" if is_named else "")

    runs = [(text, len(list(run))) for text, run in groupby(moves, step)]
    return [text + {1: "", 2: " twice"}.get(times, f" {times} times") for text, times in runs]


def _in_order(steps: list[str]) -> str:
    return steps[0] if len(steps) == 1 else f"{', '.join(steps[:-1])}, then {steps[-1]}"


def _where(rules: Rules, round_: int) -> str:
    """By its number if the place has no name, or shares it with another round."""
    place = rules.terms(round_).place
    if not place or sum(rules.terms(each).place == place for each in dict(rules.road)) > 1:
        return f"in round {round_}"
    return f"at {place}" if place.lower().startswith("the ") else f"at the {place}"


def _pay(rules: Rules, state: State) -> str:
    terms = rules.terms(state.round)
    gains = [rules.effect(terms, state.health, 0, ADVENTURE, roll)[1] for roll in terms.die]
    return words.span(min(gains), max(gains))
