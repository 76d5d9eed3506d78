"""A conflicted file in, a resolution or a reason out."""
