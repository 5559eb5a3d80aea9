"""Commands that open a screen: play, watch and lab."""

import sys
from typing import TYPE_CHECKING

import click

from rpg_tui.cli.options import Given, agent_option, common_options, examples
from rpg_tui.game.dice import fresh_seed
from rpg_tui.game.errors import InputError
from rpg_tui.learning.settings import METHODS

if TYPE_CHECKING:
    from rpg_tui.play.match import Level
    from rpg_tui.play.session import Session

learn_option = click.option(
    "--learn", type=click.Choice(list(METHODS)), help="Start with a blank advisor that learns as you go."
)


@click.command(epilog=examples("play --advice warn", "play --learn q", "play --target 100"))
@common_options
@agent_option
@click.option(
    "--advice",
    type=click.Choice(["always", "warn", "after", "off"]),
    help="When to show advice.  [default: as last chosen in the game, or always]",
)
@learn_option
def play(given: Given, agent: str, advice: "Level | None", learn: str | None) -> int:
    """Play the game."""
    return _show(_session(given, agent, learn, advice))


@click.command(epilog=examples("watch --agent textbook --seed 7", "watch --learn mc"))
@common_options
@agent_option
@learn_option
def watch(given: Given, agent: str, learn: str | None) -> int:
    """Watch an agent play."""
    session = _session(given, agent, learn)
    session.match.toggle_auto()
    return _show(session)


@click.command(epilog=examples("lab", "lab --health 20 --rounds 8"))
@common_options
def lab(given: Given) -> int:
    """Train agents and watch them learn."""
    return _show(_session(given, "q"), open_lab=True, lab_seed=given.seed or 0)


def _session(given: Given, agent: str, learn: str | None = None, advice: "Level | None" = None) -> "Session":
    from rpg_tui.play.advisor import Advisor
    from rpg_tui.play.session import Session
    from rpg_tui.storage import catalog
    from rpg_tui.storage.history import History

    if agent in catalog.NAMES:
        advisor = Advisor(given.rules(), agent)
    else:
        from_file = given.agent(agent)
        advisor = Advisor(from_file.rules, from_file)
    seed = fresh_seed() if given.seed is None else given.seed
    if learn:
        advisor.learn(learn, seed)
    return Session(advisor, History(), seed, advice)


def _show(session: "Session", open_lab: bool = False, lab_seed: int = 0) -> int:
    # Textual reads keys from standard input and draws on standard error.
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        session.close()
        raise InputError("This command needs a terminal. To see games without one, use `rpg-tui simulate`.")
    from rpg_tui.ui.app import RpgApp

    return RpgApp(session, open_lab, lab_seed).run_to_end()
