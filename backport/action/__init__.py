"""The runner's entry: reads the event, routes it, and writes the outputs."""
