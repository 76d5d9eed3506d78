"""Keeps exactly one comment per marker, though GitHub has no conditional write."""

from collections.abc import Callable

from backport.github.issues_api import Issues
from backport.model.markers import note
from backport.model.pulls import Comment
from backport.text.quoting import clip
from backport.text.report_comment import MAX_COMMENT

_ROUNDS = 5


def converge(
    issues: Issues,
    number: int,
    marker: str,
    compose: Callable[[list[Comment]], str | None],
    expect_none: bool = False,
) -> set[str]:
    """Writes, looks again, and repeats until one comment says what `compose` wants.

    Returns which of "created" and "edited" happened.
    """
    writes: set[str] = set()
    comments = [] if expect_none else issues.our_comments(number, marker)
    for _ in range(_ROUNDS):
        body = compose(comments)
        if body is None or [comment.body.strip() for comment in comments] == [body.strip()]:
            break
        if not comments:
            issues.comment(number, marker, body)
            writes.add("created")
        elif comments[0].body.strip() != body.strip():
            issues.edit_comment(comments[0], body)
            writes.add("edited")
        for duplicate in comments[1:]:
            issues.delete_comment(duplicate)
        comments = issues.our_comments(number, marker)
    return writes


def say_once(issues: Issues, number: int, key: str, text: str) -> None:
    body = clip(f"{note(key)}\n{text}", MAX_COMMENT, "\n\n(Shortened to fit.)")
    converge(issues, number, note(key), lambda ours: ours[0].body if ours else body)
