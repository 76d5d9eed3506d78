"""Inputs, as people type them, to one typed configuration."""
