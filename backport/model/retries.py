"""The pauses of every loop that tries something again."""

import time
from collections.abc import Iterator


def tries(*pauses: float) -> Iterator[bool]:
    """One try at once, and one after each pause in seconds. Yields whether it is the last."""
    for pause in pauses:
        yield False
        time.sleep(pause)
    yield True
