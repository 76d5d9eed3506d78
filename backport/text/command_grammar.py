"""Finds the `/backport` commands in a comment, and says what each one means."""

import re
from collections.abc import Collection, Sequence

from backport.model.comment_commands import (
    BackportCommand,
    Command,
    DoneCommand,
    SkipCommand,
    UnclearCommand,
)
from backport.text.command_words import RETRY, BranchNames, Word, read_list, split_words
from backport.text.markdown_structure import TangledMarkdownError, split_lines, starting_in_prose
from backport.text.quoting import code

FORMS = """\
These forms work:

- `/backport` tries the branches that the labels name.
- `/backport 1.x 2.x` backports the whole pull request to those branches.
- `/backport 2.x --with-prerequisites` also carries the pull requests that it needs.
- `/backport done 2.x` says that the branch has the change. A pull request or a commit may follow.
- `/backport skip 2.x` says that the branch should not get it. A reason may follow."""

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
_BEFORE_EVIDENCE = {"", "-", "in", "by", "as", "via", "with", "see", "at", "pr", "commit"}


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
    """What follows `/backport`. It goes on after a comma, and in a line that has only branches."""
    parts = [_START.sub("", lines[first], count=1)]
    for number in range(first + 1, len(lines)):
        line = _BULLET.sub("", lines[number])
        if number == first + 1 and not line.strip() and lines[first].rstrip().endswith(":"):
            continue  # Markdown sets a list off from its lead-in
        is_new_block = not line.strip() or line.lstrip().startswith((">", "```", "~~~"))
        if is_new_block or _START.match(lines[number]):
            break
        if not (parts[-1].rstrip().endswith(",") or _has_only_branches(line, branches)):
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
    command = _done_or_skip(first.key, text, rest, branches)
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
    listed = read_list(words, branches, before_reason=False)
    rest, remark = listed.rest, _remark(text, listed.rest)
    if option := next((word for word in rest if _OPTION.match(word.key)), None):
        return UnclearCommand(f"{code(option.bare)} is not an option, or is not in its place.")
    is_late_verb = listed.names and rest and rest[0].key in ("done", "skip")
    if is_late_verb and not any(map(branches.is_plain, rest[1:2])):
        # To take it for a remark would open the very backport that the writer does not want.
        meant = code(" ".join(["/backport", rest[0].key, *listed.names]))
        return UnclearCommand(f"{code(rest[0].bare)} goes before the branch, as in {meant}.")
    subject = next((word for word in rest if word.key not in _BEFORE_COMMIT), None)
    if subject and subject.reference and not subject.typed.startswith("("):
        return UnclearCommand(
            f"{code(subject.bare)} looks like a commit or a pull request, but a command always "
            "carries the whole of the pull request that it is written on."
        )
    if _SOME_COMMITS.match(remark):
        return UnclearCommand("A command cannot choose commits: it carries the whole pull request.")
    if listed.names or not remark:
        return BackportCommand(listed.names, listed.with_prerequisites, remark)
    if not any(map(branches.is_plain, rest)):
        before = words[: len(words) - len(rest)]
        if any(word.key in RETRY for word in before) or remark.startswith("("):
            return BackportCommand((), listed.with_prerequisites, remark)
        if not _remark(text, rest[1:]) and rest[0].key not in _NOT_COMMANDS:
            # One word where the branch belongs is meant as one, and will be reported as missing.
            return BackportCommand((rest[0].bare,), listed.with_prerequisites)
    return UnclearCommand(f"{code(remark)} is not a list of branches.")


def _done_or_skip(verb: str, text: str, words: Sequence[Word], branches: BranchNames) -> Command:
    listed = read_list(words, branches, before_reason=True)
    if not listed.names:
        return UnclearCommand(f"`/backport {verb}` must be followed by a branch.")
    if listed.with_prerequisites:
        return UnclearCommand(f"`/backport {verb}` takes no options.")
    remark = _remark(text, listed.rest)
    if verb == "skip":
        return SkipCommand(listed.names, remark.lstrip("-:\u2013\u2014 "))
    *others, last = listed.names
    if others and re.fullmatch("[0-9]{1,9}", last) and not branches.real(split_words(last)[0]):
        return DoneCommand(tuple(others), pull=int(last), remark=remark)
    rest = listed.rest
    place = next((n for n, word in enumerate(rest) if word.key not in _BEFORE_EVIDENCE), None)
    if place is None or not (found := rest[place].reference):
        return DoneCommand(listed.names, remark=remark)
    return DoneCommand(
        listed.names,
        pull=int(found["pull"]) if found["pull"] else None,
        commit=(found["commit"] or "").lower(),
        repo=found["repo"] or "",
        remark=_remark(text, rest[place + 1 :]),
    )


def _remark(text: str, words: Sequence[Word]) -> str:
    """The text from these words on. A mere thank-you needs no answer, so it is no remark."""
    return "" if all(word.is_courtesy for word in words) else text[words[0].start :]
