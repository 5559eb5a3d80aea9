"""Rules as TOML: in rules files, agent files and the history."""

import tomllib
from decimal import Decimal
from pathlib import Path
from typing import Any

from rpg_tui.game.disk import read_text
from rpg_tui.game.errors import InputError
from rpg_tui.game.rules import CLASSIC, FIELD_OF_KEY, Rules

SECTIONS = ("adventure", "investment", "save")


def read_rules(path: str | Path) -> Rules:
    text = read_text(path)
    try:
        return parse_rules(text)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def parse_rules(text: str) -> Rules:
    try:
        document = tomllib.loads(text, parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError) as error:
        raise InputError(f"not valid TOML: {error}.") from None
    values: dict[str, Any] = {}
    for name, value in document.items():
        if name not in SECTIONS:
            values[name] = value
        elif isinstance(value, dict):
            values |= {f"{name}.{key}": inner for key, inner in value.items()}
        else:
            raise InputError(f"{name} must be a section, written [{name}].")
    for key in values:
        if key not in FIELD_OF_KEY:
            raise InputError(f"unknown key {key!r}. The keys are {', '.join(FIELD_OF_KEY)}.")
    return Rules(**{FIELD_OF_KEY[key]: value for key, value in values.items()})


def format_rules(rules: Rules) -> str:
    """Every key is written, so stored rules never depend on a default."""
    values = {key: getattr(rules, field) for key, field in FIELD_OF_KEY.items()}
    return "".join(f"{key} = {value}\n" for key, value in values.items() if value is not None)


def describe_rules(rules: Rules, against: Rules = CLASSIC) -> str:
    """The keys in which `rules` differ from other rules."""
    changes = [
        f"{key} {'none' if getattr(rules, field) is None else getattr(rules, field)}"
        for key, field in FIELD_OF_KEY.items()
        if getattr(rules, field) != getattr(against, field)
    ]
    return ", ".join(changes) or "classic rules"
