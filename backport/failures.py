"""Tries again after a passing failure, and keeps a lasting one from stopping the rest."""

import logging
import time
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from threading import Thread
from typing import TypeVar

from backport.formats.quoting import code
from backport.model.errors import BackportError

T = TypeVar("T")
log = logging.getLogger(__name__)


def tries(*pauses: float) -> Iterator[bool]:
    """One try at once, and one after each pause in seconds. Yields whether it is the last."""
    for pause in pauses:
        yield False
        time.sleep(pause)
    yield True


def within_deadline(seconds: float, request: Callable[[], T]) -> T:
    """Raises `TimeoutError` when time is up. The timeouts of `requests` restart with every byte."""
    answer: Future[T] = Future()

    def work() -> None:
        try:
            answer.set_result(request())
        except Exception as error:
            answer.set_exception(error)

    Thread(target=work, daemon=True).start()
    return answer.result(seconds)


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
