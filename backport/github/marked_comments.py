"""Keeps exactly one comment per marker, though GitHub has no conditional write."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from backport.github.issues_api import Issues
from backport.model.markers import note
from backport.model.pulls import Comment
from backport.text.quoting import clip
from backport.text.report_comment import MAX_COMMENT

_ROUNDS = 5


@dataclass(frozen=True)
class Converged:
    created: bool = False
    edited: bool = False
    comments: tuple[Comment, ...] = ()  # everyone's, as they were after our last write


def converge(
    issues: Issues,
    number: int,
    marker: str,
    compose: Callable[[list[Comment]], str | None],
    known: Sequence[Comment] | None = None,
) -> Converged:
    """Writes, looks again, and repeats until one comment says what `compose` wants.

    `known` spares the first look: these are the marked comments.
    """
    done = Converged()
    ours = issues.our_comments(number, marker) if known is None else list(known)
    for _ in range(_ROUNDS):
        body = compose(ours)
        if body is None or [comment.body.strip() for comment in ours] == [body.strip()]:
            break
        if not ours:
            issues.comment(number, marker, body)
            done = replace(done, created=True)
        elif ours[0].body.strip() != body.strip():
            issues.edit_comment(ours[0], body)
            done = replace(done, edited=True)
        for duplicate in ours[1:]:
            issues.delete_comment(duplicate)
        done = replace(done, comments=tuple(issues.comments(number)))
        ours = issues.ours_among(done.comments, marker)
    return done


def say_once(issues: Issues, number: int, key: str, text: str) -> None:
    converge(issues, number, note(key), lambda ours: ours[0].body if ours else _body(key, text))


def keep_saying(issues: Issues, number: int, key: str, text: str, is_first: bool = False) -> None:
    """Edits what was said before, which notifies nobody."""
    body, said = _body(key, text), [] if is_first else issues.our_comments(number, note(key))
    if not said:
        converge(issues, number, note(key), lambda _: body, known=())
    elif said[0].body.strip() != body.strip():
        issues.edit_comment(said[0], body)


def _body(key: str, text: str) -> str:
    return clip(f"{note(key)}\n{text}", MAX_COMMENT, "\n\n(Shortened to fit.)")
