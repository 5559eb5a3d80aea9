"""Grades, reasons, the review, practice and stats."""
