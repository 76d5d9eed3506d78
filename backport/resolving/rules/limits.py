"""Sizes past which the rules decline, so that their time stays bounded."""

from collections.abc import Sequence

from backport.model.conflicts import Clash, MarkedFile, Versions

MAX_FILE_BYTES = 2_000_000
MAX_FILE_LINES = 50_000
MAX_COMMIT_BYTES = 8_000_000  # all three versions of every conflicted file
MAX_CLASHES = 200
MAX_EDITS_IN_CLASH = 200
MAX_IMPORT_CLASH_BYTES = 8_000
MAX_NEW_CHANGELOG_ENTRIES = 50


def too_large(conflicted: Sequence[MarkedFile]) -> bool:
    texts = [text for file in conflicted for text in (file.base, file.ours, file.theirs)]
    clashes = sum(isinstance(part, Clash) for file in conflicted for part in file.parts)
    return (
        clashes > MAX_CLASHES
        or sum(map(len, texts)) > MAX_COMMIT_BYTES
        or any(len(text) > MAX_FILE_BYTES or text.count(b"\n") > MAX_FILE_LINES for text in texts)
    )


def worth_reading(others: Sequence[Versions]) -> list[Versions]:
    """The cleanly merged files that fit a budget of their own. They only inform the checks."""
    budget = MAX_COMMIT_BYTES
    chosen = []
    for file in others:
        size = sum(len(text or b"") for text in (file.base, file.ours, file.theirs))
        if size <= budget:
            budget -= size
            chosen.append(file)
    return chosen
