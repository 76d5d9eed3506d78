"""Reads titles, trailers and branch names, and what they say that a change is the backport of."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from backport.formats.references import COMMIT_ID, Reference, read_reference, references_at

# The subjects by which GitHub and merge bots record a pull request. Most leave its title to the
# body, and say only whose branch it was.
MERGED_PULL = re.compile(
    r"""(?: Merge\ pull\ request | Merge\ PR | (?:Auto|Rollup)\ merge\ of
          | [Mm]erge(?=\ \S*\#\d+(?::|$|\ into\ \S+$)) )
        \ (?:[\w.-]+/[\w.-]+)? \#(?P<number>\d{1,9})\b
        (?: :\ (?P<title>.+) | \ into\ (?P<base>\S+)
          | \ (?:from|-)\ (?:(?P<owner>[\w.-]+)[/:])? (?P<branch>[^\s,]*) )?""",
    re.VERBOSE,
)
ADVISORY_MERGE = re.compile(r"Merge (?:commit from fork|pull request from GHSA-)")
# Projects that land by script name the pull request on a line of the message.
_LANDED_BY = re.compile(
    r"""^(?: (?P<backport>Backport-)? PR-URL: | Pull[-\ ]Request(?:\ resolved)?: | Part-of:
           | GitHub-Pull-Request: | PR\ Close | \(Merged\ from | COPYBARA_INTEGRATE_REVIEW=
           | Closes(?=\ \#\d+\ from\ )
        ) \ * <? (?P<pull>[^\s)>]+)""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_KEPT_OF_A_TITLE = 50
_remembered = lru_cache(16_384)  # a comparison or an audit asks about each message several times
_NUMBER = re.compile(r"\((?:#|GH-)(?P<number>\d{1,9})\)\.?$")
_TAGS = re.compile(r"(?:\[[^]]{0,100}\]:?\s*)*")
_BACKPORT_TAGS = re.compile(
    r"(?:\[(?:[^]]{0,60}backport[^]]{0,60}|[^]]{0,30}\d\.[\dx][^]]{0,30})\]:?\s*)*", re.IGNORECASE
)
_BACKPORT_NOTE = re.compile(r"\(backport #\d+\)", re.IGNORECASE)
_BACKPORT_WORD = re.compile(r"back-?port|cherry[- ]?pick", re.IGNORECASE)
_UNDOING = re.compile(
    r"(?:\[[^]]*\]\s*)*(?:\w+(?:\([^)]*\))?:\s+)??(revert|reapply|reland)s?:?\s+[\"“'](.*)",
    re.IGNORECASE,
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


@_remembered
def title_of(message: str) -> str:
    """The subject, or for a merge commit the pull request's title, which is mostly its body."""
    subject, _, body = message.strip().partition("\n")
    first_line = body.strip().partition("\n")[0]
    if merged := MERGED_PULL.match(subject):
        # Scripts that name the base list the commits in the body, and give no title.
        return (merged["title"] or ("" if merged["base"] else first_line) or subject).strip()
    if ADVISORY_MERGE.match(subject):
        return (first_line.removeprefix("* ") or subject).strip()
    return subject.strip()


@_remembered
def own_pull(message: str) -> int | None:
    """The pull request that was merged as this commit."""
    subject = message.strip().partition("\n")[0].strip()
    if found := MERGED_PULL.match(subject) or _NUMBER.search(subject):
        return int(found["number"])
    trailers = pull_trailers(message)
    return trailers[-1].pull if trailers else None


def pull_trailers(message: str) -> list[Reference]:
    """The pull request that a trailer names, and then that of its backport if one does."""
    last: dict[bool, Reference] = {}  # an earlier one belongs to a message that this one quotes
    for found in _LANDED_BY.finditer(message) if "#" in message or "/pull/" in message else ():
        if (reference := read_reference(found["pull"])) and reference.pull:
            last[bool(found["backport"])] = reference
    return [last[is_backport] for is_backport in sorted(last)]


def split_numbers(title: str) -> tuple[str, list[int]]:
    """`Fix (#41) (#57)` gives `Fix` and both numbers."""
    numbers: list[int] = []
    title = title.strip()
    while len(numbers) < 20 and (found := _NUMBER.search(title)):
        numbers.insert(0, int(found[1]))
        title = title[: found.start()].rstrip()
    return title, numbers


@_remembered
def bare_title(title: str) -> str:
    """Without the tags and numbers that a title gathers as it is merged and backported."""
    title = split_numbers(_BACKPORT_NOTE.sub("", title))[0]
    return _TAGS.sub("", title, count=1) or title


def plain_title(title: str) -> str:
    """For people to read: without numbers or a backport's tag, but with a tag such as `[docs]`."""
    title = split_numbers(_BACKPORT_NOTE.sub("", title))[0]
    return _BACKPORT_TAGS.sub("", title, count=1) or title


def reads_as_a_backport(title: str) -> bool:
    return bool(_BACKPORT_TAGS.sub("", title, count=1) != title or _BACKPORT_WORD.search(title))


def title_key(title: str) -> str:
    """The same for a title and its backport's, even if GitHub cut the end off one of them."""
    return bare_title(title)[:_KEPT_OF_A_TITLE].rstrip(". ").casefold()


def reverted_title(title: str) -> str | None:
    """The title that this one undoes. `Reapply "Fix"` undoes `Revert "Fix"`."""
    if not (found := _UNDOING.match(title)):
        return None
    quoted = _split_quotation(found[2])[0]
    return quoted if found[1].lower() == "revert" else f'Revert "{quoted}"'


def without_reverted_title(title: str) -> str:
    """What a revert quotes is about the reverted commit, and not about the revert."""
    found = _UNDOING.match(title)
    return title[: found.start(2) - 1] + _split_quotation(found[2])[1] if found else title


def _split_quotation(text: str) -> tuple[str, str]:
    end = max(text.rfind(mark) for mark in "\"”'")
    return (text[:end], text[end + 1 :]) if end >= 0 else (text, "")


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


@_remembered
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
