"""A dark and a light theme, with colours that stay apart when a terminal has only sixteen."""

from dataclasses import replace

from textual.theme import Theme

DARK = Theme(
    name="rpg-dark",
    dark=True,
    background="#14161d",
    surface="#14161d",
    panel="#232734",
    foreground="#e8e6df",
    primary="#5cc8f0",
    secondary="#e07df0",
    accent="#ff9248",
    success="#6fdc6a",
    warning="#ffd24d",
    error="#ff5f66",
    variables={
        "foreground-muted": "#9ba1b0",
        "border-blurred": "#565d72",
    },
)
LIGHT = Theme(
    name="rpg-light",
    dark=False,
    background="#fbf9f3",
    surface="#fbf9f3",
    panel="#ece8dc",
    foreground="#22242b",
    primary="#0a50b8",
    secondary="#9a1fa8",
    accent="#b04400",
    success="#11761c",
    warning="#8f6400",
    error="#c41426",
    variables={
        "foreground-muted": "#5d6270",
        "border-blurred": "#a6a599",
    },
)
# Among sixteen colours the nearest to gold and orange is a yellow, and the nearest to the frames a white.
LIGHT_IN_16_COLOURS = replace(
    LIGHT, accent="#aa0000", warning="#22242b", variables={**LIGHT.variables, "border-blurred": "#5d6270"}
)
