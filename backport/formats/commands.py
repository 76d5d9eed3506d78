"""Finds the `/backport` commands in a comment, and says what each one means."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import takewhile

from backport.formats.markdown import TangledMarkdownError, split_lines, starting_in_prose
from backport.formats.quoting import code
from backport.formats.references import Reference, read_reference
from backport.model.events import (
    BackportCommand,
    Command,
    DoneCommand,
    SkipCommand,
    UnclearCommand,
)
from backport.model.options import MAX_TARGETS

_COURTESY = {"please", "pls", "plz", "thanks", "thank", "you", "thx", "ty", "cheers", ""}
_QUOTES = "`'\"\u2018\u2019\u201c\u201d\u201e\u00ab\u00bb"
_QUOTES += "\u201a\u201f\u2039\u203a\u300c\u300d\u300e\u300f\uff02"
_STOPS = ".!?;:\u2026\u3002"
_WORD = re.compile(r"([^\s,\uff0c\u3001]+)(\s*[,\uff0c\u3001])?")
_FLAG = re.compile(r"(?:--?|[\u2013\u2014])with[-_]?prereq(?:uisite)?s?")
_VERSION = re.compile(r"\d[._-][\dxyz*]|^v\d+$|^[a-z]+[-_]v?\d+$|^\d+x$")
_TICKET = re.compile(r"[A-Z]{2,}-\d{3,}|CVE-\d+-\d+")
_LONGEST_NAME = 250
FORMS = """\
These forms work:

