"""The `backport` command."""

from backport.cli.main import main

__all__ = ["main"]
