"""Each name in the source means one thing."""

import ast
from collections import Counter

from tests.standin.runner import ROOT

FILES = [file for file in (ROOT / "backport").rglob("*.py") if file.name != "__init__.py"]


def repeated(names):
    counts = Counter(names)
    assert len(counts) > 50
    return [name for name, count in counts.items() if count > 1]


def test_no_file_needs_its_folder_to_tell_it_from_another():
    assert repeated(file.name for file in FILES) == []


def test_no_two_public_classes_share_a_name():
    nodes = (node for file in FILES for node in ast.parse(file.read_text()).body)
    names = (node.name for node in nodes if isinstance(node, ast.ClassDef))

    assert repeated(name for name in names if not name.startswith("_")) == []