- `/backport` tries the branches that the labels name.
- `/backport 1.x 2.x` backports the whole pull request to those branches.
- `/backport 2.x --with-prerequisites` also carries the pull requests that it needs.
- `/backport done 2.x` says that the branch has it. Only a pull request or a commit may follow.
- `/backport skip 2.x` says that the branch should not get it. A reason may follow a colon."""
_START = re.compile(r"[ \u00a0\u200b\ufeff]{0,3}/backport(?:[.!,]+(?!\S)|:|(?!\S))", re.IGNORECASE)
_BULLET = re.compile(r"^ *(?:[-*+]|[0-9]{1,2}[.)]) +")
_SOME_COMMITS = re.compile(
    r"\(?(?:but )?(?:(?:only|just|except|excluding|without) (?:[\w-]+ ){0,3}commits?\b"
    r"|(?:[\w-]+ ){1,3}commits? only\b)",
    re.IGNORECASE,
)
_OPTION = re.compile(r"(?:--?|[\u2013\u2014](?=\w+-))[a-z]")
_NOT_COMMANDS = {"help", "status", "list", "cancel", "stop", "abort", "undo", "no", "not", "none"}
_BEFORE_COMMIT = {"only", "just", "but", "commit", "commits", "from", "without", "except"}
_RETRY = {"again", "retry", "rerun", "re-run", "redo", "refresh", "try"}
_AND = {"and", "&", "+", "branch", "branches"}
_JOINING = _AND | _RETRY | {"to", "also", "too", "please", "pls", "as", "well", "then", "plus"}
_JOINING |= {"and/or", "|", "/", "--to", "--onto", "--branch"}
_BEFORE_BRANCHES = {"on", "in", "for", "the", "both", "please", "branch", "branches"}
_LEADING = _JOINING | _BEFORE_BRANCHES | {"this", "it", "pr", "onto", "into", "now"}
_TOWARDS = re.compile(r"(?:--)?(?:on|in)?to|[-=\u2013\u2014]*>+|<[-=]+|[\u2190-\u21ff\u27a1].?")
# The word after a list shows whether a remark is about its last branch, its last few, or neither.
_ABOUT_ONE = re.compile(r"(?:is|was|has|does|did|should|would|could|can)(?:n?.t)?|will|won.t|needs")
_ABOUT_SEVERAL = re.compile(r"(?:are|were|have|do)(?:n.t)?")
_ABOUT_NEITHER = re.compile(
    r"since|because|as|so|if|when|but|for|it|this|that|which|these|they|we|i|you|there|both|all"
    r"|please|thanks|asap|[^a-z].*"
)
_HOLDS_BACK = re.compile(
    r"not|never|cannot|may|might|must|lacks|seems|already|still|later|tomorrow|afterwards|pending"
    r"|frozen|unaffected|conflicts"
)
_BEFORE_EVIDENCE = {"-", "in", "by", "as", "via", "with", "see", "at", "pr", "commit"}
_MEANS_NOTHING = re.compile(r"branch(?:es)?|thanks|:tada|\U0001f389|")
_CONDITION = re.compile(
    r"\b(?:if|unless|until|till|once|when|while|after|as long as|temporarily"
    r"|for (?:now|the moment|the time being))\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Word:
    typed: str
    bare: str  # without quotes and punctuation
    start: int
    has_comma: bool

    @property
    def key(self) -> str:
        return self.bare.casefold()

    @property
    def ends_sentence(self) -> bool:
        return self.typed.rstrip(_QUOTES)[-1:] in tuple(_STOPS)

    @property
    def is_flag(self) -> bool:
        return bool(_FLAG.fullmatch(self.key))

    @property
    def is_courtesy(self) -> bool:
        is_emoji = re.fullmatch(r":[\w+-]+:|\W+", self.typed)
        return self.key in _COURTESY or bool(is_emoji)

    @property
    def could_be_a_name(self) -> bool:
        is_link = "://" in self.bare or self.reference or _TICKET.fullmatch(self.bare)
        return self.bare[:1].isalnum() and not is_link

    @property
    def reference(self) -> Reference | None:
        return read_reference(self.bare.strip("()<>").partition("..")[0][:_LONGEST_NAME])


@dataclass(frozen=True)
class BranchList:
    places: list[int]  # of the branches among the words
    flags: list[int]  # the places of `--with-prerequisites`
    end: int  # the place of the first word after the list


def split_words(text: str) -> list[Word]:
    return [Word(m[1], _bare(m[1]), m.start(), bool(m[2])) for m in _WORD.finditer(text)]


def _bare(typed: str) -> str:
    text = typed.lstrip(f"{_QUOTES}[\u200b").rstrip(f"{_QUOTES}{_STOPS}]\u200b")
    emphasised = re.fullmatch(r"(\*\*?|__?)([^*_].*?)\1", text[:_LONGEST_NAME])
    return emphasised[2].strip(_QUOTES) if emphasised else text


class BranchNames:
    """Tells the repository's branches, and mistyped ones, from ordinary words."""

    def __init__(self, branches: Collection[str]) -> None:
        self._folded = {branch.casefold() for branch in branches}
        self._near: dict[str, bool] = {}

    def real(self, word: Word) -> str:
        """The word as a branch's name, or nothing."""
        for text in (word.typed, word.bare):
            if text.removeprefix("refs/heads/").casefold() in self._folded:
                return text
        return ""

    def named(self, words: Iterable[Word]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.real(word) or word.bare for word in words))

    def is_plain(self, word: Word) -> bool:
        """Whether it is a branch, or is shaped like nothing else."""
        if self.real(word):
            return True
        if not word.could_be_a_name:
            return False
        return bool(_VERSION.search(word.key) or re.search(r"\w\w/[\w*]", word.key))

    def is_near(self, word: Word) -> bool:
        """Whether it could be a mistyped branch, though it could be an ordinary word too."""
        key = word.key
        if word.is_courtesy or not word.could_be_a_name:
            return False
        # Each comparison reads every branch, so a flood of words is not compared.
        if key not in self._near and len(self._near) <= MAX_TARGETS and len(key) < _LONGEST_NAME:
            self._near[key] = bool(get_close_matches(key, self._folded, 1, cutoff=0.8))
        return self._near.get(key, False) or any(char.isdigit() for char in key)


