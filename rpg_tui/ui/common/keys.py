"""A key is declared once, with `key`. The footer, the hints, the menu and the help all come from that."""

import unicodedata
from dataclasses import replace

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.keys import format_key
from textual.style import Style

# What a key types in other layouts and input methods, and the letter that is printed on it.
IN_THE_SAME_PLACE = dict(
    zip(
        "йцукенгшщзфывапролдячсмитьіあいうえおんアイウエオン",
        "qwertyuiopasdfghjklzxcvbnmsaiueonaiueon",
        strict=True,
    )
)
NAMES = {" ": "space", "?": "question_mark", "+": "plus", "-": "minus", "=": "equals_sign", "ー": "minus"}
ALIASES = {"add": "plus", "subtract": "minus", "equal": "equals_sign", "shift+slash": "question_mark"}


def key(keys: str, action: str, label: str, about: str = "", shown: str | None = None) -> Binding:
    """`label` is for the footer. `about` is for the help, which leaves out keys that have none.

    With priority the app itself handles each key, one after another, so keys typed fast count in order.
    """
    return Binding(keys, action, label, show=False, key_display=shown, priority=True, tooltip=about)


def key_name(binding: Binding) -> str:
    return binding.key_display or format_key(binding.key.split(",")[0])


def hint(binding: Binding, label: str | None = None) -> Content:
    """A key and what it does. Clicking it presses the key."""
    text = Content.assemble(
        (key_name(binding), "bold $primary"), " ", (label or binding.description, "$foreground")
    )
    return text.stylize(Style.from_meta({"key": binding.key.split(",")[0]}))


def labelled(binding: Binding, label: str) -> Binding:
    """A key as the footer names it at some moment."""
    return replace(binding, description=label)


def plain_keys(event: events.Key, is_typing: bool) -> list[events.Key]:
    """The keys as the bindings know them, whatever the layout, Caps Lock or keypad. Text is left as typed."""
    *modifiers, name = event.key.split("+")
    if "ctrl" in modifiers:
        return [events.Key("+".join([*modifiers, IN_THE_SAME_PLACE.get(name.lower(), name)]), None)]
    if "alt" in modifiers and event.character:  # most terminals send Alt+S just as they do Esc and then S
        return [
            events.Key("escape", None),
            *plain_keys(events.Key(event.character, event.character), is_typing=False),
        ]
    if is_typing:
        return [event]
    if event.key in ALIASES:
        return [events.Key(ALIASES[event.key], None)]
    typed = name if modifiers in ([], ["shift"]) else ""
    if event.character and event.is_printable:
        typed = event.character
    typed = unicodedata.normalize("NFKC", typed).lower()
    if len(typed) != 1:
        return [event]
    typed = IN_THE_SAME_PLACE.get(typed, typed)
    return [events.Key(NAMES.get(typed, typed), typed)]


HELP = key("question_mark", "help", "Help", "The rules, and the keys of this screen")
BACK = key("escape", "app.back", "Back", "Go back")
THEME = key("ctrl+t", "switch_theme", "Theme", "Dark or light; it is remembered")
QUIT = key("q", "quit", "Quit", "Leave the game; so does ctrl+c")
APP_KEYS = [
    THEME,
    key("ctrl+p", "command_palette", "Search", "Find a key of this screen by its name"),
    key("ctrl+z", "suspend_process", "Suspend"),
    QUIT,
    key("ctrl+c", "quit", "Quit"),
]


def list_keys(label: str, about: str) -> list[Binding]:
    """For a screen with a list."""
    steps = {"up": -1, "pageup": -10, "pagedown": 10, "home": -(10**9), "end": 10**9}
    others = [key(name, f"move({by})", label) for name, by in steps.items()]
    return [key("down", "move(1)", label, about, shown="↑↓"), *others]
