"""What no proposal may do, on seeded random edits to files of named groups of unique items."""

import ast
import json
import random
import tomllib
from collections import Counter
from functools import cache

import pytest
import yaml

from backport.model.picks import PathPolicy
from backport.resolving.syntax.readers import GRAMMARS
from backport.resolving.syntax.tree_reader import parser_for
from tests.picking.local import forked
from tests.resolving.merges import by_the_rules, marked, merged_by_git
from tests.resolving.picks import picked, reasons

ROUNDS = 80


def blocks(opening, item, closing="", head="", foot=""):
    def write(groups):
        each = (
            opening % name + "".join(item % i for i in items) + closing for name, items in groups
        )
        return head + "".join(each) + foot

    return write


WRITERS = {
    "a.py": blocks("def %s():\n", "    %s()\n", "\n\n"),
    "a.go": blocks("func %s() {\n", "\t%s()\n", "}\n\n", head="package a\n\n"),
    "a.ts": blocks("function %s(): void {\n", "  %s();\n", "}\n"),
    "a.js": blocks("const %s = () => {\n", "  %s();\n", "};\n"),
    "a.c": blocks("void %s(void)\n{\n", "\t%s();\n", "}\n"),
    "a.rs": blocks("fn %s() {\n", "    %s();\n", "}\n"),
    "A.java": blocks("  void %s() {\n", "    %s();\n", "  }\n", head="class A {\n", foot="}\n"),
    "a.yml": blocks("%s:\n", "  %s: 1\n"),
    "a.toml": blocks("[%s]\n", "%s = 1\n"),
    "a.ini": blocks("[%s]\n", "%s = 1\n"),
    "a.json": lambda groups: json.dumps({g: dict.fromkeys(i, 1) for g, i in groups}, indent=1),
}


def edited(groups, chance):
    """Both sides draw on few new names, so that they often add the same thing."""
    groups = [(name, list(items)) for name, items in groups]
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(groups))
        items = groups[at][1]
        group, item = f"group_{chance.choice('xyz')}", f"item_{chance.choice('uvwxyz')}"
        used = {word for each, inside in groups for word in (each, *inside)}
        match chance.randrange(7):
            case 0 | 1 if item not in used:
                items.insert(chance.randint(0, len(items)), item)
            case 2 if item not in used:
                items[chance.randrange(len(items))] = item
            case 3 if len(items) > 1:
                del items[chance.randrange(len(items))]
            case 4 if not {group, item} & used:
                groups.insert(chance.randint(0, len(groups)), (group, [item]))
            case 5 if len(groups) > 1:
                del groups[at]
            case 6 if group not in used:
                groups[at] = (group, items)
    return groups


@cache
def proposals(path):
    """The three versions as groups, with each text that the rules or a union propose."""
    chance, found = random.Random(path), []
    base = [(f"group_{g}", [f"item_{g}{n}" for n in range(2)]) for g in "abc"]
    for _ in range(ROUNDS):
        versions = (base, edited(base, chance), edited(base, chance))
        if file := merged_by_git(path, *map(WRITERS[path], versions)):
            for policies in ((), [PathPolicy("*", "union")]):
                resolutions = by_the_rules([file], policies=policies).resolutions
                found += [(*versions, each.content.decode()) for each in resolutions]
    assert len(found) >= 8, "too few proposals to show anything"
    return found


def words_in(text):
    plain = "".join(char if char.isalnum() or char == "_" else " " for char in text)
    return [word for word in plain.split() if word.startswith(("group_", "item_"))]


def homes(groups):
    return {item: name for name, items in groups for item in items}


every_language = pytest.mark.parametrize("path", WRITERS)


@pytest.mark.parametrize("path", [path for path in WRITERS if path != "a.ini"])
def test_no_proposal_has_a_syntax_error(path):
    suffix = path[1:]
    loaders = {
        ".py": ast.parse,
        ".json": json.loads,
        ".toml": tomllib.loads,
        ".yml": yaml.safe_load,
    }
    for *_, text in proposals(path):
        if suffix in loaders:
            loaders[suffix](text)
        else:
            assert not parser_for(*GRAMMARS[suffix]).parse(text.encode()).root_node.has_error, text


@every_language
def test_no_proposal_repeats_a_key_or_declaration(path):
    for *_, text in proposals(path):
        assert all(n == 1 for word, n in Counter(words_in(text)).items() if "group" in word), text


@every_language
def test_no_proposal_repeats_what_the_target_already_received(path):
    for _, ours, theirs, text in proposals(path):
        own, new = homes(ours), homes(theirs)
        for item, count in Counter(words_in(text)).items():
            assert count == 1 or own.get(item) != new.get(item), text


@every_language
def test_no_proposal_puts_a_line_under_another_key_or_function(path):
    for base, ours, theirs, text in proposals(path):
        old, own, new = homes(base), homes(ours), homes(theirs)
        renamed = {(old[item], new[item]) for item in old if item in new}
        group = None
        for word in words_in(text):
            if word.startswith("group_"):
                group = word
            else:
                homes_allowed = (own.get(word), new.get(word))
                assert group in homes_allowed or (own.get(word), group) in renamed, text


def go(*names):
    return "package a\n" + "".join(f"\nfunc {name}() {{\n\twork()\n}}\n" for name in names)


UNSOUND = {
    "a call that the target has": (
        "a.py",
        "def f():\n    log(1)\n",
        "def f():\n    log(1)\n    charge()\n",
        "def f():\n    charge()\n    log(2)\n",
    ),
    "a key that the target has": (
        "a.json",
        '{\n"a": 1,\n"z": 1\n}\n',
        '{\n"b": 1,\n"a": 1,\n"z": 1\n}\n',
        '{\n"b": 1,\n"z": 1\n}\n',
        '{\n"b": 1,\n"z": 1\n}\n',
    ),
    "functions around one that the target lacks": (
        "a.go",
        go(*"BD"),
        go("D"),
        go(*"ABCD"),
        go(*"ACD"),
    ),
    "a key that the target replaced": (
        "a.yml",
        "staging:\n  host: a\n",
        "production:\n  port: 1\n",
        "staging:\n  host: a\n  debug: true\n",
    ),
    "an entry that the target has released": (
        "CHANGELOG.md",
        "## Unreleased\n- Main.\n\n## 1.0\n- Old.\n",
        "## Unreleased\n\n## 1.1\n- The fix.\n\n## 1.0\n- Old.\n",
        "## Unreleased\n- Main.\n- The fix.\n\n## 1.0\n- Old.\n",
    ),
    "a repeated keyword argument": (
        "a.py",
        "f(\n    a=1,\n    b=1,\n)\n",
        "f(\n    a=1, c=2,\n    b=1,\n)\n",
        "f(\n    a=1,\n    b=1, c=3,\n)\n",
    ),
}


@pytest.mark.parametrize("name", UNSOUND)
def test_a_known_trap_is_settled_rightly_or_declined(name):
    path, base, ours, theirs, *right = UNSOUND[name]

    found = by_the_rules([marked(path, base, ours, theirs)])

    assert [each.content.decode() for each in found.resolutions] in ([], right)


@pytest.mark.parametrize("path", ["a.go", "a.js"])
def test_a_missing_name_is_seen_after_a_backtick_string(history, path):
    text = "var s = `/*`\n%s\nvar k = 0\nvar a = %s\nvar b = %s\n"
    forked(history, {path: text % ("var limit = 1\n", 1, 1)}, {path: text % ("", 2, 1)})

    result = picked(history, history.commit("main", {path: text % ("var limit = 1\n", 1, "limit")}))

    assert reasons(result) == ["the change uses a name that the target lacks,"]
