"""`review`: graded games as tables or JSON."""

import json
import sys
from functools import cache

import click

from rpg_tui.cli.actions.choices import opened, rules_and_files
from rpg_tui.cli.options import Given
from rpg_tui.cli.output import print_table
from rpg_tui.coach.reasons import why_move
from rpg_tui.coach.review import GradedMove, review
from rpg_tui.exact.agent import Agent
from rpg_tui.game import words
from rpg_tui.game.disk import naming_file, read_text
from rpg_tui.game.errors import InputError
from rpg_tui.game.game import Move
from rpg_tui.game.rules import CLASSIC
from rpg_tui.game.trace import MAX_BYTES, parse_traces


def review_file(given: Given, file: str, agent: str | None, as_json: bool) -> None:
    if file == given.rules_file == "-":
        raise InputError("Standard input cannot hold both the rules and the games. Put one in a file.")
    rules, files = rules_and_files(given, [agent] if agent else [])
    text = read_text(file, MAX_BYTES)
    with naming_file(file):
        games = parse_traces(text, rules)
    # Nobody asked for an agent, so none is trained for other rules: the solver stands in.
    _print_reviews(games, opened(agent or ("q" if rules == CLASSIC else "exact"), rules, files), as_json)


def _print_reviews(games: list[tuple[Move, ...]], agent: Agent, as_json: bool) -> None:
    rules = agent.rules

    # Thousands of games share a few hundred moves, so each is put into words once.
    @cache
    def fields(graded: GradedMove) -> dict[str, object]:
        state, action, _ = graded.move
        verdict = graded.verdict
        return {
            **state._asdict(),
            "action": str(action),
            "agent": list(map(str, agent.best(state))),
            "best": list(map(str, verdict.best)),
            "lost": verdict.lost,
            "luck": graded.luck,
            "grade": str(verdict.grade),
            "why": why_move(rules, state, action),
        }

    @cache
    def row(graded: GradedMove) -> tuple[str, ...]:
        state, action, _ = graded.move
        verdict = graded.verdict
        choices = (str(action), words.either(agent.best(state)), words.either(verdict.best))
        marks = (
            words.gap(rules, verdict.lost, unit=False),
            str(verdict.grade),
            words.signed(graded.luck, "z,.1f"),
        )
        return (str(state.round), *choices, *marks)

    for number, moves in enumerate(games, start=1):
        game = review(rules, moves)
        if as_json:
            totals = {
                "final_gold": game.final_gold,
                "expected": game.expected,
                "lost": game.lost,
                "luck": game.luck,
            }
            sys.stdout.write(json.dumps({**totals, "moves": list(map(fields, game.moves))}) + "\n")
            continue
        accuracy = words.accuracy(game.best_decisions, len(game.decisions))
        click.secho(f"Game {number}: {game.final_gold:,} gold, {accuracy}", bold=True)
        print_table((">round", "you", "agent", "best", ">lost", "grade", ">luck"), map(row, game.moves))
        reasons = [f"  {graded.move.before.round}: {fields(graded)['why']}" for graded in game.moves]
        click.echo("\n".join([*reasons, game.ledger_line(), ""]))
