"""Runs that can be watched, experiments, sweeps and the policy map."""
