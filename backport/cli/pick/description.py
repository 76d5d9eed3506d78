"""A backport's branch name, title and body, from the project's templates."""

from collections.abc import Sequence
from dataclasses import replace

from backport.cli.pick.desk import Desk
from backport.cli.pick.journal import Job, Source
from backport.model.markers import Stamp, read_stamp, with_stamp
from backport.model.options import Templates
from backport.pipeline.describing import copies_in, originals_of
from backport.pipeline.sources import Carried
from backport.text import backport_body
from backport.text.blocks import bullets
from backport.text.quoting import code, count
from backport.text.recipes import Places


def template_values(job: Job, server: str) -> dict[str, str]:
    """A commit with no pull request goes by its short id where a number would stand."""
    source = job.sources[-1]
    if source.pull:
        return backport_body.plain_values(source.pull, job.target, server)
    commit = source.landed.whole.commit
    return {
        "pull_number": commit.id[:10],
        "pull_title": commit.subject,
        "pull_author": "",
        "pull_description": commit.message.strip().partition("\n")[2].strip(),
        "issue_refs": "",
        "target_branch": job.target,
    }


def _text_values(job: Job, templates: Templates, server: str, other_repo: str) -> dict[str, str]:
    commits = [change.commit for source in job.sources for change in source.landed.changes]
    values = template_values(job, server)
    values["commits"] = backport_body.commit_list(commits, other_repo)
    if pull := job.sources[-1].pull:
        values["pull_title"] = backport_body.without_prefix(pull, templates)
    return values


def title_of(job: Job, templates: Templates, server: str, warning: str = "") -> str:
    values = _text_values(job, templates, server, "")
    if others := job.asked_for - 1:
        values["pull_title"] += f" (and {count(others, 'more change')})"
    return backport_body.title(templates, values, warning)


def stamp_of(desk: Desk, job: Job, head: str) -> Stamp | None:
    """None if no source is a pull request. The cherry-pick lines then speak for themselves."""
    carried = [Carried(source.pull, source.landed) for source in job.sources if source.pull]
    if not carried:
        return None
    *earlier, last = carried
    return Stamp(
        source_repo=last.source.repo.name,
        source_number=last.source.number,
        author=last.source.author,
        target_repo=desk.connection.github.target_name,
        target=job.target,
        kind="by-hand",  # so that the Action never picks it again or merges it by itself
        onto=job.onto,
        head=head,
        also=tuple(each.source.number for each in earlier),
        originals=originals_of(last.source, desk.connection.github, desk.config),
        copies=copies_in(last, desk.connection.repo),
        finished=(),
    )


def body_of(
    job: Job, templates: Templates, server: str, stamp: Stamp | None, notes: Sequence[str]
) -> str:
    prefix = stamp.source_repo if stamp and stamp.source_repo != stamp.target_repo else ""
    values, last = _text_values(job, templates, server, prefix), job.sources[-1]
    if not last.pull:
        template = templates.body.replace("#${pull_number}", last.landed.whole.commit.id)
        templates = replace(templates, body=template)
    if job.asked_for > 1:
        carried = ", ".join(_described(source, prefix) for source in job.sources)
        notes = [f"This carries, in order: {carried}.", *notes]
    if stamp is None:
        text = backport_body.fill_markdown(templates.body, values)
        return "\n\n".join(filter(None, (bullets(notes), text)))
    places = Places("", "", job.target, job.branch)
    return backport_body.body(templates, values, stamp, None, places, notes, job.prerequisites)


def finished_body(old: str, new: str, plain: str) -> str:
    """Replaces a draft's warnings and marker, and keeps what people added. `plain` has no notes."""
    stamp, text = read_stamp(new), plain.rpartition("<!-- backport:pull")[0].strip()
    assert stamp
    _, found, rest = old.replace("\r\n", "\n").rpartition(text or "<!-- backport:pull")
    if not found or not read_stamp(found + rest):
        return with_stamp(old, stamp)
    return with_stamp(new.rpartition(found)[0] + found + rest, stamp)


def _described(source: Source, prefix: str) -> str:
    commit = source.landed.whole.commit
    if source.pull:
        return f"{prefix}#{source.pull.number} ({code(source.pull.title, 72)})"
    return f"{commit.id} ({code(commit.subject, 72)})"
