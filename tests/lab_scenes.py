"""The lab's screens on seeded states, in the style of scenes.py."""

from helpers import new_session

# A scene gives a session and the keys to press. "…" waits for training.
LAB_SCENES = {
    "lab": lambda: (new_session(), "l f space … up space …"),
    "experiment": lambda: (new_session(), "l f 2 …"),
    "map": lambda: (new_session(), "l f space … m"),
    # A thousand episodes in, while the values are still on the move.
    "episode": lambda: (new_session(), "l up left left left up up up f space …" + " e" * 8),
    "solver": lambda: (new_session(), "l s space" + " e" * 30),
    "save": lambda: (new_session(), "l w"),
}
