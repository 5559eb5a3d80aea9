"""Everything around a game that needs no screen: advice, grading, history and live training."""
