"""Practice: a deck of positions. A solved one leaves for longer and longer; a failed one returns at once."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import chain, islice
from math import log
from typing import NamedTuple

from rpg_tui.coach.grading import Verdict, grade
from rpg_tui.exact.graph import graph_of
from rpg_tui.exact.road_picker import road
from rpg_tui.exact.solver import optimum, solve
from rpg_tui.game import dice, words
from rpg_tui.game.errors import InputError
from rpg_tui.game.game import Game
from rpg_tui.game.rules import ACTIONS, Action, Rules, State
from rpg_tui.storage.record import Card, Record

DECK_SIZE = 10
MOST_REPEATS = 7  # in a deck, so that there is always something new
MOVES_TO_SEARCH = 200
MOST_ROADS = 12  # searched for mistakes at a time, newest first
EASY_GAP = 0.3
HARD_GAP = 0.02  # between the best move and the next, as shares of the optimum

Position = tuple[Rules, State]


class Problem(NamedTuple):
    rules: Rules
    state: State
    note: str
    solved: int = 0  # times in a row


class Practice:
    def __init__(self, problems: list[Problem]) -> None:
        self.problems = problems
        self.place = 0
        self.answers: list[Action] = []

    @property
    def problem(self) -> Problem:
        return self.problems[self.place]

    @property
    def given(self) -> Action | None:
        """The answer to the problem on the table."""
        return self.answers[self.place] if self.place < len(self.answers) else None

    @property
    def is_done(self) -> bool:
        return len(self.answers) == len(self.problems)

    @property
    def verdicts(self) -> list[Verdict]:
        return [grade(p.rules, p.state, a) for p, a in zip(self.problems, self.answers, strict=False)]

    def answer(self, action: Action, now: datetime) -> Card:
        self.answers.append(action)
        rules, state, _, solved = self.problem
        return Card(rules, state, 0 if self.verdicts[-1].lost else solved + 1, now)

    def deal_next(self) -> None:
        self.place = min(len(self.answers), len(self.problems) - 1)


def days_away(solved: int) -> int:
    """0, then 1, 3, 9, 27…"""
    return int(3 ** min(solved - 1, 7))


def deal(
    rules: Rules, records: Sequence[Record], cards: Sequence[Card], seed: int, now: datetime
) -> list[Problem]:
    """The positions that are due, then the player's costliest new mistakes, then fresh ones."""
    known = {(card.rules, card.state): card for card in cards}
    repeats = {
        problem[:2]: problem
        for problem in islice(chain(_due(rules, cards, now), _mistakes(rules, records, known)), MOST_REPEATS)
    }
    fresh = (
        Problem(*position, "A fresh position.")
        for position in _fresh(rules, cards, seed)
        if position not in known and position not in repeats
    )
    return list(islice(chain(repeats.values(), fresh), DECK_SIZE))


def _due(in_use: Rules, cards: Sequence[Card], now: datetime) -> Iterator[Problem]:
    for rules, state, solved, answered in sorted(cards, key=lambda card: (card.solved, card.answered)):
        if (now - timedelta(days_away(solved))).date() >= answered.astimezone(
            now.tzinfo
        ).date() and _is_quick(rules, in_use):
            with suppress(InputError):
                graph_of(rules).node(state)
                note = (
                    f"You have solved this {words.counted(solved, 'time')} running."
                    if solved
                    else "You missed this last time."
                )
                yield Problem(rules, state, note, solved)


def _mistakes(in_use: Rules, records: Sequence[Record], known: dict[Position, Card]) -> Iterator[Problem]:
    """A practised position counts again only if the player has gone wrong in it since."""
    losses: dict[Position, float] = defaultdict(float)
    searched = {in_use}
    for record in reversed(records):
        rules = record.game.rules
        is_flawless = record.quest is not None and record.quest.share_lost == 0
        if (
            is_flawless
            or not _is_quick(rules, in_use)
            or (rules not in searched and len(searched) > MOST_ROADS)
        ):
            continue
        searched.add(rules)
        for move, turn in zip(record.game.moves, record.turns, strict=True):
            card = known.get((rules, move.before))
            if turn.agent is None and not (card and card.answered >= record.finished):
                with suppress(InputError):
                    losses[rules, move.before] += grade(rules, move.before, move.action).lost
    costly = [position for position, lost in losses.items() if lost]
    for rules, state in sorted(costly, key=lambda position: -losses[position] / optimum(position[0])):
        yield Problem(
            rules, state, f"You have lost {words.gap(rules, losses[rules, state])} here in your games."
        )


def _fresh(in_use: Rules, cards: Sequence[Card], seed: int) -> Iterator[Position]:
    """From the rules in use and then from new roads. The more the player solves, the closer the calls."""
    rng = random.Random(f"{seed} {len(cards)}")
    recent = sorted(cards, key=lambda card: card.answered)[-2 * DECK_SIZE :]
    level = sum(card.solved > 0 for card in recent) / (2 * DECK_SIZE)
    wanted = EASY_GAP * (HARD_GAP / EASY_GAP) ** level
    for rules in chain([in_use], (road(rng.randrange(dice.FRESH_SEEDS)) for _ in range(DECK_SIZE))):
        gaps = _decisions(rules, rng)
        suited = sorted(gaps, key=lambda state: abs(log(gaps[state] / wanted)) + rng.random())
        yield from ((rules, state) for state in suited[: 2 * DECK_SIZE])


def _decisions(rules: Rules, rng: random.Random) -> dict[State, float]:
    """Positions from plausible games in which the choice matters, and by what share of the optimum."""
    gaps = {}
    game = Game(rules, rng.randrange(dice.FRESH_SEEDS))
    for _ in range(MOVES_TO_SEARCH):
        if losses := [lost for action in ACTIONS if (lost := grade(rules, game.state, action).lost)]:
            gaps[game.state] = min(losses) / optimum(rules)
        game = game.play(rng.choice(ACTIONS) if rng.random() < 0.3 else solve(rules).choose(game))
        if game.is_over:
            game = Game(rules, game.seed + 1)
    return gaps


def _is_quick(rules: Rules, in_use: Rules) -> bool:
    """A large game is practised only while it is the one in use, since it takes a while to solve."""
    return rules == in_use or rules.health * rules.rounds <= 400
