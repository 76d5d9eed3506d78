"""A backport's branch name, title and body, from the project's templates."""

from collections.abc import Sequence
from dataclasses import replace

from backport.cli.pick.desk import Desk
from backport.cli.pick.journal import Job, Source
from backport.model.markers import Stamp, note, read_stamp, with_stamp, write_stamp
from backport.model.options import Templates
from backport.pairs.gather import Carried
from backport.pipeline.description import copies_in, originals_of
from backport.text import backport_body
from backport.text.blocks import bullets
from backport.text.quoting import code, count
from backport.text.recipes import Places
from backport.text.templates import fill

# Tells a batch, even of one source, from a backport that nothing may be added to.
BATCH = note("batch")


def branch_of(desk: Desk, job: Job, *, batch_at: str = "") -> str:
    """`batch_at` is a commit to name it by, where a source's number would mislead or clash."""
    values = template_values(job, desk.connection.project.server.web)
    number = f"batch-{batch_at[:7]}" if batch_at else values["pull_number"]
    return fill(desk.config.templates.branch, values | {"pull_number": number})


def template_values(job: Job, server: str) -> dict[str, str]:
    """A commit with no pull request goes by its short id where a number would stand."""
    source = job.carried[-1]
    if source.pull:
        return backport_body.plain_values(source.pull, job.target, server)
    commit = source.landed.whole.commit
    return {
        "pull_number": commit.id[:10],
        "pull_title": source.title,
        "pull_author": "",
        "pull_description": commit.message.strip().partition("\n")[2].strip(),
        "issue_refs": "",
        "target_branch": job.target,
    }


def _text_values(job: Job, templates: Templates, server: str, other_repo: str) -> dict[str, str]:
    commits = [change.commit for source in job.carried for change in source.landed.changes]
    values = template_values(job, server)
    values["commits"] = backport_body.commit_list(commits, other_repo)
    if pull := job.carried[-1].pull:
        values["pull_title"] = backport_body.without_prefix(pull, templates)
    return values


def title_of(desk: Desk, job: Job, warning: str = "") -> str:
    templates, server = desk.config.templates, desk.connection.project.server.web
    templates = replace(templates, title=desk.choices.title or templates.title)
    values = _text_values(job, templates, server, "")
    if others := job.asked_for - 1:
        values["pull_title"] += f" (and {count(others, 'more change')})"
    return backport_body.title(templates, values, warning)


def stamp_of(desk: Desk, job: Job, head: str) -> Stamp | None:
    """None if no source is a pull request. The cherry-pick lines then speak for themselves."""
    carried = [Carried(source.pull, source.landed) for source in job.carried if source.pull]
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
    values, last = _text_values(job, templates, server, prefix), job.carried[-1]
    if job.asked_for > 1 or not last.pull:
        named = _in_a_sentence(job.carried if job.asked_for > 1 else [last], prefix)
        templates = replace(templates, body=templates.body.replace("#${pull_number}", named))
    if job.asked_for > 1:
        notes = [f"This carries, in order:{_listed(job.carried, prefix)}", *notes]
    notes = [*notes, *left_out_notes(job, prefix)]
    if stamp is None:
        text = backport_body.fill_markdown(templates.body, values)
        body = "\n\n".join(filter(None, (bullets(notes), text)))
    else:
        places = Places("", "", job.target, job.branch)
        body = backport_body.body(templates, values, stamp, None, places, notes, job.prerequisites)
    return _with_paragraph(body, BATCH) if job.is_batch else body


def extended_body(
    old: str, job: Job, stamp: Stamp | None, notes: Sequence[str], prefix: str
) -> str:
    """Says what was added to a batch. Only our own lines on what it had left out are removed."""
    body = old.replace("\r\n", "\n")
    for source in job.carried:
        body = body.replace(bullets([_left_out(source, prefix)]) + "\n", "")
    added = f"More was added. Backport of {_in_a_sentence(job.carried, prefix)}:"
    rows = [added + _listed(job.carried, prefix), *notes, *left_out_notes(job, prefix)]
    body = _with_paragraph(body, bullets(row for row in rows if row not in body))
    if not (earlier := read_stamp(body)):
        return f"{body}\n\n{write_stamp(stamp)}" if stamp else body
    later = stamp or earlier
    numbers = (*earlier.also, earlier.source_number, *later.also)
    also = tuple(number for number in dict.fromkeys(numbers) if number != later.source_number)
    # The marker vouches for its head, so it must not move past what someone else has pushed.
    head = (job.head or "") if earlier.head == job.onto else earlier.head
    return with_stamp(body, replace(later, onto=earlier.onto, head=head, also=also))


def _with_paragraph(body: str, paragraph: str) -> str:
    """At its end, but before the marker."""
    text, found, marker = body.rpartition("<!-- backport:pull")
    parts = (text.rstrip(), paragraph, found + marker) if found else (body.rstrip(), paragraph)
    return "\n\n".join(filter(None, parts))


def left_out_notes(job: Job, prefix: str = "") -> list[str]:
    return [_left_out(job.sources[place], prefix) for place in job.left_out]


def _left_out(source: Source, prefix: str) -> str:
    return f"Left out, and still to do: {_reference(source, prefix)} ({code(source.title, 72)})."


def finished_body(old: str, new: str, plain: str) -> str:
    """Replaces a draft's warnings and marker, and keeps what people added. `plain` has no notes."""
    stamp, text = read_stamp(new), plain.rpartition("<!-- backport:pull")[0].strip()
    assert stamp
    _, found, rest = old.replace("\r\n", "\n").rpartition(text or "<!-- backport:pull")
    if not found or not read_stamp(found + rest):
        return with_stamp(old, stamp)
    return with_stamp(new.rpartition(found)[0] + found + rest, stamp)


def _reference(source: Source, prefix: str) -> str:
    return f"{prefix}#{source.pull.number}" if source.pull else source.landed.whole.commit.id


def _in_a_sentence(sources: Sequence[Source], prefix: str) -> str:
    *earlier, last = (_reference(source, prefix) for source in sources)
    return f"{', '.join(earlier)} and {last}" if earlier else last


def _listed(sources: Sequence[Source], prefix: str) -> str:
    return "".join(f"\n  - {_reference(each, prefix)} ({code(each.title, 72)})" for each in sources)