def read_list(
    words: Sequence[Word], branches: BranchNames, leading: Collection[str], joining: Collection[str]
) -> BranchList:
    """The list ends at the first word that is no branch, and neither leads to one nor joins two."""
    places: list[int] = []
    flags: list[int] = []
    end = 0
    while end < len(words):
        word, after = words[end], words[end + 1 : end + 2]
        if branches.is_plain(word) and word.key != "and/or":
            places.append(end)
        elif word.is_flag:
            flags.append(end)
        elif word.key == "with" and after and _FLAG.fullmatch(f"--with{after[0].key}"):
            flags.append(end := end + 1)
        elif not word.key or word.key in (joining if places else leading):
            pass
        elif _stands_alone(word, after, branches) and branches.is_near(word):
            places.append(end)
        else:
            break
        end += 1
    return BranchList(places, flags, end)


def _stands_alone(word: Word, after: Sequence[Word], branches: BranchNames) -> bool:
    """Whether it is placed like an item of a list, unlike "mainly" in "mainly for you"."""
    if not after or word.has_comma or word.ends_sentence:
        return True
    then = after[0]
    return then.key == "and" or then.is_courtesy or then.is_flag or branches.is_plain(then)


def has_command(comment: str) -> bool:
    """Needs no branch names, and no parser unless code, a quote or HTML precedes the command."""
    try:
        return bool(_command_starts(comment, split_lines(comment)))
    except TangledMarkdownError:
        return True


def parse_commands(comment: str, branches: Collection[str]) -> tuple[Command, ...]:
    """One for each `/backport` line, in order. `branches` are those of the target repository."""
    lines = split_lines(comment)
    try:
        starts = _command_starts(comment, lines)
    except TangledMarkdownError:
        return (UnclearCommand("The comment has too many quotes or tags to find the command in."),)
    names = BranchNames(branches if starts else ())
    return tuple(_parse(_command_text(lines, number, names), names) for number in starts)


def not_understood(command: UnclearCommand) -> str:
    return f"{command.problem} {FORMS}"


def remark_notice(remark: str) -> str:
    return f"{code(remark)} was taken as a remark. Branches go straight after `/backport`."


def _command_starts(comment: str, lines: Sequence[str]) -> list[int]:
    """The numbers of the lines that begin a command."""
    if comment.startswith("<!-- backport:"):  # our own, under a personal token
        return []
    return starting_in_prose(lines, [n for n, line in enumerate(lines) if _START.match(line)])


def _command_text(lines: Sequence[str], first: int, branches: BranchNames) -> str:
    """What follows `/backport`. It goes on after a comma, and with a condition or branches."""
    parts = [_START.sub("", lines[first], count=1)]
    for number in range(first + 1, len(lines)):
        line = _BULLET.sub("", lines[number])
        if number == first + 1 and not line.strip() and lines[first].rstrip().endswith(":"):
            continue  # Markdown sets a list off from its lead-in
        is_new_block = not line.strip() or line.lstrip().startswith((">", "```", "~~~"))
        if is_new_block or _START.match(lines[number]):
            break
        is_unfinished = parts[-1].rstrip().endswith(",")
        adds_condition = line.lstrip()[0].islower() and _CONDITION.match(line.lstrip())
        if not (is_unfinished or adds_condition or _has_only_branches(line, branches)):
            break
        parts.append(line)
    return re.sub(r"<!--.*?(?:-->|$)", " ", " ".join(parts)).strip()


def _has_only_branches(line: str, branches: BranchNames) -> bool:
    words = [word for word in split_words(line) if word.key != "and"]
    return bool(words) and all(map(branches.real, words))


def _parse(text: str, branches: BranchNames) -> Command:
    if text[:1] + text[-1:] == "()" and _has_only_branches(text[1:-1], branches):
        text = text[1:-1]
    words = split_words(text)
    verb = next((n for n, word in enumerate(words) if word.key != "please"), None)
    if verb is None or words[verb].key not in ("done", "skip"):
        return _backport(text, words, branches)
    first, rest = words[verb], words[verb + 1 :]
    command = _done_or_skip(first, text, rest, branches)
    if not branches.real(first) or first.typed.endswith(":"):
        return command
    # The repository has a branch with the command's name.
    if first.has_comma or isinstance(command, UnclearCommand) or rest[0].key == "and":
        return _backport(text, words, branches)
    if command not in (DoneCommand(command.branches), SkipCommand(command.branches)):
        return command
    others = " ".join(command.branches)
    return UnclearCommand(
        f"{code(first.bare)} is both a command and a branch. Write "
        f"{code(f'/backport {first.key}: {others}')} for the command, or "
        f"{code(f'/backport {first.bare}, {others}')} for the branch."
    )


