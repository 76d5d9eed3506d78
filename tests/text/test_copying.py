"""A copied description pings nobody, whatever its code blocks look like."""

import random
import re

from markdown_it import MarkdownIt

from backport.text.backport import copy_markdown, issue_references, qualified


def test_code_keeps_its_text_beside_lists_and_html():
    text = "<details>\n\n  ```python\n  @cache\n  ```\n\n</details>\n"

    assert copy_markdown(text) == text


def test_random_markdown_pings_nobody_and_leaves_no_block_open():
    rng = random.Random(3)
    pieces = ["\n", "\n", "\n", "```", "~~~", "`", " ", "  ", "- ", "> ", "@octo", "<div>", "a"]
    pieces += ["<!--", "-->", "<!-- -->"]
    for _ in range(1500):
        text = "".join(rng.choices(pieces, k=rng.randint(1, 14)))
        html = MarkdownIt().render(f"{copy_markdown(text)}\n\nOURS")
        shown = re.sub(r"(?s)<code.*?</code>", "", html)

        assert "OURS" in shown and not re.search(r"(?<!\w)@octo", shown), text


def test_the_longest_descriptions_are_copied_whole():
    dashes = "-" * 65_000 + " #7"
    tangle = "> # a\nb\n" * 8000 + "```\n@octo"

    assert issue_references(dashes, "https://github.com") == ["#7"]
    assert qualified(dashes, "a/b").endswith("- a/b#7")
    assert copy_markdown(tangle).endswith("b\n\\`\\`\\`\n@\u200bocto")
