"""Release day's questions, about many changes at once."""
