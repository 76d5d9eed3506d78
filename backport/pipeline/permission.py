"""Whether someone with write permission asked for a target."""

from collections.abc import Callable, Collection
from functools import cache

from backport.config.labels import readings
from backport.github.client import GitHub
from backport.model.pulls import is_bot
from backport.model.requests import Ask, Target
from backport.text.command_grammar import parse_command


def writer_check(
    number: int, github: GitHub, default_labels: Collection[str]
) -> Callable[[Target], bool]:
    """Triage users and bots can add labels, so a label alone does not show permission."""
    can_write = cache(github.can_write)
    labellers = cache(lambda: github.issues.labellers(number))
    defaults = {label.casefold() for label in default_labels}

    def is_a_writers(ask: Ask) -> bool:
        if ask.label is None:  # with nobody named, it is `target_branches` on a merge
            return ask.by is None or can_write(ask.by)
        who = ask.by or labellers().get(ask.label)
        is_default = not ask.by and ask.label.casefold() in defaults
        if not who or (is_default and github.issues.is_us(who)):
            return False
        return was_commanded(number, ask, github) if is_bot(who) else can_write(who)

    return lambda target: any(map(is_a_writers, target.asks))


def was_commanded(number: int, ask: Ask, github: GitHub) -> bool:
    """Whether a writer's `/backport` names this branch: we add its label on their behalf."""
    names = {name.casefold() for name in readings(ask)}
    authors = {
        comment.author
        for comment in github.issues.comments(number)
        if names.intersection(name.casefold() for name in parse_command(comment.body) or ())
    }
    return any(map(github.can_write, sorted(authors)))
