"""Carry merged pull requests to release branches."""

__version__ = "1.0.0"
