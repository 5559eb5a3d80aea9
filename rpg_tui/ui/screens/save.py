"""Asks for a file name and saves an agent under it."""

import os

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Input

from rpg_tui import api
from rpg_tui.exact.agent import Agent
from rpg_tui.game.errors import InputError
from rpg_tui.ui.widgets.view import MUTED, Lines


class SaveDialog(ModalScreen[None]):
    BINDINGS = [("escape", "dismiss")]

    def __init__(self, agent: Agent) -> None:
        super().__init__()
        self._agent, self._message = agent, Lines()
        self._may_replace: str | None = None

    def compose(self) -> ComposeResult:
        with Vertical() as box:
            box.border_title = "Save the agent"
            yield from (Input("agent.npz"), self._message)
        self._message.show([("enter saves, esc cancels", MUTED)])

    def on_input_submitted(self, event: Input.Submitted) -> None:
        name = event.value.strip()
        if not name or not self.is_active:
            return
        path = os.path.expanduser(name)
        if os.path.isfile(path) and name != self._may_replace:
            self._may_replace = name
            self._message.show([(f"{name} exists. Press enter again to replace it.", "$warning")])
            return
        try:
            api.save(self._agent, path)
        except InputError as error:
            self._message.show([(str(error), "$error")])
        else:
            self.app.notify(f"Saved {name}", markup=False, timeout=2.5)
            self.dismiss()
