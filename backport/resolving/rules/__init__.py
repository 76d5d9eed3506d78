"""Named rules that settle a conflict with the source's own edit, or say why they cannot."""
