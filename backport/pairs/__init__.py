"""What is asked of a source on a target, and how it stands. Every entry gets its answer here."""
