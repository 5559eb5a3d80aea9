"""The one error that is the user's to fix, and the checks on numbers that raise it."""

from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Real

MAX_NUMBER = 10**12


class InputError(ValueError):
    """Bad rules, settings or files. The message names the cause and is shown as it is."""


def whole_number(name: str, value: object, lowest: int, highest: int = MAX_NUMBER) -> int:
    """The value as a plain int, which numpy's integers are not."""
    if not isinstance(value, Integral) or isinstance(value, bool):
        raise InputError(f"{name} must be a whole number, not {_shown(value)}.")
    if abs(int(value)) > highest:
        raise InputError(f"{name} is past the limit of {highest:,}.")
    if int(value) < lowest:
        raise InputError(f"{name} must be at least {lowest}, not {value}.")
    return int(value)


def decimal_number(name: str, value: object) -> Decimal:
    """The value as it is written: the float 1.15 means the decimal 1.15."""
    if not isinstance(value, Real | Decimal) or isinstance(value, bool | Fraction):
        raise InputError(f"{name} must be a decimal number, not {_shown(value)}.")
    return Decimal(str(value))


def _shown(value: object) -> str:
    return f"the text {value!r}" if isinstance(value, str) else str(value)
