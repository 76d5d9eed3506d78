"""Reads the ways in which people name a pull request or a commit: `#41`, an id, or an address.

Idle events import this, so it imports none of our records.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

COMMIT_ID = r"[0-9a-f]{7,64}\b"
_REPO = r"[\w.-]{1,100}/[\w.-]{1,100}"
_NUMBER = r"\d{1,10}\b"
_REFERENCE = re.compile(
    rf"""(?: (?:https?://)? (?:www\.)? (?P<site>[\w.:-]{{1,200}}) / )? (?P<linked>{_REPO}) /
         (?: (?:pulls?/{_NUMBER}/commits|commit) / (?P<shown>{COMMIT_ID})
           | pulls?/ (?P<page>{_NUMBER}) )
         (?: [/?\#] [^\s,)>\]]{{0,500}} )?
       | (?: (?P<repo>{_REPO})? \# | GH- | PR[ -]?\#? ) (?P<number>{_NUMBER})
       | (?: (?P<holder>{_REPO}) @ )? (?P<commit>{COMMIT_ID})""",
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)
# Between the items of a list. An item may be a link, or an id with its subject as git cites it.
_AND = re.compile(
    r"""(?: \]\([^\s)]{1,500}\) | \ \("[^\n]{1,200}?"\) )? [`\s,&+]{1,6} (?:and\s{1,4})? [`\[]?""",
    re.VERBOSE,
)


class Reference(NamedTuple):
    """To a pull request, or else to a commit. What the words leave out is empty."""

    pull: int | None
    commit: str  # in lower case, and perhaps abbreviated
    repo: str
    site: str  # an address's host and port, in lower case

    def is_on(self, web: str) -> bool:
        """Whether it may be on the server with this address."""
        return self.site in ("", web.partition("://")[2].lower().removeprefix("www."))


def read_reference(word: str) -> Reference | None:
    """None unless the whole of the word is one."""
    found = _REFERENCE.fullmatch(word)
    return _reference(found) if found else None


def references_at(text: str, position: int) -> Iterator[tuple[Reference, int]]:
    """Each item of the list that starts here, and where that item ends."""
    while found := _REFERENCE.match(text, position):
        yield _reference(found), found.end()
        if not (separator := _AND.match(text, found.end())):
            break
        position = separator.end()


def _reference(found: re.Match[str]) -> Reference:
    number = found["page"] or found["number"]
    return Reference(
        int(number) if number else None,
        (found["shown"] or found["commit"] or "").lower(),
        found["linked"] or found["repo"] or found["holder"] or "",
        (found["site"] or "").lower(),
    )
