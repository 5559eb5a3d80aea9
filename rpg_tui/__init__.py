"""A terminal game with an AI advisor. The Python API is `rpg_tui.api`."""
