"""Asks the user's own language model to resolve what nothing else can."""
