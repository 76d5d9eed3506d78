"""The comments that a pull request gets once: a welcome, and its documentation preview."""

from urllib.parse import quote

from backport.github.marked_comments import say_once
from backport.model.pulls import PullRequest
from backport.pipeline.sides import Context
from backport.text.backport_body import MAX_BODY, fill_markdown, plain_values
from backport.text.globs import matches
from backport.text.templates import fill
from backport.triggers.asking import is_backport


def welcome(ctx: Context, pull: PullRequest) -> None:
    if not is_backport(ctx, pull):
        values = plain_values(pull, pull.base, ctx.server.web)
        text = fill_markdown(ctx.options.chores.welcome, values, MAX_BODY - 100)
        say_once(ctx.github.issues, pull.number, "welcome", text)


def link_docs_preview(ctx: Context, pull: PullRequest) -> None:
    options = ctx.options.chores
    if any(matches(options.docs_paths, path) for path in ctx.github.pulls.paths(pull.number)):
        values = plain_values(pull, pull.base, ctx.server.web)
        url = fill(options.docs_preview_url, {k: quote(v, safe="") for k, v in values.items()})
        say_once(ctx.github.issues, pull.number, "docs", f"Documentation preview: <{url}>")
