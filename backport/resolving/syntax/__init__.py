"""Reads one version of a file with a real parser, for the checks to compare with the others."""
