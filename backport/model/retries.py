"""How often we try something, and how long we wait for it."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from threading import Thread
from typing import TypeVar

T = TypeVar("T")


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
