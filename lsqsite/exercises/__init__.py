"""Exercises whose answers, solutions and telling wrong answers are all computed from their data."""
