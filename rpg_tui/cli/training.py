"""`train`."""

import time
from typing import Any

import click

from rpg_tui.cli.agents import print_score
from rpg_tui.cli.choices import chosen_rules
from rpg_tui.cli.options import Given, flag, setting
from rpg_tui.cli.output import progress_bar
from rpg_tui.exact.graph import graph_of
from rpg_tui.exact.scoring import Score
from rpg_tui.game.disk import require_writable
from rpg_tui.game.errors import InputError
from rpg_tui.learning.catalog import method_named
from rpg_tui.learning.settings import HAS_DEFAULT_TRAINING, TEXTBOOK_ONLY, Settings
from rpg_tui.learning.training import train
from rpg_tui.storage import catalog
from rpg_tui.storage.agent_file import write_agent


def train_agent(given: Given, out: str, as_json: bool, **chosen: Any) -> None:
    chosen = {name: value for name, value in chosen.items() if value is not None}
    chosen["method"] = method_named(chosen["method"])
    for name in [name for name in TEXTBOOK_ONLY if name in chosen]:
        if not chosen["textbook"] and chosen["method"] in HAS_DEFAULT_TRAINING:
            raise InputError(f"{flag(name)} is a setting of textbook training: add --textbook.")
        chosen[name] = setting(name, chosen[name], f"{flag(name)} takes a number")
    settings = Settings(seed=given.seed or 0, **chosen)
    rules = chosen_rules(given)
    require_writable(out)
    catalog.writer_for(out, write_agent, rules)
    graph_of(rules)  # built before the clock starts, which times learning alone
    with progress_bar("Training") as progress:
        began = time.perf_counter()
        agent = train(rules, settings, progress)
        seconds = time.perf_counter() - began
    catalog.save(agent, out)
    episodes = (agent.settings and agent.settings.episodes) or 0
    if not as_json:
        click.echo(
            f"Trained {episodes:,} episodes in {seconds:.2f} s and saved {click.format_filename(out)}\n"
        )
    print_score(Score(agent), as_json, episodes=episodes, seconds=seconds)
