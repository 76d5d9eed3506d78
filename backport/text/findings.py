"""Says how we know that a branch has a change."""

from typing import Any

from backport.formats.quoting import code, first_files
from backport.model.commits import Copy, Evidence, Finding

_REASONS = {
    Evidence.WRITER: "someone with write access said so",
    Evidence.BACKPORT: "it merged the backport",
    Evidence.IN_HISTORY: "the commit itself is in the branch's history",
    Evidence.NAMED: "a cherry-pick line links the two commits",
    Evidence.EQUAL_PATCH: "it makes the same patch",
    Evidence.CHANGES_NOTHING: "picking the change again would change nothing",
    Evidence.CLAIMED: "it presents itself as the backport",
    Evidence.SAME_AUTHORSHIP: "it has the same author, date and subject",
    Evidence.SAME_SUBJECT: "it has the same subject and many of the same lines",
    Evidence.SAME_LINES: "it adds and removes the same lines",
}
_MAX_FILES = 10
_NEVER_CERTAIN = (
    Evidence.CLAIMED,
    Evidence.SAME_AUTHORSHIP,
    Evidence.SAME_SUBJECT,
    Evidence.SAME_LINES,
)


def reason_for(copy: Copy) -> str:
    """A clause that can follow "as 1a2b3c4d:"."""
    if copy.certain or copy.evidence in _NEVER_CERTAIN:
        return _REASONS[copy.evidence]
    return f"{_REASONS[copy.evidence]}, but the files do not bear that out"


def sentences_on(finding: Finding, branch: str, tip: str) -> list[str]:
    copy, sentences = finding.copy, []
    if copy and not copy.certain:
        sentences.append(
            f"⚠️ This has probably arrived as {copy.commit[:10]}: {reason_for(copy)}. "
            f"Check with {code(f'git show {copy.commit[:10]}')} before you pick it again."
        )
    elif copy and (copy.commit, copy.evidence) != (tip, Evidence.CHANGES_NOTHING):
        sentences.append(f"It arrived as {copy.commit[:10]}: {reason_for(copy)}.")
    if copy and copy.left_out:
        files = first_files(copy.left_out, _MAX_FILES)
        sentences.append(f"⚠️ The edits to {files} seem to be left out.")
    if finding.reverted_by:
        sentences.append(
            f"⚠️ {code(branch)} had this change, and {finding.reverted_by[:10]} reverted it."
        )
    if finding.doubt:
        sentences.append(f"⚠️ {finding.doubt}")
    return sentences


def copy_as_json(copy: Copy | None) -> dict[str, Any] | None:
    if copy is None:
        return None
    fields = {"commit": copy.commit, "evidence": copy.evidence.value, "certain": copy.certain}
    return fields | ({"left_out": list(copy.left_out)} if copy.left_out else {})
