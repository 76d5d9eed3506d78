"""Keeps one target's or one chore's failure from stopping the others."""

import logging
import traceback
from collections.abc import Callable
from typing import TypeVar

from backport.model.errors import BackportError
from backport.text.quoting import code

log = logging.getLogger(__name__)
T = TypeVar("T")


def attempt(work: Callable[[], T]) -> T | BackportError:
    try:
        return work()
    except BackportError as error:
        return error
    except Exception as error:
        # Its message may quote a private target's files, so it goes where that is withheld.
        frames = "".join(traceback.format_tb(error.__traceback__))
        log.info("Unexpected %s:\n%s", type(error).__name__, frames)
        return BackportError(
            "An unexpected error occurred.",
            "Rerun the job. If it persists, report it with the log.",
            detail=f"{code(f'{type(error).__name__}: {error}')}.",
        )
