"""The app's class, for annotations."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rpg_tui.ui.app import RpgApp as Shell
else:
    Shell = object

__all__ = ["Shell"]
