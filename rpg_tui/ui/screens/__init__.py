"""Screens turn keys into calls on `coach` and hand the result to widgets."""
