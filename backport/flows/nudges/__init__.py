"""Opt-in chores, one a file."""
