"""From what the common options say to rules and agents."""

from collections.abc import Sequence
from dataclasses import replace

from rpg_tui.cli.options import Given
from rpg_tui.cli.output import progress_bar
from rpg_tui.exact.agent import Agent
from rpg_tui.exact.road_picker import road
from rpg_tui.game.dice import fresh_seed
from rpg_tui.game.roads import own_seed, road_id
from rpg_tui.game.rules import CLASSIC, Rules
from rpg_tui.game.rules_file import read_rules
from rpg_tui.storage import catalog


def chosen_rules(given: Given, base: Rules = CLASSIC) -> Rules:
    """Call it once: the file may be a pipe."""
    if given.rules_file is not None:
        base = read_rules(given.rules_file)
    elif given.road is not None:
        base = road(given.road)
    return replace(base, **given.changes) if given.changes else base


def first_seed(given: Given) -> int:
    if given.seed is not None:
        return given.seed
    seed = own_seed(road_id(given.road or ""))
    return fresh_seed() if seed is None else seed


def rules_and_files(given: Given, names: Sequence[str]) -> tuple[Rules, dict[str, Agent]]:
    """An agent file's rules apply, and any that are given must agree with them."""
    stored = {name: catalog.stored_in(name) for name in names}
    files = {name: agent for name, agent in stored.items() if isinstance(agent, Agent)}
    rules = chosen_rules(given, next((agent.rules for agent in files.values()), CLASSIC))
    for agent in files.values():
        catalog.require_rules(agent, rules)
    return rules, files


def opened(name: str, rules: Rules, files: dict[str, Agent]) -> Agent:
    with progress_bar(f"Training {name} for these rules") as progress:
        return files.get(name) or catalog.agent_from(name, rules, progress)


def chosen_agent(given: Given, name: str) -> Agent:
    return opened(name, *rules_and_files(given, [name]))
