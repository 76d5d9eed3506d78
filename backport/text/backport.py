"""A backport's branch name, title and description, with the source's words copied safely."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from backport.formats.markdown import Fence, TangledMarkdownError, fences, split_lines
from backport.formats.patterns import fill, pattern_of
from backport.formats.quoting import clip, code, count, limited, limited_codes
from backport.model.commits import Commit
from backport.model.github import MAX_BODY, PullRequest
from backport.model.hints import CarriedAlong
from backport.model.markers import Stamp, around_stamp, read_stamp, with_stamp, write_stamp
from backport.model.options import Templates
from backport.model.pairs import Target
from backport.model.picks import HiddenCharacter, Marked, Pick, Resolved
from backport.text import conflicts, recipes
from backport.text.blocks import Block, Folded, bullets, markdown
from backport.text.recipes import Places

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
MAX_TITLE = 256
_SHORTENED = "\n\n(Shortened to fit.)"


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


def plain_values(source: PullRequest, target: str, server: str) -> dict[str, str]:
    return {
        "pull_number": str(source.number),
        "pull_title": source.title,
        "pull_author": source.author,
        "pull_description": source.body,
        "issue_refs": " ".join(issue_references(source.body, server)),
        "target_branch": target,
    }


def fill_markdown(template: str, values: dict[str, str], limit: int = MAX_BODY) -> str:
    target = values["target_branch"]
    template = template.replace("`${target_branch}`", "${target_branch_as_code}")
    safe = values | {
        "pull_title": copy_line(values["pull_title"]),
        "pull_description": "",
        "target_branch": copy_line(target),
        "target_branch_as_code": code(target),
    }
    copies = max(template.count("${pull_description}"), 1)
    room = (limit - len(fill(template, safe))) // copies
    description = values["pull_description"]
    # Cut before it is made safe, as a cut could leave a code block open.
    while len(copy := copy_markdown(description)) > max(room - len(_SHORTENED), 0):
        description = description[: int(len(description) * 0.9)]
    if description != values["pull_description"]:
        copy += _SHORTENED
    return clip(fill(template, safe | {"pull_description": copy}), limit, _SHORTENED)


def branch_name(templates: Templates, source: PullRequest, target: str, server: str) -> str:
    return fill(templates.branch, plain_values(source, target, server))


def source_named_by(templates: Templates, branch: str, target: str) -> int | None:
    """The source's number, if this is the name that we would give its backport."""
    groups = {"pull_number": r"(\d{1,9})", "target_branch": re.escape(target)}
    match = re.fullmatch(pattern_of(templates.branch, groups), branch)
    return int(match[1]) if match and match.groups() else None


def without_prefix(source: PullRequest, templates: Templates) -> str:
    """The title of a source that is itself a backport, so that ours gets only one prefix."""
    if source.base == source.repo.default_branch:
        return source.title
    base = re.escape(source.base)
    patterns = [
        rf"\[(?:backport(?: to)?[ :]+)?{base}\]:? *(.+)",
        rf"(.+?) *[(\[]backport(?: to)? {base}[)\]]",
    ]
    if "${target_branch}" in templates.title and "${pull_title}" in templates.title:
        groups = {"pull_title": "(.+)", "target_branch": base, "pull_number": r"\d+"}
        patterns.insert(0, pattern_of(templates.title, groups))
    matches = (re.fullmatch(pattern, source.title, re.IGNORECASE) for pattern in patterns)
    return next((match[1] for match in matches if match), source.title)


def commit_list(commits: Sequence[Commit], repo: str) -> str:
    """`repo` is the source's, if the list is read in another."""
    prefix = f"{repo}@" if repo else ""
    rows = [f"{prefix}{commit.id[:10]} {code(commit.subject, 100)}" for commit in commits]
    return bullets(limited(rows, 100, "commit"))


def title(templates: Templates, values: dict[str, str], warning: str = "") -> str:
    return clip(" ".join(f"{warning} {fill(templates.title, values)}".split()), MAX_TITLE)


