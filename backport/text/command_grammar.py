"""Finds `/backport` in a comment."""

import re

_COMMAND = re.compile(r"^ {0,3}/backport(?![^\s:]):?((?:[^\n]*,[ \t]*\n)*[^\n]*)", re.I | re.M)
_QUOTED = re.compile(
    r"^ {0,3}(`{3,}|~{3,}).*?(?:^ {0,3}\1[`~]*[ \t]*$|\Z)"  # a code block
    r"|^ {0,3}>[^\n]*(?:\n[ \t]*\S[^\n]*)*"  # a quote runs on until a blank line
    r"|<!--.*?(?:-->|\Z)|<(pre|code|blockquote)\b.*?(?:</\2>|\Z)",
    re.DOTALL | re.MULTILINE | re.IGNORECASE,
)


def parse_command(comment: str) -> tuple[str, ...] | None:
    """The branches named, which may be none; or None if the comment holds no command."""
    if comment.startswith("<!-- backport:"):  # our own, under a personal token
        return None
    commands = _COMMAND.findall(_QUOTED.sub("…", comment.replace("\r\n", "\n")))
    if not commands:
        return None
    words = (
        word.lstrip("`'\"").rstrip("`'\".") for word in re.split(r"[\s,]+", " ".join(commands))
    )
    return tuple(dict.fromkeys(w for w in words if w.lower() not in ("", "to", "and", "please")))
