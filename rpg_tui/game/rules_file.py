"""Rules as TOML: in rules files, agent files and the history."""

import json
import tomllib
from collections.abc import Mapping
from decimal import Decimal
from pathlib import Path
from typing import Any

from rpg_tui.game.disk import naming_file, read_text
from rpg_tui.game.errors import InputError
from rpg_tui.game.rules import CLASSIC, Rules
from rpg_tui.game.terms import KEY_OF_TERM

MAX_BYTES = 1_000_000
MAX_LINE = 2_000
MAX_DOTS_SQUARED = 1_000_000  # tomllib's memory grows with the square of a dotted key's length
SECTIONS = ("adventure", "investment", "save")
ROUND_KEYS = {key: term for term, key in KEY_OF_TERM.items()}
TOP_KEYS = {key: key for key in ("health", "rounds", "gold", "target")} | {
    key: term for key, term in ROUND_KEYS.items() if key != "place"
}


def read_rules(path: str | Path) -> Rules:
    text = read_text(path, MAX_BYTES)
    with naming_file(path):
        rules = parse_rules(text)
        for round_ in dict(rules.road):
            if "\N{REPLACEMENT CHARACTER}" in rules.terms(round_).place:
                raise InputError(
                    f"round.{round_}.place is not UTF-8 text; it may be Windows-1252. Save the file as UTF-8."
                )
    return rules


def parse_rules(text: str) -> Rules:
    document = _document(text)
    rounds = _section(document.pop("round", {}), "round", "[round.2]")
    road = {}
    for name, table in rounds.items():
        section = _section(table, f"round.{name}", "[round.2]")
        road[_round_number(name)] = _fields(section, ROUND_KEYS, f"round.{name}.")
    return Rules(**_fields(document, TOP_KEYS), road=road)


def format_rules(rules: Rules) -> str:
    """Every key is written, so stored rules never depend on a default."""
    values = {key: getattr(rules, field) for key, field in TOP_KEYS.items()}
    lines = [f"{key} = {value}" for key, value in values.items() if value is not None]
    for round_ in dict(rules.road):
        lines += ["", f"[round.{round_}]"]
        for term, value in sorted(rules.changes(round_), key=lambda change: change[0] != "place"):
            written = json.dumps(value, ensure_ascii=False) if term == "place" else value
            lines.append(f"{KEY_OF_TERM[term]} = {written}")
    return "\n".join(lines) + "\n"


def describe_rules(rules: Rules, against: Rules = CLASSIC) -> str:
    """How `rules` differ from other rules."""
    changes = [
        f"{key} {'none' if getattr(rules, field) is None else getattr(rules, field)}"
        for key, field in TOP_KEYS.items()
        if getattr(rules, field) != getattr(against, field)
    ]
    if rules.road != against.road:
        stops = [rules.terms(round_).place or f"round {round_}" for round_ in dict(rules.road)]
        more = "…" if len(stops) > 5 else ""
        changes.append(f"a road by {', '.join(stops[:5])}{more}" if stops else "no road")
    return ", ".join(changes) or "classic rules"


def _document(text: str) -> dict[str, Any]:
    if not text.strip():
        raise InputError("it is empty. For the classic rules, give no file.")
    lines = [line for line in text.split("\n") if not line.lstrip().startswith("#")]
    if any(len(line) > MAX_LINE for line in lines):
        raise InputError(f"a line is past the limit of {MAX_LINE:,} characters.")
    if sum(line.count(".") ** 2 for line in lines) > MAX_DOTS_SQUARED:
        raise InputError("its keys have too many dotted parts; the longest real one is round.2.save.cost.")
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError) as error:
        raise InputError(f"not valid TOML: {error}.") from None


def _fields(table: Mapping[str, Any], allowed: Mapping[str, str], prefix: str = "") -> dict[str, Any]:
    values: dict[str, Any] = {}
    for name, value in table.items():
        if name in SECTIONS:
            inner = _section(value, prefix + name, f"[{prefix}{name}]")
            values |= {f"{name}.{key}": each for key, each in inner.items()}
        else:
            values[name] = value
    for key in values:
        if key not in allowed:
            whose = "of a round " if prefix else ""
            raise InputError(f"unknown key {prefix + key!r}. The keys {whose}are {', '.join(allowed)}.")
    return {allowed[key]: value for key, value in values.items()}


def _section(value: object, name: str, example: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InputError(f"{name} must be a section, written like {example}.")
    return value


def _round_number(name: str) -> int:
    if not name.isdecimal() or name != str(int(name)):
        raise InputError(f"round.{name} does not exist: a round goes by its number, as in [round.2].")
    return int(name)
