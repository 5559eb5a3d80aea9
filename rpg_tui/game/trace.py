"""Games as text: writing traces, and reading them as people paste them."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache

from rpg_tui.game.errors import InputError
from rpg_tui.game.game import Move
from rpg_tui.game.rules import ACTIONS, Action, Rules, State

MAX_BYTES = 50_000_000

# The patterns see a line in lower case, without spacing or emphasis.
_IGNORED = re.compile(r"[\s*`\u200b-\u200f\u2060\ufeff]")
_LEAD = r"\W*+(?:(?:out\[)?\d++\W++)?"  # a quote mark, a bullet, a line number or a notebook's Out[3]:
_NUMBER = r"(-?\d{1,18})(?:\.0+)?"
_ROUND = re.compile(
    rf"{_LEAD}round\({_NUMBER}\):state\(h={_NUMBER},g={_NUMBER}\)(?:[-–—]++>|→)action=(\w*+)\W*+"
)
_FINAL = re.compile(rf"{_LEAD}final:h={_NUMBER},g={_NUMBER}\W*+")
# Any other line is prose, unless it is plainly a trace line gone wrong. Inside a game it takes less.
# Every repeat is bounded or possessive, so that a long line takes no more than its share of time.
_GONE_WRONG = re.compile(
    r"\d\W*+action\W|g\W\d++\W*+\w{0,9}\W*+(adventure|investment|save)\W*+$|round\W*+\d++\W*+state\W"
    r"|^\W*+final\W*+h\W|^\W*+round\(\d*+(\)(:\w{0,5})?)?$"
)
_GONE_WRONG_IN_A_GAME = re.compile(r"h\W\d++\W*+g\W|round\(|state\(|action=|^\W*+final:")
_ACTION_NAMED = {str(action): action for action in ACTIONS}


Shown = tuple[
    int, ...
]  # by a line: round, health and gold; no round if it is final; nothing if it is neither


def format_trace(moves: Sequence[Move]) -> str:
    lines = [f"{_round_line(move.before)} -> Action={move.action}" for move in moves]
    return "\n".join([*lines, _final_line(moves[-1].after)])


def parse_traces(text: str, rules: Rules) -> list[tuple[Move, ...]]:
    """Every game in the text, each checked against the rules."""
    games: list[tuple[Move, ...]] = []
    moves: list[Move] = []
    chosen: tuple[State, Action] | None = None  # a move whose outcome the next line gives
    possible = opening = _by_line(rules, [rules.start])
    outcomes = lru_cache(maxsize=None)(lambda *move: _by_line(rules, rules.outcomes(*move)))
    number = 0
    for number, raw, shown, action in _trace_lines(text):
        if shown not in possible:
            raise InputError(f"line {number}: expected {_expected(rules, possible)}, found {raw[:80]!r}.")
        state = possible[shown]
        if chosen:
            moves.append(Move(*chosen, state))
        if rules.is_over(state):
            games.append(tuple(moves))
            moves = []
            chosen = None
            possible = opening
        elif action in _ACTION_NAMED:
            chosen = (state, _ACTION_NAMED[action])
            possible = outcomes(*chosen)
        else:
            raise InputError(f"line {number}: expected adventure, investment or save, found {action[:40]!r}.")
    if chosen:
        raise InputError(f"line {number}: the game is cut off; expected {_expected(rules, possible)} next.")
    if not games:
        raise InputError(f"no game found; expected a line like '{_round_line(rules.start)} -> Action=save'.")
    return games


def _trace_lines(text: str) -> Iterator[tuple[int, str, Shown, str]]:
    """The numbered lines that are part of a trace, or were meant to be. Prose is left out."""
    in_game = False
    for number, raw in enumerate(re.split(r"\r\n|\r|\n", text), start=1):
        plain, shown, action = _read_line(raw)
        if shown or _GONE_WRONG.search(plain) or (in_game and _GONE_WRONG_IN_A_GAME.search(plain)):
            in_game = bool(action)
            yield number, raw.strip(), shown, action


@lru_cache(maxsize=4096)
def _read_line(raw: str) -> tuple[str, Shown, str]:
    """The line as the patterns see it, the state that it shows, and the name of its action."""
    plain = unicodedata.normalize("NFKC", raw.replace("&gt;", ">").replace("−", "-"))
    plain = _IGNORED.sub("", plain).lower()
    if found := _ROUND.fullmatch(plain):
        return plain, tuple(map(int, found.group(1, 2, 3))), found[4]
    if found := _FINAL.fullmatch(plain):
        health, gold = map(int, found.groups())
        # Other programs print the health and gold that the dead would have had.
        return plain, (health, gold) if health > 0 else (0, 0), ""
    return plain, (), ""


def _by_line(rules: Rules, states: list[State]) -> dict[Shown, State]:
    return {state[1:] if rules.is_over(state) else state: state for state in states}


def _expected(rules: Rules, possible: dict[Shown, State]) -> str:
    lines = [
        f"'{_final_line(state)}'" if rules.is_over(state) else f"'{_round_line(state)} -> Action=…'"
        for state in possible.values()
    ]
    return " or ".join(lines) if len(lines) <= 2 else f"a roll from {lines[0]} to {lines[-1]}"


def _round_line(state: State) -> str:
    return f"Round({state.round}) : State(h={state.health}, g={state.gold})"


def _final_line(state: State) -> str:
    return f"Final: h={state.health}, g={state.gold}"
