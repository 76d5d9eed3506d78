"""The manual agrees with the product."""

import ast
import re

import yaml
from pydantic import SecretStr

from backport.config.settings import Settings
from backport.model.picks import RULES
from tests import demo
from tests.standin.runner import ROOT, declared_inputs


def read(name):
    return (ROOT / name).read_text()


def table(section):
    return re.findall(r"(?m)^\| `(\w+)` \| ([^|]*?) ?\|", section)


def test_the_reference_the_action_and_the_settings_agree():
    inputs, _, outputs = read("docs/reference.md").partition("## Outputs")
    documented = {name: re.sub(r"^(`+)(.*)\1$", r"\2", cell) for name, cell in table(inputs)}
    defaults = {"github_token": "${{ github.token }}"}
    for name, field in Settings.model_fields.items():
        value = (
            field.default.get_secret_value()
            if isinstance(field.default, SecretStr)
            else field.default
        )
        defaults.setdefault(name, str(value).lower() if isinstance(value, bool) else value)

    assert documented == declared_inputs() == defaults
    assert [name for name, _ in table(outputs)] == list(
        yaml.safe_load(read("action.yml"))["outputs"]
    )


def test_the_readme_shows_the_linted_workflow():
    assert read("examples/minimal.yml") in read("README.md")


def test_every_rule_is_described():
    assert all(f"| `{rule}` |" in read("docs/conflicts.md") for rule in RULES)


def test_troubleshooting_quotes_real_messages():
    trees = (ast.parse(file.read_text()) for file in (ROOT / "backport").rglob("*.py"))
    texts = [str(n.value) for tree in trees for n in ast.walk(tree) if isinstance(n, ast.Constant)]
    tables = re.findall(r"(?m)^\| Message \|.*\n.*\n((?:\|.*\n)+)", read("docs/troubleshooting.md"))
    cells = re.findall(r"(?m)^\| (.*?) \|", "".join(tables))

    assert len(cells) > 30
    for message in (part for cell in cells for part in cell.split(", ")):
        assert any(message.removeprefix("Could not ") in text for text in texts), message


def test_links_between_pages_lead_somewhere():
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / path if path else page
            assert target.exists(), (page, path)
            if anchor:
                headings = re.findall(r"(?m)^#+ (.*)", target.read_text())
                assert anchor in [
                    re.sub(r"[^\w-]", "", h.lower().replace(" ", "-")) for h in headings
                ], (
                    page,
                    anchor,
                )


def test_the_demo_tells_the_whole_story(capsys):
    demo.main()

    story = [
        "applies once #41 is backported",
        "[Backport 2.x] Stop the pool",
        "`outstanding` is 2",
        "Waiting for #44",
        "#45 is open",
        "`outstanding` is 0",
        "`/backport skip 1.x`",
        "2 suggestions",
    ]
    assert re.search(".*".join(map(re.escape, story)), capsys.readouterr().out, re.DOTALL)


def test_the_readme_lists_every_page():
    assert all(f"(docs/{page.name})" in read("README.md") for page in ROOT.glob("docs/*.md"))
