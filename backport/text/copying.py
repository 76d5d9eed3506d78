"""Makes a person's Markdown safe to repeat: it pings nobody, closes nothing and forges nothing."""

import re

from backport.text.markdown_structure import Fence, TangledMarkdownError, fences, split_lines

_MENTION = re.compile(
    r"(?P<link>(?<![^\s(])https?://[a-z0-9-]+\.[a-z0-9./-]{1,400}/@)"
    r"|(?<![a-z0-9])(?:@|&#0*64;|&#x0*40;|&commat;)(?=[\w&])",
    re.IGNORECASE,
)
_CLOSING = re.compile(
    r"(?<![a-z])((?:close[sd]?|fix(?:e[sd])?|resolve[sd]?)[*_]*+:?[*_]*+)(\s*+)"
    r"(?=[\[<]?(?:(?:[\w.-]{1,100}/[\w.-]{1,100})?\\?#\d|GH-\d|https?://\S{1,400}/(?:issues|pull)/\d))",
    re.IGNORECASE,
)
_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
# Names have a bounded length, so that a long run of dashes is not read again from each dash.
_REFERENCE = re.compile(r"(?<![\w/&#])((?:\w[\w.-]{0,99}+/[\w.-]{1,100}+)?#[1-9]\d*+)\b")


def copy_markdown(text: str) -> str:
    lines = split_lines(text.replace("<!-- backport:", "<!-- copy:"))
    copy = _prose("\n".join(lines))
    if not re.search("```|~~~", text + copy):
        return copy
    try:
        return _keeping_code(lines)
    except TangledMarkdownError:
        return _without_fences(copy)


def _keeping_code(lines: list[str]) -> str:
    """Code keeps its `@` and its comments."""
    copied: list[str] = []
    kept, end = [], 0
    for fence in fences(lines):
        if end < fence.start:
            copied += _prose("\n".join(lines[end : fence.start])).split("\n")
        block = [*lines[fence.start : fence.end], *filter(None, [fence.missing_end])]
        kept.append(Fence(len(copied), len(copied) + len(block), missing_end=""))
        copied += block
        end = fence.end
    if end < len(lines):
        copied += _prose("\n".join(lines[end:])).split("\n")
    # Dropping a comment can change what the lines after it mean, so the copy is parsed too.
    if fences(copied) == kept:
        return "\n".join(copied)
    return _without_fences(_prose("\n".join(copied)))


def _without_fences(text: str) -> str:
    """A fence left open would swallow whatever we write after the copy."""
    return re.sub("`{3,}|~{3,}", lambda run: "".join(f"\\{char}" for char in run[0]), text)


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