def _backport(text: str, words: Sequence[Word], branches: BranchNames) -> Command:
    listed = read_list(words, branches, _LEADING, _JOINING)
    places, rest = listed.places, words[listed.end :]
    if places and _goes_from_one_to_another(words, places, branches):
        return UnclearCommand("Name only the branches that should get the change.")
    if places and _remark(text, rest):
        if (targets := _without_remark(words, places, branches)) is None:
            problem = f"{code(_remark(text, rest))} may be about {code(words[places[-1]].bare)}."
            return UnclearCommand(f"{problem} Put a colon after the last branch that you want.")
        places, rest = targets, words[max(targets + listed.flags) + 1 :]
    names, remark = branches.named(words[place] for place in places), _remark(text, rest)
    if option := next((word for word in rest if _OPTION.match(word.key)), None):
        return UnclearCommand(f"{code(option.bare)} is not an option, or is not in its place.")
    is_late_verb = names and rest and rest[0].key in ("done", "skip")
    if is_late_verb and not any(map(branches.is_plain, rest[1:2])):
        # To take it for a remark would open the very backport that the writer does not want.
        meant = code(" ".join(["/backport", rest[0].key, *names]))
        return UnclearCommand(f"{code(rest[0].bare)} goes before the branch, as in {meant}.")
    subject = next((word for word in rest if word.key not in _BEFORE_COMMIT), None)
    if subject and subject.reference and not subject.typed.startswith("("):
        return UnclearCommand(
            f"{code(subject.bare)} looks like a commit or a pull request, but a command always "
            "carries the whole of the pull request that it is written on."
        )
    if _SOME_COMMITS.match(remark):
        return UnclearCommand("A command cannot choose commits: it carries the whole pull request.")
    if names or not remark:
        return BackportCommand(names, bool(listed.flags), remark)
    if not any(map(branches.is_plain, rest)):
        before = words[: len(words) - len(rest)]
        if any(word.key in _RETRY for word in before) or remark.startswith("("):
            return BackportCommand((), bool(listed.flags), remark)
        if not _remark(text, rest[1:]) and rest[0].key not in _NOT_COMMANDS:
            # One word where the branch belongs is meant as one, and will be reported as missing.
            return BackportCommand((rest[0].bare,), bool(listed.flags))
    return UnclearCommand(f"{code(remark)} is not a list of branches.")


def _goes_from_one_to_another(
    words: Sequence[Word], places: Sequence[int], branches: BranchNames
) -> bool:
    """As in "2.x to 1.x" and "2.x back to the 1.x branch", unlike "to 1.x and to 2.x"."""
    for place in places:
        following = words[place + 1 : place + 5]
        gap = [word.key for word in takewhile(lambda w: not branches.is_plain(w), following)]
        is_another_item = "and" in gap or (place > 0 and gap == [words[place - 1].key])
        is_arrow = len(gap) < len(following) and any(map(_TOWARDS.fullmatch, gap))
        if is_arrow and not is_another_item:
            return True
    return False


def _without_remark(
    words: Sequence[Word], places: list[int], branches: BranchNames
) -> list[int] | None:
    """Drops the branches that the remark begins with. None if that cannot be told."""
    for count, place in enumerate(places[:-1], 1):
        # "as" joins in "1.x as well as 2.x", but not in "1.x as 2.x users hit it too".
        if words[place].ends_sentence or words[place + 1].key in ("as", "then"):
            return places[:count]
    last, then, *others = words[places[-1] :]
    is_set_off = (
        last.has_comma or last.ends_sentence or not then.key or then.key in _JOINING - {"to"}
    )
    if is_set_off or _ABOUT_NEITHER.fullmatch(then.key):
        return places
    if _ABOUT_ONE.fullmatch(then.key):
        return places[:-1] or None
    before_comma = max((n for n, p in enumerate(places, 1) if words[p].has_comma), default=0)
    if _ABOUT_SEVERAL.fullmatch(then.key) and 0 < before_comma < len(places) - 1:
        return places[:before_comma]
    if len(places) > 1 and last.bare.isalpha():  # "1.x next week", where `next` is a branch
        return None
    if then.key == "only" or (then.key == "not" and any(map(branches.is_plain, others))):
        return places
    return None if before_comma or _HOLDS_BACK.fullmatch(then.key) else places


