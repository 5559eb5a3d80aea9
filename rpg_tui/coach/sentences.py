"""A reason is a kind and its numbers. Only this file puts it into words.

tests/coach/test_claims.py checks every figure of every kind, and fails on a sentence that it does not know.
"""

import textwrap
from collections.abc import Iterable
from enum import Enum
from itertools import groupby
from string import Formatter
from typing import Any

from rpg_tui.coach.plans import Plan, gains
from rpg_tui.game import words
from rpg_tui.game.rules import ADVENTURE, Rules, State

COLUMNS = 76  # of the panel that shows a reason on the smallest usual terminal


class Kind(Enum):
    """In `{0:gap}`, 0 picks one of the reason's numbers, and `Wording.format_field` knows what a gap is."""

    DOOMED = "no moves and no rolls can get you home from here"
    OUT_OF_REACH = "the target is out of reach whatever you do"
    NO_GOLD = "no move can bring gold home"
    ALL_TIE = "with best play, all three moves are worth the same"
    TIE = "with best play, {0:doing} is as good"

    GUESS = "the AI has never been here, so it guesses"
    WRONG = "the AI is wrong here: {0:doing} costs {1:gap}"
    MAY_BE_WRONG = "the AI may go wrong here: {0:doing} costs {1:gap}"
    BETTER = "better to {0:reason}"

    # Two moves side by side, each with its plan or its flaw.
    WORTH = "best play is worth {0:amount}: {1:reason}"
    WORTH_ONLY = "{0:doing} is worth only {1:worth}: {2:reason}"
    COST = "{0:doing} costs {1:gap}"
    DEATH = "{0:doing} is certain death"
    DEAD_END = "{0:doing} leaves at most {1:,} health, and you need {2:,} to get home"
    MISSES = "{0:doing} puts the target out of reach"
    BARREN = "{0:doing} brings no gold home"
    FATAL = "adventuring is fatal on a roll of {0:rolls}"

    LEAVES = "it leaves {0:holdings}"
    STEPS = "{0:steps}"
    SURE = "{0:steps}, for a sure {1:,} gold"
    WINS = "{0:steps}, where a roll of {1:rolls} wins"
    MAY_WIN = "{0:steps}, where a roll of {1:rolls} wins and others still may"

    # The step that makes the difference.
    PAY = "health buys {0:,} gold a point {1:where}, but {2:,} here"
    ENOUGH = "{0:doing} aims for {2:,} health and {3:,} gold {1:where}, enough to win: {4:steps}"
    RISK = "the risk pays: a roll of {0:rolls} is fatal, but after {1:rolls} you expect {2:amount}"
    MULTIPLIES = "{0:doing} pays {1:,g} gold more than {2:doing}, which later investing multiplies by {3:g}"
    PRICE = "investing here buys {0:,} gold for {1:,} health"
    POOR_PRICE = "investing here buys {0:,} gold for {1:,} health, but the die pays {2:,} a point {3:where}"

    LUCK = "a roll of {0} was worth {1:amount}, and the average roll {2:amount}"
    WAS_FATAL = "it was fatal"
    LOW_ROLL = "the health that it spared was worth {0:more} than the gold that it missed"
    HIGH_ROLL = "the extra gold that it paid was worth {0:more} than the extra health that it took"


Reason = tuple[Kind, *tuple[Any, ...]]


def told(rules: Rules, reasons: Iterable[Reason | None], needed: int = 1) -> str:
    """Whole sentences, none twice: the first `needed` of them, and then each that still fits in two lines."""
    sentences: list[str] = []
    for reason in filter(None, reasons):
        sentence = words.capital(Wording(rules).format_field(reason, "reason")) + "."
        has_room = len(sentences) < needed or fits(" ".join([*sentences, sentence]), lines=2)
        if has_room and sentence not in sentences:
            sentences.append(sentence)
    return " ".join(sentences)


def fits(text: str, lines: int) -> bool:
    return len(textwrap.wrap(text, COLUMNS)) <= lines


class Wording(Formatter):
    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def format_field(self, value: Any, format_spec: str) -> str:
        match format_spec:
            case "reason":
                kind, *numbers = value
                return self.format(kind.value, *numbers)
            case "doing":
                return words.DOING[value]
            case "gap":
                return words.gap(self.rules, value)
            case "amount":
                return words.amount(self.rules, value)
            case "worth":
                return words.amount(self.rules, value) if self.rules.target else words.gap(self.rules, value)
            case "rolls":
                return words.rolls(value)
            case "more":
                return "more" if value else "less"
            case "where":
                return self._where(value)
            case "holdings":
                return _holdings(value, with_gold=True)
            case "steps":
                return self._steps(value)
        return format(value, format_spec)

    def _where(self, round_: int) -> str:
        """By its number if the place has no name, or shares it with another round."""
        place = self.rules.terms(round_).place
        if not place or [self.rules.terms(each).place for each in dict(self.rules.road)].count(place) > 1:
            return f"in round {round_}"
        return f"at {place}" if place.lower().startswith("the ") else f"at the {place}"

    def _steps(self, plan: Plan) -> str:
        """What comes after a die is only planned, as some rolls call for other moves."""
        texts = [words.VERBS[step.action] for step in plan]
        dice = [index for index, step in enumerate(plan) if step.action == ADVENTURE]
        for index in filter(None, dice):  # a die in this round needs no place
            texts[index] += f" {self._where(plan[index].round)}"
        if dice and dice[-1] > 0:
            states = plan[dice[-1]].states
            with_gold = self.rules.target is not None and any(state.gold for state in states)
            texts[dice[-1]] += f" with {_holdings(states, with_gold)}"
        if dice == [0] or (0 in dice and not self.rules.target):
            pay = gains(self.rules, plan[0].states[0], ADVENTURE)
            texts[0] += f" for {words.span(min(pay), max(pay))} gold"
        if not dice or dice[0] == len(plan) - 1:
            return _in_order(texts)
        known = dice[0] + 1
        return f"{_in_order(texts[:known], ', ')}, and plan to {_in_order(texts[known:])}"


def _holdings(states: list[State], with_gold: bool) -> str:
    _, health, gold = zip(*states, strict=True)
    text = f"{words.span(min(health), max(health))} health"
    return f"{text} and {words.span(min(gold), max(gold))} gold" if with_gold else text


def _in_order(texts: list[str], last_joint: str = ", then ") -> str:
    """Such as "invest, save twice, then adventure"."""
    runs = []
    for text, run in groupby(texts):
        times = len(list(run))
        runs.append(text + {1: "", 2: " twice"}.get(times, f" {times} times"))
    return words.listed(runs, last_joint)
