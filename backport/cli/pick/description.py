"""A backport's branch name, title and body, from the project's templates."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from backport.cli.pick.desk import Desk
from backport.cli.pick.journal import Job, Source
from backport.formats.patterns import PLACEHOLDERS, fill
from backport.formats.quoting import code, count
from backport.model.github import Description
from backport.model.markers import BATCH, Stamp, read_stamp, with_stamp, write_stamp
from backport.pairs.gather import Carried
from backport.picking.compare import hidden_characters
from backport.pipeline.description import stamp_for
from backport.text import backport
from backport.text.blocks import bullets, markdown
from backport.text.recipes import Places


def branch_of(desk: Desk, job: Job, *, batch_at: str = "") -> str:
    """`batch_at` is a commit to name it by, where a source's number would mislead or clash."""
    values = _values(desk, job) | ({"pull_number": f"batch-{batch_at[:7]}"} if batch_at else {})
    return fill(desk.config.templates.branch, values)


def _values(desk: Desk, job: Job) -> dict[str, str]:
    """A commit with no pull request goes by its short id where a number would stand."""
    source, commit = job.carried[-1], job.carried[-1].landed.whole.commit
    if source.pull:
        return backport.plain_values(source.pull, job.target, desk.connection.project.server.web)
    return dict.fromkeys(PLACEHOLDERS, "") | {
        "pull_number": commit.id[:10],
        "pull_title": source.title,
        "pull_description": commit.message.strip().partition("\n")[2].strip(),
        "target_branch": job.target,
    }


def describe(desk: Desk, job: Job, head: str) -> Description:
    """For an open batch that the job adds to, the body is that batch's, with what is new."""
    github, repo, templates = desk.connection.github, desk.connection.repo, desk.config.templates
    prefix, last = desk.connection.source_prefix, job.carried[-1]
    # "by-hand" keeps the Action from picking it again, or merging it by itself.
    pulls, stamp = [Carried(each.pull, each.landed) for each in job.carried if each.pull], None
    if pulls:  # otherwise the cherry-pick lines speak for themselves
        stamp = stamp_for(pulls, job.target, "by-hand", job.onto, head, repo, github, desk.config)
    hidden = backport.hidden_warnings(hidden_characters(repo, job.onto, head))
    notes = [*(row for row in hidden if not any(row in note for note in job.notes)), *job.notes]
    notes += left_out_notes(job, prefix)
    if job.backport and job.extends:
        return Description("", "", _extended(job.backport.body, job, stamp, notes, prefix))
    commits = [change.commit for source in job.carried for change in source.landed.changes]
    values = _values(desk, job) | {"commits": backport.commit_list(commits, prefix)}
    if last.pull:
        values["pull_title"] = backport.without_prefix(last.pull, templates)
    if job.asked_for > 1 or not last.pull:
        named = _in_a_sentence(job.carried if job.asked_for > 1 else [last], prefix)
        templates = replace(templates, body=templates.body.replace("#${pull_number}", named))
    if job.asked_for > 1:
        notes.insert(0, f"This carries, in order:{_listed(job.carried, prefix)}")
    if stamp:
        places = Places("", "", job.target, job.branch)
        body = backport.body(templates, values, stamp, None, places, notes, job.prerequisites)
    else:
        body = markdown([bullets(notes), backport.fill_markdown(templates.body, values)])
    if others := job.asked_for - 1:
        values["pull_title"] += f" (and {count(others, 'more change')})"
    title = partial(
        backport.title, replace(templates, title=desk.choices.title or templates.title), values
    )
    body = _with_paragraph(body, BATCH if job.is_batch else "")
    return Description(title(), title("[Draft]"), body)


def _extended(old: str, job: Job, stamp: Stamp | None, notes: Sequence[str], prefix: str) -> str:
    """Says what was added to a batch. Only our own lines on what it had left out are removed."""
    body = old.replace("\r\n", "\n")
    for source in job.carried:
        body = body.replace(bullets([_left_out(source, prefix)]) + "\n", "")
    added = f"More was added. Backport of {_in_a_sentence(job.carried, prefix)}:"
    rows = [added + _listed(job.carried, prefix), *notes]
    body = with_rows(body, rows)
    if not (earlier := read_stamp(body)):
        return f"{body}\n\n{write_stamp(stamp)}" if stamp else body
    later = stamp or earlier
    numbers = (*earlier.also, earlier.source_number, *later.also)
    also = tuple(number for number in dict.fromkeys(numbers) if number != later.source_number)
    # The marker vouches for its head, so it must not move past what someone else has pushed.
    head = (job.head or "") if earlier.head == job.onto else earlier.head
    return with_stamp(body, replace(later, onto=earlier.onto, head=head, also=also))


def with_rows(body: str, rows: Sequence[str]) -> str:
    return _with_paragraph(body, bullets(row for row in rows if row not in body))


def _with_paragraph(body: str, paragraph: str) -> str:
    """At its end, but before the marker."""
    text, found, marker = body.rpartition("<!-- backport:pull")
    return markdown([text.rstrip(), paragraph, found + marker] if found else [body, paragraph])


def left_out_notes(job: Job, prefix: str = "") -> list[str]:
    rows = [_left_out(job.sources[at], prefix) for at in job.left_out if at not in job.overtaken]
    done = (_reference(job.sources[place], prefix) for place in job.overtaken)
    return [*rows, *(f"{name} was backported by someone else meanwhile." for name in done)]


def _left_out(source: Source, prefix: str) -> str:
    return f"Left out, and still to do: {_reference(source, prefix)} ({code(source.title, 72)})."


def _reference(source: Source, prefix: str) -> str:
    return f"{prefix}#{source.pull.number}" if source.pull else source.landed.whole.commit.id


def _in_a_sentence(sources: Sequence[Source], prefix: str) -> str:
    *earlier, last = (_reference(source, prefix) for source in sources)
    return f"{', '.join(earlier)} and {last}" if earlier else last


def _listed(sources: Sequence[Source], prefix: str) -> str:
    return "".join(f"\n  - {_reference(each, prefix)} ({code(each.title, 72)})" for each in sources)