def body(
    templates: Templates,
    values: dict[str, str],
    stamp: Stamp,
    pick: Pick | None,
    places: Places,
    notes: Sequence[str],
    prerequisites: Sequence[CarriedAlong],
) -> str:
    chain = list(_chain(prerequisites, stamp))
    for detail in conflicts.DETAILS:
        notices = markdown([*chain, *_disclosure(pick, stamp, places, detail), bullets(notes)])
        if len(notices) < MAX_BODY // 2:
            break
    marker = write_stamp(replace(stamp, notices=_fingerprint(notices)))
    template = templates.body
    if stamp.source_prefix:
        template = re.sub(r"(?<![\w}])#(?=\$\{pull_number\})", f"{stamp.source_repo}#", template)
        copied = ("pull_title", "pull_description", "issue_refs")
        values = values | {key: qualified(values[key], stamp.source_repo) for key in copied}
    text = fill_markdown(template, values, MAX_BODY - len(notices) - len(marker) - 10)
    # Warnings go first, where nothing in a copied description can hide them.
    return "\n\n".join(filter(None, (notices, text, marker)))


def with_new_notices(old: str, new: str) -> str:
    """The old description with the new one's warnings and marker. People's words all stay."""
    old, before, stamp = old.replace("\r\n", "\n"), read_stamp(old), read_stamp(new)
    assert before and stamp
    notices = _notices_in(new, stamp) or ""
    old = with_stamp(old, stamp)
    if (outdated := _notices_in(old, before)) is None:
        # Our old warnings and a person's words cannot be told apart, so both are set aside whole.
        (old_text, below), (new_text, _) = around_stamp(old), around_stamp(new)
        earlier = Folded("The description before this was picked again", (old_text.rstrip(),))
        kept = markdown([new_text.rstrip(), earlier, write_stamp(stamp) + below])
    elif outdated:
        kept = old.replace(f"{outdated}\n\n", notices and f"{notices}\n\n", 1)
    else:
        kept = "\n\n".join(filter(None, (notices, old)))
    if len(kept) > MAX_BODY:
        return with_stamp(old, replace(stamp, notices=before.notices))
    return kept


def _fingerprint(notices: str) -> str:
    digest = hashlib.sha256(notices.encode(errors="replace")).hexdigest()[:8]
    return f"{len(notices)}:{digest}" if notices else ""


def _notices_in(body: str, stamp: Stamp) -> str | None:
    """The warnings that we wrote. None if someone has edited them, or the marker cannot tell."""
    if not stamp.notices:
        return "" if stamp.notices == "" or stamp.kind == "clean" else None
    length = stamp.notices.partition(":")[0]
    starts = (line.start() for line in re.finditer(r"(?m)^", body) if length.isdecimal())
    texts = (body[start : start + int(length)] for start in starts)
    ours = (text for text in texts if _fingerprint(text) == stamp.notices)
    return next((text for text in ours if f"{text}\n\n" in body), None)


def _chain(prerequisites: Sequence[CarriedAlong], stamp: Stamp) -> Iterator[Block]:
    if not prerequisites:
        return
    prefix = stamp.source_prefix
    yield (
        f"**This carries more than was asked for.** {prefix}#{stamp.source_number} needs these "
        f"pull requests first. Check that each belongs on {code(stamp.target)}:"
    )
    rows = []
    for each in prerequisites:
        size = (
            f"{count(each.size.files, 'file')}, +{each.size.added:,} -{each.size.removed:,} lines"
        )
        why = "is needed by the next one"
        if each.settles:
            why = f"settles the conflict in {limited_codes(each.settles)}"
        elif each.brings:
            why = f"brings {limited_codes(each.brings, noun='name')}"
        rows.append(f"{prefix}#{each.number}, {code(each.title)} ({size}), {why}.")
    yield bullets(rows)


def _disclosure(
    pick: Pick | None, stamp: Stamp, places: Places, detail: conflicts.Detail
) -> Iterator[Block]:
    if isinstance(pick, Resolved):
        yield "**Review before merging.** This conflicted, and the resolution is not tested:"
        yield from conflicts.resolutions(pick.resolutions, places.target, detail)
    if isinstance(pick, Marked):
        yield "**Do not merge yet.** These conflicts are committed unresolved:"
        yield conflicts.file_list(pick.files, places.target, detail)
        yield from conflicts.already_settled(pick.resolutions, places.target, detail)
        target = Target(stamp.target_repo, stamp.target)
        line = recipes.pick_line(stamp.source_number, stamp.source_repo, target)
        yield from recipes.with_our_command(line)
        yield recipes.with_git_on_the_draft(places)


def hidden_warnings(found: Sequence[HiddenCharacter]) -> list[str]:
    rows = [
        f"⚠️ Hidden Unicode: {code(item.path)} line {item.line} adds U+{ord(item.char):04X}."
        for item in found
    ]
    return limited(rows, 50, "hidden character")
