"""The one way to tell a conflict marker from any other line."""

import re
from collections.abc import Iterable

# A project's attributes can make them longer than git's 7. The divider is left out, as a row of
# equals signs also underlines a heading.
MARKER = re.compile(rb"(?m)^(?:<{7,}|>{7,}|\|{7,})(?: [^\r\n]*)?(?=\r?$)")


def marker_lines(contents: Iterable[bytes | None]) -> set[bytes]:
    return {line for text in contents if text for line in MARKER.findall(text)}


def has_new_markers(text: bytes, *originals: bytes | None) -> bool:
    return not marker_lines([text]) <= marker_lines(originals)
