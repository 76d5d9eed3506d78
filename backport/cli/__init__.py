"""The `backport` command."""

from backport.cli.entry import main

__all__ = ["main"]
