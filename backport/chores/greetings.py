"""The comments that a pull request gets once: a welcome, and its documentation preview."""

from urllib.parse import quote

from backport.formats.patterns import fill, matches
from backport.github.client import GitHub
from backport.github.comments import say_once
from backport.model.github import MAX_BODY, PullRequest
from backport.model.options import ChoreOptions, Config
from backport.pairs.links import is_backport
from backport.text.backport import fill_markdown, plain_values


def welcome(pull: PullRequest, github: GitHub, server: str, config: Config) -> None:
    if not is_backport(pull, config.templates):
        values = plain_values(pull, pull.base, server)
        text = fill_markdown(config.chores.welcome, values, MAX_BODY - 100)
        say_once(github.issues, pull.number, "welcome", text)


def link_docs_preview(
    pull: PullRequest, github: GitHub, server: str, options: ChoreOptions
) -> None:
    if any(matches(options.docs_paths, path) for path in github.pulls.paths(pull.number)):
        values = plain_values(pull, pull.base, server)
        url = fill(options.docs_preview_url, {k: quote(v, safe="") for k, v in values.items()})
        say_once(github.issues, pull.number, "docs", f"Documentation preview: <{url}>")
