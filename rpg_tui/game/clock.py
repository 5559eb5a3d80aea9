"""The local time. Everything asks here, so that a test can set the day."""

from datetime import date, datetime


def now() -> datetime:
    return datetime.now().astimezone().replace(microsecond=0)


def today() -> date:
    return now().date()
