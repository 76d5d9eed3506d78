"""Git as the person runs it, in their own clone."""
