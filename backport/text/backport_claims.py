"""Reads what a title, description, branch name or commit message says it is the backport of."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from backport.text.references import COMMIT_ID, Reference, references_at
from backport.text.titles import (
    MERGED_PULL,
    own_pull,
    pull_trailers,
    reads_as_a_backport,
    split_numbers,
    title_of,
    without_reverted_title,
)

_PICKED = re.compile(
    rf"""(?: (?: ^[ \t*-]{{0,12}} | [(\[] (?:\w{{1,40}}:\ )? )
             (?:cherry[-\ ]?picked|backported) \s+ from (?:\s+commit)? :? \s+
           | ^[ \t(\[]{{0,12}} upstream[-\ ]commit :? \ +
           | ^(?:rebased-from|x-original-commit): \ +
           | ^[ \t(\[]{{0,12}} commit \ + (?={COMMIT_ID}\ +upstream\b)
         ) ({COMMIT_ID})""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
# Only at the start of a sentence or a bracket: "Fix the backport of #41" is a mere mention.
_PRESENTS = re.compile(
    r"""(?: ^[ \t*_#-]{0,12} | [(\[] | [.\])]\ +
          | \A(?:\[[^]]{1,40}\]\ )?(?!todo)[\w./()\#-]{1,40}:\ + )
        (?: this\ (?:PR\ |pull\ request\ |commit\ |change\ )? (?:is\ )? )? (?:an?\ |the\ )?
        (?: (?:manual|automated|automatic|clean|adapted|v?\d[\w.]{0,12})(?:ly)?\ )?
        (?: back-?port | cherry[-\ ]?pick ) (?:s|ed|ing)? (?:[-\ ](?:of|from))? :? \s{1,4}
        (?: (?:main|master|upstream|the)\ )? (?: (?:PRs?|pull\ requests?|commits?) :? \s{1,4} )?
        [`\[]?
      | ^GitHub-Pull:\ +""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_SIGNS = ("cherry", "backport", "back-port", "upstream", "rebased-", "original-", "github-pull")
_ONLY_TALK = re.compile(r" (?:first|later|broke|breaks|caused|introduced|was|is|missed|failed)\b")
_PATCHBACK = re.compile(rf"\[PR #(\d{{1,9}})/({COMMIT_ID})(?: backport)?\]")
_CPYTHON = re.compile(r"\(GH-(\d{1,9})\)")
_BRANCH = re.compile(
    r"(?:^|[/_-])(?:backports?|bp|cherry-?pick)(?:-of)?(?:[/_-]v?\d+\.[\w.]+)?[/_-](.*)"
)
_MERGED_BRANCH = re.compile(r"Merge (?:remote-tracking )?branch '([^']+)'")
_GATHERED = re.compile(r"(?:\((?:backport )?#|\(GH-|\[PR #)(\d{1,9})[)/]", re.IGNORECASE)
# GitHub lists the subjects of the commits that it squashes, each as a paragraph.
_SQUASHED = re.compile(r"(?<=\n\n)\* (.+\))(?=\n\n|\s*\Z)")


@dataclass(frozen=True, slots=True)
class Claims:
    """Commit ids may be abbreviated. A pull request's repository is "" where none is given."""

    pulls: frozenset[tuple[str, int]] = frozenset()
    commits: frozenset[str] = frozenset()
    picked: frozenset[str] = frozenset()  # those of `commits` that a cherry-pick line names
    # The numbers that a title gathered as it was merged and backported. All are for one change.
    gathered: frozenset[int] = frozenset()

    def __or__(self, other: "Claims") -> "Claims":
        return Claims(
            self.pulls | other.pulls,
            self.commits | other.commits,
            self.picked | other.picked,
            self.gathered | other.gathered,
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
    subject, _, body = message.replace("\r\n", "\n").strip().partition("\n")
    if merged := MERGED_PULL.match(subject):
        # A pick of a merge commit keeps its message, and gains a cherry-pick line.
        picked = _in_text(message, []).picked
        named = Claims(commits=picked, picked=picked)
        return claims_of_pull(title_of(message), branch=merged["branch"] or "") | named
    subject = without_reverted_title(subject)
    # The last number in a subject is the commit's own pull request.
    numbers = split_numbers(subject)[1]
    claims = _in_text(f"{subject}\n{body}", numbers[:-1])
    if merged := _MERGED_BRANCH.match(subject):
        claims |= _in_branch(merged[1])
    # On the trunk, such subjects are those of commits that a bad rebase drew in.
    if numbers and (claims.picked or reads_as_a_backport(subject)):
        subjects = (without_reverted_title(each) for each in _SQUASHED.findall(f"\n{body}"))
        claims |= _naming(("", n) for each in subjects for n in split_numbers(each)[1][:1])
    # A trailer names the original, unless it is what makes that pull request the commit's own.
    trailers = pull_trailers(message)
    if originals := [each for each in trailers if each.pull != own_pull(message)]:
        claims |= _naming((each.repo, each.pull or 0) for each in originals[:1])
    return claims


def _naming(pulls: Iterable[tuple[str, int]]) -> Claims:
    return Claims(frozenset((repo.casefold(), number) for repo, number in pulls))


def _in_text(text: str, numbers: list[int]) -> Claims:
    title = text.partition("\n")[0]
    pulls = {("", int(number)) for number in (*numbers, *_CPYTHON.findall(title))}
    commits: set[str] = set()
    picked: set[str] = set()
    for number, oid in _PATCHBACK.findall(title):
        pulls.add(("", int(number)))
        commits.add(oid)
    lowered = text.lower()
    if any(word in lowered for word in _SIGNS):
        text = re.sub(r"(?m)^>.*", "", text)  # a quotation speaks for someone else
        picked = {oid.lower() for oid in _PICKED.findall(text)}
        for phrase in _PRESENTS.finditer(text):
            for each in _presented(text, phrase.end()):
                if each.pull is None:
                    commits.add(each.commit)
                else:
                    pulls.add((each.repo.casefold(), each.pull))
    if not (pulls or commits or picked):
        return _NOTHING
    gathered = frozenset(map(int, _GATHERED.findall(title)))
    return Claims(frozenset(pulls), frozenset(commits | picked), frozenset(picked), gathered)


def _presented(text: str, position: int) -> Iterator[Reference]:
    for reference, end in references_at(text, position):
        if _ONLY_TALK.match(text, end):
            break
        yield reference


def _in_branch(branch: str) -> Claims:
    branch = branch.strip().lower()
    if re.search(r"(?:^|/)revert", branch) or not (match := _BRANCH.search(branch)):
        return _NOTHING
    rest = match[1]
    numbers = re.findall(r"(?:\bpr-?|_pr-|#)(\d{1,9})(?![\d.])", rest)
    if not numbers and (leading := re.match(r"(?:\d{1,6}(?:[/_-]|$))+", rest)):
        numbers = re.findall(r"\d+", leading[0])
    commits = re.findall(rf"(?:^|/)({COMMIT_ID})", rest)
    return Claims(frozenset(("", int(number)) for number in numbers), frozenset(commits))
