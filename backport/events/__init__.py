"""An event only says which pairs to visit."""
