"""Finds the names that a backport uses and its target lacks. Nothing is built or run."""
