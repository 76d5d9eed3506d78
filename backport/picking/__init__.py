"""Commit ids in, commit ids out."""
