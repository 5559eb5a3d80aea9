"""`advise`: an agent's values beside the exact ones, and the first level of the look-ahead."""

from typing import Any

import click

from rpg_tui.cli.actions.choices import opened, rules_and_files
from rpg_tui.cli.options import Given
from rpg_tui.cli.output import print_json, print_table
from rpg_tui.coach import agent_words
from rpg_tui.coach.reasons import why_advice
from rpg_tui.exact.agent import Agent
from rpg_tui.exact.graph import graph_of
from rpg_tui.exact.lookahead import Outcome, look_ahead
from rpg_tui.game import words
from rpg_tui.game.rules import ACTIONS, State


def advise(given: Given, state: State, name: str, as_json: bool) -> None:
    rules, files = rules_and_files(given, [name])
    graph_of(rules).node(state)  # refuses a state that cannot occur before any training
    (_print_json if as_json else _print_tables)(opened(name, rules, files), state)


def _print_json(agent: Agent, state: State) -> None:
    options = look_ahead(agent.rules, state)
    columns: dict[str, Any] = {
        "q": agent.values(state),
        "exact_q": [option.worth for option in options],
        "visits": agent.tries(state),
        "doom": [option.doom for option in options],
        "death": [option.death for option in options],
        "outcomes": [list(map(_fields, option.outcomes)) for option in options],
    }
    named = {key: dict(zip(map(str, ACTIONS), column, strict=True)) for key, column in columns.items()}
    print_json(
        {
            **state._asdict(),
            "best": list(map(str, agent.best(state))),
            **named,
            "reason": why_advice(agent, state),
        }
    )


def _fields(outcome: Outcome) -> dict[str, Any]:
    roll, (_, health, gold), value, doomed, _ = outcome
    return {"roll": roll, "health": health, "gold": gold, "value": value, "doomed": doomed}


def _print_tables(agent: Agent, state: State) -> None:
    rules = agent.rules
    options = look_ahead(agent.rules, state)
    click.secho(f"{agent.name} in {words.position(state)}: {words.aim(rules)}", bold=True)
    print_table(
        ("  action", ">learned", ">exact", ">tries", ">fatal now", ">dies in the end"),
        [
            (
                f"{'★' if option.action in agent.best(state) else ' '} {option.action}",
                learned,
                words.amount(rules, option.worth),
                "–" if tries is None else f"{tries:,}",
                words.percent(option.doom),
                words.percent(option.death),
            )
            for option, learned, tries in zip(
                options, agent_words.values(agent, state), agent.tries(state), strict=True
            )
        ],
    )
    click.echo(" ".join(filter(None, [why_advice(agent, state), agent_words.caveat(agent)])))
    click.secho("\nWhat follows: a move's exact value is the mean of its rows", bold=True)
    print_table(
        ("action", ">roll", ">health", ">gold", ">learned", ">exact", ""),
        [
            (
                "" if place else str(option.action),
                "" if outcome.roll is None else str(outcome.roll),
                f"{outcome.state.health:,}",
                f"{outcome.state.gold:,}",
                agent_words.state_value(agent, outcome.state),
                words.amount(rules, outcome.value),
                "fatal" if outcome.doomed else "",
            )
            for option in options
            for place, outcome in enumerate(option.outcomes)
        ],
    )
