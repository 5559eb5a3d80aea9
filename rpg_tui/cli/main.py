"""The entry point: it gathers the commands and turns bad input into a short message."""

import gc
import io
import signal
import sys
from typing import Any

import click

from rpg_tui.cli import agents, coaching, learning, screens
from rpg_tui.cli.options import examples
from rpg_tui.game.errors import InputError


class PlayByDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Without a command it is `play`. Options may also come before the command."""
        place = 0
        while (
            place < len(args) and args[place].startswith("--") and args[place] not in ("--help", "--version")
        ):
            place += 1 if "=" in args[place] or args[place] == "--json" else 2
        if place >= len(args):
            args = ["play", *args]
        elif args[place] in self.commands:
            args = [args[place], *args[:place], *args[place + 1 :]]
        elif place:
            args = ["play", *args]
        return super().parse_args(ctx, args)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


@click.group(
    cls=PlayByDefault,
    commands=[
        *(screens.play, screens.watch, screens.lab),
        *(agents.advise, agents.simulate, agents.solve, agents.evaluate, agents.export),
        *(learning.train, learning.sweep),
        *(coaching.review, coaching.stats),
    ],
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog=examples("", "watch --learn q", "advise 3 9 30", "solve --health 20 --rounds 8"),
)
@click.version_option(package_name="rpg-tui")
def cli() -> None:
    """Win gold in five rounds without dying, beside an AI advisor. With no command, it plays."""


def main() -> None:
    gc.set_threshold(50_000)  # imports make many objects and no garbage; looking for it slows the start
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every encoding has ★
    # Leaving by an exception removes half-written files and stops a sweep's workers.
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), _exit_on_signal)
    try:
        sys.exit(cli.main(prog_name="rpg-tui", standalone_mode=False))
    except click.ClickException as error:
        _refuse(error.format_message())
    except InputError as error:
        _refuse(str(error))
    except OSError as error:  # files name their own failures, so this is standard output
        _refuse(f"Cannot write the output: {error.strerror}.")
    except click.Abort:
        sys.exit(128 + signal.SIGINT)


def _refuse(message: str) -> None:
    click.echo(f"Error: {message}", err=True)
    sys.exit(2)


def _exit_on_signal(number: int, _frame: Any) -> None:
    sys.exit(128 + number)