def _done_or_skip(verb: Word, text: str, words: Sequence[Word], branches: BranchNames) -> Command:
    """These clear a fix for good, so whatever has a second reading is not understood."""
    places = read_list(words, branches, _BEFORE_BRANCHES, _AND).places
    if not places:
        return UnclearCommand(f"Name the branch next, as in `/backport {verb.key} 1.x`.")
    stop = next((n for n in range(places[0], places[-1]) if words[n].ends_sentence), places[-1])
    named = [words[place] for place in places if place <= stop]
    rest = words[stop + 1 :]
    colon = next((n for n, word in enumerate(words) if word.typed.endswith(":")), len(words))
    strict = (verb, *(words[:colon] if verb.key == "skip" else words))
    is_odd = any(word.typed.endswith("?") or _OPTION.match(word.key) for word in strict)
    form = f"/backport {verb.key} {named[0].bare}"
    if verb.key == "done":
        command = _done(named, rest, branches)
        advice = f"Write {code(form)}, one branch to a command, with any remark in the next line."
    else:
        command = _skip(named, rest, text, branches)
        advice = f"Write {code(f'{form}: REASON')}, with any other branches before the colon."
    if is_odd or command is None:
        return UnclearCommand(f"{code(text)} could be read in two ways. {advice}")
    return command


def _done(named: Sequence[Word], rest: Sequence[Word], branches: BranchNames) -> Command | None:
    """Even "by hand" is unclear after several branches, as it may be a plan for the last."""
    said = [word for word in rest if not _MEANS_NOTHING.fullmatch(word.key)]
    if len(named) > 1 and named[-1].bare.isdecimal() and not branches.real(named[-1]):
        named, said = named[:-1], [*split_words(f"#{named[-1].bare}"), *said]
    if len(named) == 1 and [word.key for word in said[-2:]] == ["by", "hand"]:
        del said[-2:]
    if not said:
        return DoneCommand(branches.named(named))
    *before, pointer = said
    is_one = len(named) == 1 and ".." not in pointer.bare
    is_plain = all(word.key in _BEFORE_EVIDENCE for word in before)
    if not (is_one and is_plain and (found := pointer.reference)) or found.pull == 0:
        return None
    return DoneCommand(branches.named(named), found.pull, found.commit, found.repo)


def _skip(
    named: Sequence[Word], rest: Sequence[Word], text: str, branches: BranchNames
) -> Command | None:
    if all(_MEANS_NOTHING.fullmatch(word.key) for word in rest):
        return SkipCommand(branches.named(named))
    remark, last = _remark(text, rest), named[-1]
    reason = remark.lstrip("-:\u2013\u2014 ")
    if _CONDITION.match(reason):
        return None
    if not (last.typed.endswith(":") or remark.startswith(":")):
        is_set_off = last.has_comma or not remark[:1].isalnum()
        is_set_off |= rest[0].key in ("because", "since")
        # In "1.x, 2.x only" and "1.x 2.x has its own fix", the reason may start at the branch.
        takes_a_branch = any(word.has_comma or not is_set_off for word in named[:-1])
        adds_branches = rest[0].key in ("and", "or", "to") or _has_only_branches(reason, branches)
        if (
            (takes_a_branch and not last.ends_sentence)
            or adds_branches
            or _CONDITION.search(reason)
        ):
            return None
    return SkipCommand(branches.named(named), reason)


def _remark(text: str, words: Sequence[Word]) -> str:
    """The text from these words on. A mere thank-you needs no answer, so it is no remark."""
    return "" if all(word.is_courtesy for word in words) else text[words[0].start :]
