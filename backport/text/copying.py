"""Makes a person's Markdown safe to repeat: it pings nobody, closes nothing and forges nothing."""

import re

_MENTION = re.compile(
    r"(?P<link>(?<![^\s(])https?://[a-z0-9-]+\.[a-z0-9./-]+/@)"
    r"|(?<![a-z0-9])(?:@|&#0*64;|&#x0*40;|&commat;)(?=[\w&])",
    re.IGNORECASE,
)
_CLOSING = re.compile(
    r"(?<![a-z])((?:close[sd]?|fix(?:e[sd])?|resolve[sd]?)[*_]*:?[*_]*)(\s*)"
    r"(?=[\[<]?(?:(?:[\w.-]+/[\w.-]+)?\\?#\d|GH-\d|https?://\S+/(?:issues|pull)/\d))",
    re.IGNORECASE,
)
_FENCE = re.compile(r"(?ms)^(`{3,}(?=[^`\n]*$)|~{3,}).*?(?:(\n {0,3}\1[`~]*[ \t]*$)|\Z)")
_NESTED = re.compile(r"(?m)^[ \t>*+\d.)-]+(?:```|~~~)|^[ \t]*<(?!!--)")
_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
_REFERENCE = re.compile(r"(?<![\w/&#])((?:[\w.-]+/[\w.-]+)?#[1-9]\d*)\b")


def copy_markdown(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("<!-- backport:", "<!-- copy:")
    # Code keeps its `@`, but only where nothing around it could make it something else.
    sure = not _NESTED.search(_FENCE.sub("", text))
    pieces, end = [], 0
    for block in _FENCE.finditer(text):
        whole = block[0] if block[2] else f"{block[0]}\n{block[1]}"
        pieces += [_prose(text[end : block.start()]), whole if sure else _silenced(whole)]
        end = block.end()
    return "".join([*pieces, _prose(text[end:])])


def copy_line(text: str) -> str:
    """A title or a name: plain text, for use inside Markdown."""
    return _silenced(re.sub(r"[\\`<\[\]]|~(?=~~)", r"\\\g<0>", " ".join(text.split())))


def _prose(text: str) -> str:
    end = text.rfind("-->") + 3  # searching past the last one would take quadratic time
    return _silenced(_COMMENT.sub("", text[:end]) + text[end:]).replace("<!--", "&lt;!--")


def _silenced(text: str) -> str:
    text = _CLOSING.sub(lambda match: f"{match[1]} issue{match[2] or ' '}", text)
    return _MENTION.sub(lambda match: match["link"] or f"{match[0]}\u200b", text)


def qualified(text: str, repo: str) -> str:
    """`#12` as `owner/name#12`, for text that moves to another repository."""
    return _REFERENCE.sub(lambda m: repo + m[1] if m[1].startswith("#") else m[1], text)


def issue_references(text: str, server: str) -> list[str]:
    host = re.escape(server.partition("://")[2])
    links = re.findall(rf"{host}/([\w.-]+/[\w.-]+)/issues/([1-9]\d*)", text)
    return list(dict.fromkeys([*(f"{repo}#{n}" for repo, n in links), *_REFERENCE.findall(text)]))
