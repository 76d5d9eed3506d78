"""New comments, for what must reach someone: GitHub notifies nobody of an edit."""

import hashlib
import re
from collections.abc import Sequence
from urllib.parse import quote, unquote

from backport.github.issues_api import Issues
from backport.github.marked_comments import say_once
from backport.model.markers import note
from backport.model.outcomes import Outcome
from backport.model.pairs import Row, Rows, State
from backport.model.pulls import Comment, PullRequest, is_bot
from backport.pairs.listings import Conversation
from backport.text.quoting import code, codes

_NEED_A_PERSON = (State.CONFLICTED, State.PROBABLY_ARRIVED, State.STALE)
_NEEDED_BY = re.compile(note(r"needed-by-(\d{1,9})-(\S+)"))
_TEXTS = {
    "unfinished": "the backport to {} needs a person. The report above says why, and what to do.",
    "error": "the backport to {} failed. The report above gives the cause and the fix.",
}


def alert(
    source: PullRequest,
    outcomes: Sequence[Outcome],
    rows: Rows,
    earlier: Conversation,
    issues: Issues,
) -> None:
    """Mentions whoever asked, or else merged, when a target turns to failure."""
    if earlier.failure:
        return  # we cannot tell who has been told
    for kind, text in _TEXTS.items():
        said = issues.ours_among(earlier.comments, note(f"{kind}-").removesuffix(" -->"))
        failing = {_code_name(row.target.branch) for row in rows.values() if _trouble(row) == kind}
        if kind == "error":
            for comment in said:  # an error that has passed is only noise
                if not any(name in _marker(comment) for name in failing):
                    issues.delete_comment(comment)
        due = [
            outcome
            for outcome in outcomes
            if _code_name(outcome.target.branch) in failing
            and _is_news(outcome, kind, said, earlier)
            and not _is_stale_in_a_chain(source, outcome)
        ]
        if due:
            branches = [outcome.target.branch for outcome in due]
            people = dict.fromkeys(_whom_to_tell(source, outcome) for outcome in due)
            mentions = "".join(f"@{person}, " for person in people if person)
            sentence = mentions + text.format(codes(branches))
            key = "-".join([kind, str(len(said)), *map(_code_name, branches)])
            say_once(issues, source.number, key, sentence[0].upper() + sentence[1:])


def _trouble(row: Row) -> str:
    return "error" if row.error else "unfinished" if row.status in _NEED_A_PERSON else ""


def _is_news(outcome: Outcome, kind: str, said: Sequence[Comment], earlier: Conversation) -> bool:
    before = earlier.rows.get(outcome.target.key)
    if before and before.failed and before.is_from_first_release:
        return False  # it has been failing since before we mentioned anyone
    if not any(_code_name(outcome.target.branch) in _marker(comment) for comment in said):
        return True
    # It has failed before, so this is news only if it had recovered in between.
    return kind == "unfinished" and bool(earlier.reports) and not (before and _trouble(before))


def _is_stale_in_a_chain(source: PullRequest, outcome: Outcome) -> bool:
    """The chain's own source tells someone, and its report has the conflict."""
    stamp = outcome.backport.stamp if outcome.backport else None
    return outcome.state is State.STALE and stamp is not None and source.number in stamp.also


def _whom_to_tell(source: PullRequest, outcome: Outcome) -> str:
    people = (outcome.standing.wish.by if outcome.standing else "", source.merged_by, source.author)
    return next((name for name in people if name and name != "ghost" and not is_bot(name)), "")


def _code_name(branch: str) -> str:
    """Stands for the branch in a marker."""
    return hashlib.sha256(branch.encode(errors="replace")).hexdigest()[:10]


def _marker(comment: Comment) -> str:
    return comment.body.partition("\n")[0]


def tell_prerequisites(source: PullRequest, outcomes: Sequence[Outcome], issues: Issues) -> None:
    """The note also leads us back to this source when the prerequisite's backport moves on."""
    for outcome in outcomes:
        if outcome.hints and (outcome.lacks or outcome.state in (State.CONFLICTED, State.WAITING)):
            branch = outcome.target.branch
            text = (
                f"#{source.number} needs this change on {code(branch)}. Its backport is tried "
                "again when this one arrives there."
            )
            for number in outcome.hints.chain:
                key = f"needed-by-{source.number}-{quote(branch, safe='')}"
                say_once(issues, number, key, text)


def dependents(conversation: Conversation, issues: Issues) -> list[tuple[int, str]]:
    """The sources that need this one, each with the branch where it does."""
    noted = [comment for comment in conversation.comments if _NEEDED_BY.match(comment.body)]
    matches = (_NEEDED_BY.match(comment.body) for comment in issues.ours_among(noted, ""))
    return [(int(match[1]), unquote(match[2])) for match in matches if match]
