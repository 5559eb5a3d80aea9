"""Regenerates docs/images from the real app.

python scripts/screenshots.py                    the pictures that the docs use
python scripts/screenshots.py FOLDER [SCENE...]  those of tests/scenes.py, in two sizes and both themes
"""

import asyncio
import os
import re
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
os.environ["TEXTUAL_ANIMATIONS"] = "none"
os.environ["TEXTUAL_COLOR_SYSTEM"] = "truecolor"
sys.path.insert(0, str(ROOT / "tests"))

from scenes import SCENES, staged  # noqa: E402

SIZES = ((60, 20), (80, 24), (160, 45))
IN_DOCS = ("game", "quest", "quest-won", "analysis", "stats", "experiment", "episode", "solver")


async def picture(name, size=(80, 24), theme="rpg-dark"):
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(RPG_TUI_HOME=home, TEXTUAL_THEME=theme)
        async with staged(name, size) as player:
            # Without the web fonts, a picture loads nothing from elsewhere.
            svg = re.sub(r"@font-face \{.*?\}", "", player.app.export_screenshot(), flags=re.S)
            return svg.replace("<svg ", '<svg xml:space="preserve" ', 1)


async def main(folder=None, *names):
    wanted = {ROOT / "docs/images" / f"{name}.svg": (name,) for name in IN_DOCS}
    if folder is not None:
        wanted = {
            Path(folder) / f"{name}-{size[0]}-{theme}.svg": (name, size, f"rpg-{theme}")
            for name in names or SCENES
            for size in SIZES
            if str(size[0]) in os.environ.get("SIZES", "80 160").split()
            for theme in os.environ.get("THEMES", "dark light").split()
        }
    for path, scene in wanted.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(await picture(*scene), encoding="utf-8")


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
