"""Tables, JSON and progress bars. Users' text is never read as markup."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from rich.progress import Progress


def print_json(fields: Mapping[str, Any]) -> None:
    sys.stdout.write(json.dumps(fields) + "\n")


def print_figures(title: str, figures: Iterable[tuple[str, str]]) -> None:
    click.secho(title, bold=True)
    click.echo("\n".join(_aligned(list(figures), "<>")))


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Columns whose heading starts with > are aligned right. No cell is ever cut short."""
    titles = [title.removeprefix(">") for title in header]
    sides = [">" if title.startswith(">") else "<" for title in header]
    heading, *body = _aligned([titles, *rows], sides)
    click.echo("\n".join([click.style(heading, dim=True), *body]))


def _aligned(rows: Sequence[Sequence[str]], sides: Iterable[str]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    layout = "".join(f"  {{:{side}{width}}}" for side, width in zip(sides, widths, strict=True))
    return [layout.format(*row).rstrip() for row in rows]


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """On standard error, only on a terminal, and only once there is progress to report."""
    with ExitStack() as stack:

        @cache
        def started() -> "Progress":
            from rich.console import Console
            from rich.progress import Progress

            bar = Progress(console=Console(stderr=True), transient=True, redirect_stdout=False)
            bar.add_task(label)
            return stack.enter_context(bar)

        def report(done: int, total: int) -> None:
            if sys.stderr.isatty():
                started().update(started().task_ids[0], completed=done, total=total)

        yield report
