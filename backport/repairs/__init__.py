"""Finds the later changes that fix an earlier one."""
