"""Standard error: what the command is doing, its warnings and its errors."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from backport.cli.answers import reworded
from backport.formats.quoting import visible

if TYPE_CHECKING:
    from rich.status import Status

_PREFIXES = {logging.WARNING: "backport: warning: ", logging.ERROR: "backport: "}
_STYLES = {logging.WARNING: "yellow", logging.ERROR: "red"}


class _NoRepeats(logging.Filter):
    _last = ""

    def filter(self, record: logging.LogRecord) -> bool:
        last, self._last = self._last, record.getMessage()
        return self._last != last or record.levelno == logging.ERROR


class _Lines(logging.Handler):
    """For a pipe or a file. It needs no rich, which is slow to load."""

    def emit(self, record: logging.LogRecord) -> None:
        message = reworded(record.getMessage())
        # An error keeps its backticks, which show where a quoted name or command ends.
        if record.levelno == logging.DEBUG:
            message = message.replace("`", "")
        lines = map(visible, message.split("\n"))
        print(_PREFIXES.get(record.levelno, "") + "\n".join(lines), file=sys.stderr)


class _Spinner(logging.Handler):
    """For a terminal: each step replaces the one before it, and only news stays."""

    def __init__(self) -> None:
        from backport.cli.screen import console_for

        super().__init__()
        self._console = console_for(sys.stderr)
        self._status: Status | None = None

    def emit(self, record: logging.LogRecord) -> None:
        from rich.text import Text

        from backport.cli.screen import prose

        message = record.getMessage()
        if record.levelno > logging.DEBUG or getattr(record, "may_prompt", False):
            # A spinner would draw over git's question for a passphrase.
            self.close()
            prefix = Text(_PREFIXES.get(record.levelno, ""), _STYLES.get(record.levelno, ""))
            style = "" if record.levelno > logging.INFO else "dim"
            self._console.print(Text.assemble(prefix, prose(message, style)), soft_wrap=True)
        elif not self._console.is_terminal:
            self._console.print(prose(message), soft_wrap=True)
        elif self._status:
            self._status.update(prose(message))
        else:
            self._status = self._console.status(prose(message))
            self._status.start()

    def close(self) -> None:
        if self._status:
            self._status.stop()
            self._status = None


@contextmanager
def showing_progress(for_a_program: bool) -> Iterator[None]:
    """Meanwhile, `log.debug` is a step, `log.warning` a warning and `log.error` an error."""
    log = logging.getLogger("backport")
    handler = _Spinner() if sys.stderr.isatty() else _Lines()
    log.setLevel(logging.INFO if for_a_program and not sys.stderr.isatty() else logging.DEBUG)
    handler.addFilter(_NoRepeats())
    log.addHandler(handler)
    try:
        yield
    finally:
        log.removeHandler(handler)
        handler.close()
