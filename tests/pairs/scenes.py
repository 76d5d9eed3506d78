"""What the tests of whole runs share."""

from tests.audit.test_in_the_action import audit
from tests.world import numbered

AUTO = {"auto_merge_enabled": True}
LABELS = {"pending_label": "pending", "done_label": "done"}
CHARGE = {"notes.txt": numbered(30, l5="line 5\ncharge()")}


def outstanding(world, branch="1.x", **inputs):
    return audit(world, audit_branches=branch, **inputs).outputs["outstanding"]


def undoing(commit):
    return f"Undo\n\nThis reverts commit {commit}."


def rewrite(world, pull, start, files=None):
    """A person's force-push."""
    world.git.branch(pull.head, start)
    if files:
        world.git.commit(pull.head, files, "My own work")
    pull.sync()
