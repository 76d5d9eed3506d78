"""Reads what a title, description, branch name or commit message says it is the backport of."""

import re
from dataclasses import dataclass
from functools import lru_cache

from backport.text.titles import MERGED_PULL, split_numbers, title_of, without_reverted_title

_ID = r"[0-9a-f]{7,64}\b"
_REPO = r"[\w.-]{1,100}/[\w.-]{1,100}"
_PICKED = re.compile(
    rf"""(?: (?: ^[ \t*-]{{0,12}} | [(\[] (?:\w{{1,40}}:\ )? )
             (?:cherry[-\ ]?picked|backported) \s+ from (?:\s+commit)? :? \s+
           | ^[ \t(\[]{{0,12}} upstream[-\ ]commit :? \ +
           | ^[ \t(\[]{{0,12}} commit \ + (?={_ID}\ +upstream\b)
         ) ({_ID})""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_REFERENCE = re.compile(
    rf"""https?://[\w.:-]+/(?P<linked>{_REPO})/pull/(?P<page>\d{{1,9}})\b
       | (?:(?P<repo>{_REPO})?\#|GH-|PR[ -]?\#?)(?P<number>\d{{1,9}})\b
       | (?:https?://[\w.:-]+/{_REPO}/commit/|{_REPO}@)?(?P<commit>{_ID})""",
    re.IGNORECASE | re.VERBOSE,
)
# Only at the start of a sentence or a bracket: "Fix the backport of #41" is a mere mention.
_PRESENTS = re.compile(
    r"""(?: ^[ \t*_#-]{0,12} | [(\[] | [.\])]\ +
          | \A(?:\[[^]]{1,40}\]\ )?(?!todo)[\w./()-]{1,40}:\ + )
        (?: this\ (?:PR\ |pull\ request\ |commit\ |change\ )? (?:is\ )? )? (?:an?\ |the\ )?
        (?: (?:manual|automated|automatic|clean|adapted|v?\d[\w.]{0,12})(?:ly)?\ )?
        (?: back-?port | cherry[-\ ]?pick ) (?:s|ed|ing)? (?:[-\ ](?:of|from))? :? \s{1,4}
        (?: (?:main|master|upstream|the)\ )? (?: (?:PRs?|pull\ requests?|commits?) :? \s{1,4} )?
        [`\[]?""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_AND = re.compile(r"[`\s,&+]{1,6}(?:and\s{1,4})?`?")
_ONLY_TALK = re.compile(r" (?:first|later|broke|breaks|caused|introduced|was|is|missed|failed)\b")
_PATCHBACK = re.compile(rf"\[PR #(\d{{1,9}})/({_ID})(?: backport)?\]")
_CPYTHON = re.compile(r"\(GH-(\d{1,9})\)")
_BRANCH = re.compile(
    r"(?:^|[/_-])(?:backports?|bp|cherry-?pick)(?:-of)?(?:[/_-]v?\d+\.[\w.]+)?[/_-](.*)"
)


@dataclass(frozen=True, slots=True)
class Claims:
    """Commit ids may be abbreviated. A pull request's repository is "" where none is given."""

    pulls: frozenset[tuple[str, int]] = frozenset()
    commits: frozenset[str] = frozenset()
    picked: frozenset[str] = frozenset()  # those of `commits` that a cherry-pick line names

    def __or__(self, other: "Claims") -> "Claims":
        return Claims(
            self.pulls | other.pulls, self.commits | other.commits, self.picked | other.picked
        )

    def names_pull(self, number: int, repo: str = "", same_repo: bool = True) -> bool:
        """`same_repo` says whether the text was written in the repository of that pull request."""
        return any(
            claimed == number and (repo.casefold() in ("", name) if name else same_repo)
            for name, claimed in self.pulls
        )

    def names_commit(self, commit: str) -> bool:
        return commit.startswith(tuple(self.commits))


_NOTHING = Claims()


def claims_of_pull(title: str, body: str = "", branch: str = "") -> Claims:
    title = without_reverted_title(title.strip())
    return _in_text(f"{title}\n{body}", split_numbers(title)[1]) | _in_branch(branch)


@lru_cache(16_384)  # an audit asks about each message several times
def claims_of_message(message: str) -> Claims:
    subject, _, body = message.strip().partition("\n")
    if merged := MERGED_PULL.match(subject):
        # A pick of a merge commit keeps its message, and gains a cherry-pick line.
        picked = _in_text(message, []).picked
        named = Claims(commits=picked, picked=picked)
        return claims_of_pull(title_of(message), branch=merged[2]) | named
    subject = without_reverted_title(subject)
    # The last number in a subject is the commit's own pull request.
    return _in_text(f"{subject}\n{body}", split_numbers(subject)[1][:-1])


def _in_text(text: str, numbers: list[int]) -> Claims:
    title = text.partition("\n")[0]
    pulls = {("", int(number)) for number in (*numbers, *_CPYTHON.findall(title))}
    commits: set[str] = set()
    picked: set[str] = set()
    for number, oid in _PATCHBACK.findall(title):
        pulls.add(("", int(number)))
        commits.add(oid)
    lowered = text.lower()
    if any(word in lowered for word in ("cherry", "backport", "back-port", "upstream")):
        text = re.sub(r"(?m)^>.*", "", text)  # a quotation speaks for someone else
        picked = {oid.lower() for oid in _PICKED.findall(text)}
        for phrase in _PRESENTS.finditer(text):
            for found in _references(text, phrase.end()):
                if found["commit"]:
                    commits.add(found["commit"].lower())
                else:
                    repo = found["linked"] or found["repo"] or ""
                    pulls.add((repo.casefold(), int(found["page"] or found["number"])))
    if not (pulls or commits or picked):
        return _NOTHING
    return Claims(frozenset(pulls), frozenset(commits | picked), frozenset(picked))


def _references(text: str, position: int) -> list[re.Match[str]]:
    """The list of pull requests and commits that starts here."""
    listed = []
    while found := _REFERENCE.match(text, position):
        if _ONLY_TALK.match(text, found.end()):
            break
        listed.append(found)
        if not (separator := _AND.match(text, found.end())):
            break
        position = separator.end()
    return listed


def _in_branch(branch: str) -> Claims:
    branch = branch.strip().lower()
    if re.search(r"(?:^|/)revert", branch) or not (match := _BRANCH.search(branch)):
        return _NOTHING
    rest = match[1]
    numbers = re.findall(r"(?:\bpr-?|_pr-|#)(\d{1,9})(?![\d.])", rest)
    if not numbers and (leading := re.match(r"(?:\d{1,6}(?:[/_-]|$))+", rest)):
        numbers = re.findall(r"\d+", leading[0])
    commits = re.findall(rf"(?:^|/)({_ID})", rest)
    return Claims(frozenset(("", int(number)) for number in numbers), frozenset(commits))
