"""The game line by line, for screen readers, notebooks and pipes. Like a screen, it holds no rule."""

import sys
import unicodedata
from collections.abc import Iterator

import click

from rpg_tui.coach import agent_words
from rpg_tui.coach.reasons import advised, why_advice, why_move
from rpg_tui.exact.solver import exact_value
from rpg_tui.game import words
from rpg_tui.game.errors import InputError
from rpg_tui.game.rules import ACTIONS, ADVENTURE
from rpg_tui.game.survival import doom
from rpg_tui.play import reports
from rpg_tui.play.free_game import FreeGame
from rpg_tui.play.match import Match
from rpg_tui.play.quest import Quest
from rpg_tui.play.session import Session

MOVES = {word: action for action in ACTIONS for word in (str(action), str(action)[0], words.VERBS[action])}
ASK_FOR_A_MOVE = "Your move: a to adventure, i to invest or s to save. q leaves."
ASK_FOR_A_GAME = "n plays again, and q leaves."


def play_plainly(session: Session) -> None:
    _say(*_opening(session.match), *_position(session.match))
    for line in sys.stdin.buffer:
        if b"\0" in line:
            raise InputError("The moves seem to be in UTF-16. Save them as UTF-8.")
        typed = unicodedata.normalize("NFKC", line.decode("utf-8-sig", errors="replace")).strip().lower()
        match = session.match
        before = len(match.game.moves)
        if typed in ("q", "quit"):
            break
        if typed == "n" and match.game.is_over:
            session.begin(session.another_game())
            _say("", *_opening(session.match), *_position(session.match))
        elif match.game.is_over:
            _say(f"The game is over. {ASK_FOR_A_GAME}")
        elif typed in MOVES:
            session.play(MOVES[typed])
            _say(*_moves(match, before), *_position(match))
        elif typed:
            _say(f"{typed[:40]!r} is not a move. {ASK_FOR_A_MOVE}")
        elif match.is_decided:
            match.confirm()
            _say(*_moves(match, before), *_position(match))
    if isinstance(session.match, Quest) and session.match.is_waiting:
        _say("The quest waits for you.")


def _say(*lines: str) -> None:
    click.echo("\n".join(lines))


def _opening(match: Match) -> Iterator[str]:
    rules = match.rules
    yield f"{match.title or 'A game'}, seed {match.game.seed}. {words.goal(rules)}"
    yield from (reports.terms_in_words(rules.usual_terms, action) for action in ACTIONS)
    for round_ in dict(rules.road):
        terms = rules.terms(round_)
        changed = [reports.terms_in_words(terms, action) for action in reports.changed_actions(rules, round_)]
        yield " ".join([f"Round {round_}: {terms.place or 'other terms'}.", *changed])
    yield from reports.opening(match)
    if isinstance(match, Quest):
        yield f"The AI, {match.ai_title}, plays the same dice."
        if match.is_waiting:
            yield reports.RESUMED
        if match.is_replay:
            yield "This is a replay, so it is not rated."


def _moves(match: Match, first: int) -> Iterator[str]:
    """What became of the moves from the `first` on."""
    if isinstance(match, Quest) and match.was_behind:
        yield reports.TAKEN_UP
    for graded in match.review.moves[first:]:
        before, action, after = graded.move
        rolled = f" and roll {match.game.roll(before.round)}" if action == ADVENTURE else ""
        yield f"You {words.VERBS[action]}{rolled}: {after.health:,} health, {after.gold:,} gold."
        if isinstance(match, Quest):
            yield reports.step_in_words(match.rules, graded)
            for move in match.ai_game.moves[before.round - 1 : before.round]:
                yield f"The AI chose to {words.VERBS[move.action]}."
        elif isinstance(match, FreeGame) and match.shows_last_move:
            yield why_move(match.rules, before, action)


def _position(match: Match) -> Iterator[str]:
    rules = match.rules
    state = match.game.state
    yield ""
    if match.game.is_over:
        yield from _result(match)
        return
    place = rules.terms(state.round).place
    yield words.position(state).capitalize() + (f" ({place})." if place else ".")
    for action in ACTIONS:
        if risk := doom(rules, state, action):
            yield f"{words.DOING[action].capitalize()} is {words.percent(risk)} fatal."
    if match.is_decided:
        yield f"{reports.why_decided(match.game)} An empty line plays it out."
    elif isinstance(match, Quest):
        yield f"With best play, the {words.aim(rules)} is {words.amount(rules, exact_value(rules, state))}."
    elif isinstance(match, FreeGame):
        yield from _advice(match)
    yield ASK_FOR_A_MOVE


def _advice(match: FreeGame) -> Iterator[str]:
    match.advisor.wait()
    match.advisor.poll()
    agent = match.advisor.agent
    state = match.game.state
    if match.questioned is not None:
        yield f"{match.warning} Give it again to play it anyway."
    elif match.shows_advice:
        values = zip(words.VERBS, agent_words.values(agent, state), strict=True)
        choice = words.listed([words.VERBS[action] for action in advised(agent, state)], " or ")
        yield f"The AI would {choice}. Its values: {', '.join(map(' '.join, values))}."
        yield why_advice(agent, state)


def _result(match: Match) -> Iterator[str]:
    yield reports.headline(match.game)
    yield match.review.ledger_line()
    if isinstance(match, Quest) and match.record:
        yield " ".join([f"You earn {match.record.stars} of 3 stars.", *reports.quest_result(match.record)])
        yield reports.what_next(match.venue.road, match.keeper.records())
        yield reports.share_line(match.record)
    yield ASK_FOR_A_GAME
