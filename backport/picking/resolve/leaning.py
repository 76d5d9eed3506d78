"""Whether a change leans on something that the target does not have."""

import re
from collections.abc import Sequence

from backport.model.conflicts import Versions
from backport.picking.resolve.edits import split
from backport.picking.resolve.languages import is_prose

_WORD = re.compile(rb"\b[A-Za-z_]\w*")
_KEYWORDS = {b"import", b"from", b"def", b"return", b"if"}


def leans(files: Sequence[Versions]) -> bool:
    for file in files:
        if is_prose(file.path) or not (file.base and file.ours and file.theirs):
            continue
        added = b"".join(set(split(file.theirs)) - set(split(file.base)))
        if (_words(added) & _words(file.base)) - _words(file.ours) - _KEYWORDS:
            return True
    return False


def _words(text: bytes) -> set[bytes]:
    return set(_WORD.findall(text))
