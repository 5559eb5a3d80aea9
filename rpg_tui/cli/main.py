"""The entry point: it gathers the commands and turns bad input into a short message."""

import errno
import gc
import signal
import sys
from typing import Any, NoReturn

import click
from click.shell_completion import CompletionItem

from rpg_tui.cli.commands import agents, learning, playing
from rpg_tui.cli.options import examples
from rpg_tui.cli.streams import drop_output, prepare_streams
from rpg_tui.game.errors import InputError


class PlayByDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Without a command it is `play`. Any option may also come before the command."""
        options = [param for command in self.commands.values() for param in command.params]
        flags = {name for option in options if getattr(option, "is_flag", False) for name in option.opts}
        place = 0
        while (
            place < len(args) and args[place].startswith("--") and args[place] not in ("--help", "--version")
        ):
            place += 1 if "=" in args[place] or args[place] in flags else 2
        if place < len(args) and args[place] in self.commands:
            args = [args[place], *args[:place], *args[place + 1 :]]
        elif place or not (args or ctx.resilient_parsing):  # the latter is a shell asking for completions
            args = ["play", *args]
        return super().parse_args(ctx, args)

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        offers = [
            *super().shell_complete(ctx, incomplete),
            *self.commands["play"].shell_complete(ctx, incomplete),
        ]
        return list({offer.value: offer for offer in offers}.values())

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


@click.group(
    cls=PlayByDefault,
    commands=[*playing.COMMANDS, *agents.COMMANDS, *learning.COMMANDS],
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog=examples("", "daily", "watch --learn q", "advise 3 9 30", "solve --road 7"),
)
@click.version_option(package_name="rpg-tui")
def cli() -> None:
    """Win gold in five rounds without dying, beside an AI advisor. With no command, it plays."""


def main() -> None:
    gc.set_threshold(50_000)  # imports make many objects and no garbage; looking for it slows the start
    prepare_streams()
    # Leaving by an exception removes half-written files and stops a sweep's workers.
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), _exit_on_signal)
    try:
        status = cli.main(prog_name="rpg-tui", standalone_mode=False, windows_expand_args=False)
        sys.stdout.flush()
        sys.exit(status)
    except click.ClickException as error:
        _refuse(error.format_message())
    except InputError as error:
        _refuse(str(error))
    except OSError as error:  # files name their own failures, so this is standard output
        drop_output()
        if error.errno in (errno.EPIPE, errno.EINVAL):  # a closed pipe; Windows calls it the latter
            sys.exit(1)
        _refuse(f"Cannot write the output: {error.strerror}.")
    except click.Abort:
        sys.exit(128 + signal.SIGINT)


def _refuse(message: str) -> NoReturn:
    click.echo(f"Error: {message}", err=True)
    sys.exit(2)


def _exit_on_signal(number: int, _frame: Any) -> None:
    sys.exit(128 + number)
