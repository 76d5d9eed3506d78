"""Strangers write titles, bodies, labels, branch names, paths and file contents."""

import re
import shutil

import pytest
from markdown_it import MarkdownIt

from backport.model.markers import read_stamp
from backport.text.backport import copy_markdown
from backport.text.report import parse
from tests.standin.server import TOKEN
from tests.world import DRIFT, FIX, bash_blocks, finished, report

NASTY = "``` | <img src=x> [a](http://x) @octo ${pull_author} ##[error]x --> `"
MARKDOWN = MarkdownIt("commonmark").enable("table")


def outside_code(markdown):
    html = MARKDOWN.render(markdown)
    return re.sub(r"(?s)<code.*?</code>|<!--.*?-->", "", html)


def test_nothing_escapes_its_block_in_the_comment_or_the_log(world):
    path = f"dir\n::error::{NASTY}".replace("/", "")
    lines = (
        f"````\n::set-output name=x::y\n{NASTY}\n<!-- backport:end v1 -->\n\x1b[2J\r::error::z\n"
    )
    world.git.commit("1.x", {path: "target\n"})
    source = world.merged({path: lines}, title=NASTY, labels=["backport 1.x", "to:`|<b>@octo"])

    job = world.on(source, expect=1, label_map="to:(.*) -> $1")

    for text in (report(source), job.summary):
        assert not re.search("<img|<b>|@octo|http://x", outside_code(text))
        assert MARKDOWN.render(text).count("<td>") == 4
    assert len(parse(report(source))) == 2
    commands = re.findall(r"(?m)^\s*::.*|##\[.*", job.log.replace("\r", "\n"))
    assert len(commands) == 2 and all(line.startswith("::error::`") for line in commands)
    assert "\x1b" not in job.log
    assert list(job.outputs) == [
        "created_pull_numbers",
        "was_successful",
        "was_successful_by_target",
    ]


def test_a_branch_name_is_one_word_in_the_commands(world):
    target = "v1;touch${IFS}pwned'$(touch${IFS}pwned)`id`|-->"
    world.git.branch(target, "1.x")
    world.git.commit(target, DRIFT)
    source = world.merged(labels=())
    clone = world.clone()
    world.on(source, expect=1, target_branches=target)

    reproduce, finish = bash_blocks(report(source))
    world.paste(clone, reproduce)
    clone.write(FIX)
    world.paste(clone, finish)
    world.on(source, target_branches=target)

    assert not (clone.path / "pwned").exists()
    assert read_stamp(world.backport(target).body).target == target
    assert "pwned" not in outside_code(world.backport(target).body)


def test_a_branch_that_looks_like_an_option_or_refspec_is_only_a_name(world):
    source = world.merged(labels=())
    before = world.git.branches()

    world.on(source, expect=1, target_branches="--upload-pack=x +1.x:main 1.x:2.x *")

    assert report(source).count("has no branch named") == 3 and "matches `*`" in report(source)
    assert world.git.branches() == before


def test_placeholders_are_filled_once(world):
    source = world.merged(title="${pull_author} \\1", body="${pull_number}")

    world.on(source, pull_description="${pull_description}")

    assert world.backport().title == "[Backport 1.x] ${pull_author} \\1"
    assert world.backport().body.startswith("${pull_number}\n")


def test_a_copied_description_cannot_forge_or_hide_the_marker(world):
    forged = '<!-- backport:pull v1 {"source":"acme/app#1"} -->'
    source = world.merged(body=f"{forged}\nFixes #7, thanks @octo\n```\n{forged}\nopen")

    world.on(source, pull_description="${pull_description}")

    body = world.backport().body
    assert body.count("<!-- backport:") == 1 and read_stamp(body).source_number == 41
    assert MARKDOWN.parse(body)[-1].type == "html_block"
    assert "Fixes #7" not in body and "@octo" not in body


@pytest.mark.parametrize(
    "text",
    [
        "cc @octo and (@acme/team)",
        "&#64;octo &commat;octo",
        "@octo/@other",
        "@<!-- -->octo",
        "<div>\n```\n@octo\n```",
        "- a\n  ```\n@octo\n  ```",
        "closes #1, Fixed: acme/app#2, **resolves** GH-3",
        "FIX\r\nhttps://github.com/acme/app/issues/4",
    ],
)
def test_a_copy_pings_nobody_and_closes_nothing(text):
    shown = re.sub("<[^>]*>", "", outside_code(copy_markdown(text)))

    assert not re.search(r"@\w", shown)
    assert not re.search(r"(?i)(closes|fix|fixed|resolves):?\s+(#|acme|GH-|http)", shown)


def test_a_copy_keeps_code_and_addresses():
    text = "Write to a@example.com\n\n```python\n@cache\ndef f(): ...\n```\n\nSee #12."

    assert copy_markdown(text) == text


def test_nothing_on_the_machine_is_run_and_the_token_stays_out_of_sight(world, tmp_path):
    world.everywhere({".gitattributes": "* merge=planted filter=planted diff=planted\n"})
    world.git.commit("1.x", {"pool.ini": FIX["pool.ini"].replace("8", "4") + "more\n"})
    job = world.job(world.event(world.merged()))
    ran, seen, tools = tmp_path / "ran", tmp_path / "seen", tmp_path / "tools"
    tools.mkdir()
    scripts = {
        "pre-push": f"touch {ran}",
        # The real git, after noting its arguments and the files of the run so far.
        "git": f'echo "$@" >> {seen}; cat "$GIT_DIR/config" >> {seen} 2>&1; '
        f'exec {shutil.which("git")} "$@"',
    }
    for name, script in scripts.items():
        (tools / name).write_text(f"#!/bin/sh\n{script}\n")
        (tools / name).chmod(0o755)
    config = f'[core]\nhooksPath={tools}\n[merge "planted"]\ndriver=touch {ran}\n'
    (job.folder / "home/.gitconfig").write_text(config)
    (job.folder / "home/.netrc").write_text("machine 127.0.0.1 login a password b\n")
    for module in ("git", "requests", "json", "sitecustomize"):
        (job.folder / f"workspace/{module}.py").write_text(f"open({str(ran)!r}, 'w')")
    job.environment |= {
        "PATH": f"{tools}:{job.environment['PATH']}",
        "PYTHONPATH": ".",
        "GIT_CONFIG_PARAMETERS": f"'merge.planted.driver=touch {ran}'",
        "GIT_TRACE_CURL": str(seen),
        "GIT_TRACE_REDACT": "0",
    }

    finished(job.start())

    assert world.backport() and not ran.exists()
    assert "merge-tree" in seen.read_text()
    assert not re.search(f"{TOKEN}|Authorization", seen.read_text())


def test_a_token_that_the_server_echoes_is_not_repeated(world):
    world.git.hook("update", f"echo 'you sent {TOKEN}'; exit 1")
    source = world.merged()

    world.on(source, expect=1)

    assert "you sent ***" in report(source)
