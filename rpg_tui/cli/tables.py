"""`export` and `import`."""

import sys
from pathlib import Path

import click

from rpg_tui.cli.choices import chosen_agent, chosen_rules, opened, rules_and_files
from rpg_tui.cli.options import Given
from rpg_tui.exact.agent import Agent
from rpg_tui.exact.scoring import Score
from rpg_tui.game import words
from rpg_tui.game.disk import replacing, require_writable
from rpg_tui.game.errors import InputError
from rpg_tui.game.rules import ACTIONS, Action
from rpg_tui.game.rules_file import describe_rules
from rpg_tui.learning.network import Network
from rpg_tui.storage import catalog
from rpg_tui.storage.csv_file import write_csv


def export(given: Given, name: str, out: str) -> None:
    if out == "-":
        write_csv(chosen_agent(given, name), sys.stdout.buffer)
        return
    rules, files = rules_and_files(given, [name])
    write = catalog.writer_for(out, write_csv, rules)
    require_writable(out)
    agent = opened(name, rules, files)
    with replacing(out) as file:
        write(agent, file)


def import_table(given: Given, file: str, out: str, first_round: int | None, actions: str | None) -> None:
    if Path(file).resolve() == Path(out).resolve():
        raise InputError(f"--out would replace your table {file}. Give the agent another name.")
    order = None if actions is None else _order(actions)
    if isinstance(catalog.stored_in(file), Agent | Network):
        raise InputError(f"{file} is an agent file already.")
    rules = chosen_rules(given)
    agent = catalog.agent_from(catalog.read_file(Path(file), rules, first_round, order))
    catalog.save(agent, out)
    score = Score(agent)
    click.echo(
        f"Saved {click.format_filename(out)} ({describe_rules(rules)}). "
        f"It gets {words.amount(rules, score.value)}, "
        f"where best play gets {words.amount(rules, score.optimal_value)}."
    )


def _order(text: str) -> tuple[Action, ...]:
    """Names or their beginnings: save,adventure,investment or s,a,i."""
    names = text.lower().replace(",", " ").split()
    order = tuple(action for name in names for action in ACTIONS if str(action).startswith(name))
    if len(names) != len(ACTIONS) or set(order) != set(ACTIONS):
        raise InputError(
            f"--actions takes adventure, investment and save in the table's order, not {text!r}."
        )
    return order
