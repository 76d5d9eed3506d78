"""What `pick`, `continue` and `abort` do in a person's clone."""
