"""The text of a commit object."""

import os
import re
import time

from backport.model.commits import Commit, Identity

_SIGNATURE = re.compile(r"(.*?) ?<(.*)> ?(.*)")
# Git trims punctuation from the ends of a name or an address, and drops some from inside it.
_UNTRIMMED = re.compile(r"""(?![\0- .,:;"'\\])[^<>\n]+(?<![\0- .,:;"'\\])""")
_USUAL_DATE = re.compile(r"[1-9]\d{0,9} (?!-0000)[+-][01]\d[0-5]\d")
# Git refuses NUL, and respells bytes that are not UTF-8 and Unicode's noncharacters.
_NONCHARACTERS = "".join(chr(plane << 16 | end) for plane in range(17) for end in (0xFFFE, 0xFFFF))
_RESPELLED = re.compile(f"[\0\ud800-\udfff\ufdd0-\ufdef{_NONCHARACTERS}]")


def parse_commit(oid: str, raw: bytes) -> Commit:
    head, _, message = os.fsdecode(raw).partition("\n\n")
    headers = [line.partition(" ")[::2] for line in head.split("\n")]
    fields = dict(headers)
    author, date = _signature(fields["author"])
    parents = tuple(value for key, value in headers if key == "parent")
    committer, committed = _signature(fields["committer"])
    seconds = int(re.sub(r"\D.*", "", committed) or 0)
    encoding = fields.get("encoding", "UTF-8")
    return Commit(oid, fields["tree"], parents, author, date, committer, seconds, message, encoding)


def _signature(line: str) -> tuple[Identity, str]:
    name, email, date = match.groups() if (match := _SIGNATURE.match(line)) else (line, "", "0")
    return Identity(name, email), date


def plain_commit(
    tree: str, parent: str, like: Commit, message: str, committer: Identity
) -> bytes | None:
    """The bytes that `git commit-tree` would write now, or None where it might tidy something."""
    now = time.strftime(f"{int(time.time())} %z")
    text = (
        f"tree {tree}\nparent {parent}\n"
        f"author {like.author} {like.date}\ncommitter {committer} {now}\n\n{message}"
    )
    words = (like.author.name, like.author.email, committer.name, committer.email)
    is_plain = (
        like.encoding == "UTF-8"
        and all(map(_UNTRIMMED.fullmatch, words))
        and _USUAL_DATE.fullmatch(like.date)
        and not _RESPELLED.search(text)
    )
    return os.fsencode(text) if is_plain else None
