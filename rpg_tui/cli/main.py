"""The entry point: it gathers the commands and turns bad input into a short message."""

import errno
import gc
import os
import signal
import sys

import click
from click.shell_completion import CompletionItem

from rpg_tui.cli.commands import agents, learning, playing
from rpg_tui.cli.options import examples
from rpg_tui.cli.streams import drop_output, prepare_streams
from rpg_tui.game.errors import InputError

OWN_OPTIONS = ("--help", "--version")


class PlayByDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Without a command it is `play`. Any option may also come before the command."""
        options = [param for command in self.commands.values() for param in command.params]
        flags = {name for option in options if getattr(option, "is_flag", False) for name in option.opts}
        index = 0  # of the first word that belongs to no option
        while index < len(args) and args[index].startswith("--") and args[index] not in OWN_OPTIONS:
            stands_alone = "=" in args[index] or args[index] in flags
            index += 1 if stands_alone else 2
        if index < len(args) and args[index] in self.commands:
            args.insert(0, args.pop(index))
        elif index or not (args or ctx.resilient_parsing):  # the latter is a shell asking for completions
            args.insert(0, "play")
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
    """Win gold in five rounds without dying, beside an AI. With no command, it plays."""


def main() -> None:
    gc.set_threshold(50_000)  # imports make many objects and no garbage; looking for it slows the start
    # Before numpy is imported. Our matrices are small, and threads that wait for a busy core spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    prepare_streams()
    # Leaving by an exception removes half-written files and stops a sweep's workers.
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), _exit_on_signal)
    sys.exit(run(sys.argv[1:]))


def run(args: list[str]) -> int:
    """Runs a command, and gives its exit status."""
    try:
        status = cli.main(args, prog_name="rpg-tui", standalone_mode=False)
        sys.stdout.flush()
        return status or 0
    except click.ClickException as error:
        return _refuse(error.format_message())
    except InputError as error:
        return _refuse(str(error))
    except OSError as error:  # files and processes name their own failures, so this is standard output
        drop_output()
        if error.errno in (errno.EPIPE, errno.EINVAL):  # a closed pipe; Windows calls it the latter
            return 1
        return _refuse(f"Cannot write the output: {error.strerror}.")
    except click.Abort:
        return 128 + signal.SIGINT


def _refuse(message: str) -> int:
    click.echo(f"Error: {message}", err=True)
    return 2


def _exit_on_signal(number: int, _frame: object) -> None:
    sys.exit(128 + number)
