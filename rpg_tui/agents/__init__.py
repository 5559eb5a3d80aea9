"""The solver, the agents and how they learn."""
