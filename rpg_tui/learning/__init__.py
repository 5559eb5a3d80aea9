"""The learner, one short file per method, and default training. Nothing here sees the solver."""
