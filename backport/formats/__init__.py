"""Reads and quotes what people write: commands, claims, references and patterns."""
