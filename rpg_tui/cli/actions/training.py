"""`train`."""

import time

import click

from rpg_tui.cli.actions.choices import chosen_rules
from rpg_tui.cli.actions.scores import print_score
from rpg_tui.cli.options import Given
from rpg_tui.cli.output import progress_bar
from rpg_tui.exact.graph import graph_of
from rpg_tui.exact.scoring import Score
from rpg_tui.game.disk import require_writable
from rpg_tui.learning.settings import Settings
from rpg_tui.learning.training import train
from rpg_tui.storage import catalog
from rpg_tui.storage.agent_file import write_agent


def train_agent(given: Given, settings: Settings, out: str, as_json: bool) -> None:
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
