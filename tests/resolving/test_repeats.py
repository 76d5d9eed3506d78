"""Two spellings of one declaration or key are a repeat too."""

import pytest

from tests.resolving.merges import by_the_rules, marked

JAVA, JAVA_END = "class A {\n  void f() {}\n", "}\n"
C = "int f() { return 1; }\n"


def after_both_add(path, above, on_target, in_change, below=""):
    file = marked(path, *(above + added + below for added in ("", on_target, in_change)))
    return [each.reason for each in by_the_rules([file]).declines.get(path, ())]


@pytest.mark.parametrize(
    ("path", "parameters", "repeats"),
    [
        ("A.java", "int b", True),
        ("A.java", "long a", False),
        ("a.cc", "int b", True),
        ("a.cc", "int *a", False),
        ("a.c", "char *a, int b", True),
    ],
)
def test_only_the_types_of_its_parameters_make_an_overload(path, parameters, repeats):
    above, below = (JAVA, JAVA_END) if path == "A.java" else (C, "")
    own, new = "\nint g(int a) {\n  return 2;\n}\n", f"\nint g({parameters}) {{\n  return 3;\n}}\n"

    assert after_both_add(path, above, own, new, below) == ["the result would repeat"] * repeats


@pytest.mark.parametrize(
    ("path", "own", "new", "repeats"),
    [
        ("A.java", "import java.util.List;", "import java.awt.List;", True),
        ("A.java", "import b.util.*;", "import c.util.*;", False),
        ("A.java", "import static b.B.of;", "import static c.C.of;", False),
        ("a.rs", "use b::X;", "use c::X;", True),
        ("a.rs", "use b::{X, Y};", "use b::X;", True),
        ("a.rs", "use b::X;", "use c::X as Y;", False),
    ],
)
def test_a_name_is_imported_once(path, own, new, repeats):
    above, below = ("use a::A;\n", "\nfn f() {}\n")
    if path == "A.java":
        above, below = "import a.A;\n", "\nclass B {}\n"

    found = after_both_add(path, above, f"{own}\n", f"{new}\n", below)

    assert found == ["the result would repeat"] * repeats


@pytest.mark.parametrize(
    ("path", "frame", "key"),
    [
        ("a.js", "const o = {\n%s};\n", "'c'"),
        ("a.rs", "const O: S = S {\n%s};\n", "c"),
    ],
)
def test_a_key_is_given_once(path, frame, key):
    sides = ("  a: 1,\n  b: 2,\n", f"  a: 1,\n  {key}: 2,\n", "  c: 1,\n  b: 2,\n")

    (decline,) = by_the_rules([marked(path, *(frame % each for each in sides))]).declines[path]

    assert (decline.reason, decline.name) == ("the result would repeat", "c")
