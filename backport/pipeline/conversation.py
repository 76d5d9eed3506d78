"""A source's comments: our report, our notes, and what writers have said."""

from dataclasses import dataclass, field

from backport.github.issues_api import Issues
from backport.model.errors import BackportError
from backport.model.markers import REPORT
from backport.model.pulls import Comment
from backport.text.report_comment import Sections, sections_in


@dataclass(frozen=True)
class Conversation:
    comments: tuple[Comment, ...] = ()
    sections: Sections = field(default_factory=dict)
    has_report: bool = False
    failure: BackportError | None = None  # why the comments could not be read


def read_conversation(number: int, issues: Issues) -> Conversation:
    try:
        comments = issues.comments(number)
        reports = issues.ours_among(comments, REPORT)
    except BackportError as error:
        return Conversation(failure=error)
    return Conversation(tuple(comments), sections_in(reports), bool(reports))
