"""Every scene, as text. After a change on purpose: UPDATE_SNAPSHOTS=1 pytest tests/ui/test_snapshots.py"""

import os
from pathlib import Path

import pytest
from scenes import SCENES, staged

LARGE = ("game", "quest", "quest-won", "analysis", "stats", "episode")


@pytest.mark.parametrize(
    ("name", "size"), [(name, (80, 24)) for name in SCENES] + [(name, (160, 45)) for name in LARGE], ids=str
)
async def test_the_screen_is_as_it_was(name, size):
    path = Path(__file__).parent / "snapshots" / f"{name}-{size[0]}.txt"
    async with staged(name, size) as player:
        shown = "".join(f"{row.rstrip()}\n" for row in player.screen.splitlines())
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.write_text(shown, encoding="utf-8")
    assert shown == path.read_text(encoding="utf-8")
