"""A proposal that lacks a name is declined."""

import json

import pytest

from backport.model.picks import Applied, Resolved
from tests.picking.local import forked
from tests.resolving.picks import picked
from tests.terminal import backport

DECLINED = {
    "uses a word of a language that we cannot parse": (
        "a.rb",
        "LIMIT = 1\n\n\ngo 1\nuse 1\n",
        "\n\ngo 2\nuse 1\n",
        "LIMIT = 1\n\n\ngo 1\nuse LIMIT\n",
    ),
    "uses a variable only the source has": (
        "a.py",
        "a = 1\nlimit = 2\n",
        "a = 1\n",
        "a = 1\nlimit = 2\nb = limit\n",
    ),
    "uses it in an f-string": (
        "a.py",
        "a = 1\nlimit = 2\n",
        "a = 1\n",
        "a = 1\nlimit = 2\nb = f'{limit}'\n",
    ),
    "reassigns it from itself": (
        "a.py",
        "a = 1\nlimit = 2\n",
        "a = 1\n",
        "a = 1\nlimit = 2\nlimit = limit + 1\n",
    ),
    "passes it as a keyword": (
        "a.py",
        "a = 1\nlimit = 2\n",
        "a = 1\n",
        "a = 1\nlimit = 2\nrun(\n    limit=limit,\n)\n",
    ),
    "uses a helper only the source has": (
        "a.py",
        "def helper():\n    pass\n\n\nA = 0\na = 1\nb = 2\n",
        "A = 0\na = 5\nb = 2\n",
        "def helper():\n    pass\n\n\nA = 0\na = 1\nb = helper()\n",
    ),
    "uses a helper named like a builtin": (
        "a.py",
        "def format():\n    pass\n\n\nA = 0\na = 1\nb = 2\n",
        "A = 0\na = 5\nb = 2\n",
        "def format():\n    pass\n\n\nA = 0\na = 1\nb = format()\n",
    ),
    "uses an import only the source has": (
        "a.py",
        "import re\n\nA = 0\nb = 1\n",
        "\nA = 0\nb = 1\n",
        "import re\nimport sys\n\nA = 0\nb = re.I\n",
    ),
    "uses a local that the target has only elsewhere": (
        "a.py",
        "def f(n):\n    pass\ndef g():\n    n = 1\n    go()\n",
        "def f(n):\n    pass\ndef g():\n    go()\n",
        "def f(n):\n    pass\ndef g():\n    n = 1\n    check(n)\n    go()\n",
    ),
    "uses a name the target renamed": ("a.py", "new = 1\n", "old = 1\n", "new = 1\nf(new)\n"),
    "renames what the target's line uses": (
        "a.py",
        "old = 1\nb = 2\n",
        "old = 1\nb = old\n",
        "new = 1\nb = 2\n",
    ),
    "removes an import the target uses": (
        "a.py",
        "import os\nimport re\n\nA = 0\n",
        "import re\n\nA = re.I\n",
        "import os\n\nA = 0\n",
    ),
}


def is_proposed(history, path, base, ours, theirs):
    forked(history, {path: base}, {path: ours})
    result = picked(history, history.commit("main", {path: theirs}))
    assert not isinstance(result, Applied)
    return isinstance(result, Resolved)


@pytest.mark.parametrize("file", DECLINED.values(), ids=DECLINED)
def test_a_name_of_the_file_itself_must_be_on_the_target(history, file):
    assert not is_proposed(history, *file)


@pytest.mark.parametrize("both_declare", [False, True])
@pytest.mark.parametrize(
    ("path", "opening", "declaration", "closing"),
    [
        ("a.c", "void f(void)\n{\n", "char *v = get();", "}\nvoid g(char *v)\n{\n  use(v);\n}\n"),
        ("a.c", "void f(void)\n{\nagain:\n", "int u, v;", "}\nint g(int v) { use(v); }\n"),
        ("A.java", "class A {\n void f() {\n", "List<T> v = get();", " }\n void g(T v) {}\n}\n"),
        ("a.go", "func f() {\n", "v, err := get()", "}\nfunc g(v int) {}\n"),
        ("a.ts", "function f() {\n", "const { u, v } = get();", "}\nfunction g(v) {}\n"),
        ("a.py", "class A:\n def f(self):\n", "v = get()", " def g(self, v): ...\n"),
    ],
)
def test_a_local_must_be_in_the_same_function_on_the_target(
    history, path: str, opening: str, declaration: str, closing: str, both_declare: bool
) -> None:
    def version(declares: bool, first: str, second: str) -> str:
        body = [declaration] * declares + ["start();", "wait();", first, second]
        return opening + "".join(f"  {line}\n" for line in body) + closing

    file = (
        path,
        version(True, "go(1);", "use(1);"),
        version(both_declare, "go(2);", "use(1);"),
        version(True, "go(1);", "use(v);"),
    )

    assert is_proposed(history, *file) == both_declare


@pytest.mark.parametrize("removed_by_change", [False, True])
@pytest.mark.parametrize(
    ("path", "template", "parameter"),
    [
        ("a.py", "def f(\n  p: Map[K, V],%s\n):\n  pass\n%sdef g(v): ...\n", " v=1"),
        ("a.go", "func (r *R) f(p int%s) {\n  start()\n%s}\nfunc g(v int) {}\n", ", v int"),
        ("a.c", "int f(int p%s)\n{\n%s}\nint g(int v);\n", ", const T *v"),
        ("a.js", "class A {\n f(p%s) {\n  start()\n%s }\n g(v) {}\n}\n", ", v"),
    ],
)
def test_one_side_uses_a_parameter_that_the_other_lacks(
    history, path: str, template: str, parameter: str, removed_by_change: bool
) -> None:
    base = template % (parameter, "  go(1);\n  use(1);\n")
    lacks = template % ("", "  go(2);\n  use(1);\n")
    uses = template % (parameter, "  go(1);\n  use(v);\n")
    ours, theirs = (uses, lacks) if removed_by_change else (lacks, uses)

    assert not is_proposed(history, path, base, ours, theirs)


@pytest.mark.parametrize("still_used", [False, True])
@pytest.mark.parametrize("spec", ['"io"', '"x.org/io/v2"', '"x.org/go-io"', 'io "x.org/other"'])
def test_a_go_import_goes_only_with_its_last_use(history, spec: str, still_used: bool) -> None:
    def version(imports: list[str], first: str, last: str) -> str:
        block = "".join(f"\t{each}\n" for each in imports)
        return f"import (\n{block})\n\nvar a = {first}\n\nfunc f() {{}}\n\nvar b = {last}\n"

    file = (
        "a.go",
        version([spec], "io.EOF", "0"),
        version([spec, '"os"'], "io.EOF", "os.Is(io.EOF)" if still_used else "os.Args"),
        version([], "nil", "0"),
    )

    assert is_proposed(history, *file) != still_used


@pytest.mark.parametrize("used_in", ["a.py", "cleanly_merged.py"])
@pytest.mark.parametrize("on_target", [False, True])
def test_a_helper_in_an_untouched_file_must_be_on_the_target(history, on_target, used_in):
    text, helper = "import util\n\na = %s\nb = %s\n", {"util.py": "def helper(): ...\n"}
    forked(history, {"a.py": text % (1, 2), "util.py": ""}, {"a.py": text % (5, 2)})
    brought = history.commit("main", helper)
    if on_target:
        history.commit("1.x", helper)
    fix = history.commit("main", {"a.py": text % (1, 3)} | {used_in: text % (1, "util.helper()")})

    answer = json.loads(backport(history, "try", fix, "--onto", "1.x", "--json")[1])

    lacking = ("conflicted", [{"name": "helper", "path": "util.py", "commit": brought}])
    assert (answer["status"], answer["lacks"]) == (("resolved", []) if on_target else lacking)


def test_a_partial_clone_still_gets_its_proposal_and_a_warning(history):
    text = "import util\n\na = %s\nb = %s\n"
    forked(history, {"a.py": text % (1, 2), "util.py": "A = 1\n"}, {"a.py": text % (5, 2)})
    history.commit("main", {"util.py": "def helper(): ...\n"})
    fix = history.commit("main", {"a.py": text % (1, "util.helper()")})
    blob = history.git("rev-parse", "main:util.py")
    next(history.path.rglob(blob[2:])).unlink()

    status, said, _ = backport(history, "try", fix, "--onto", "1.x")

    assert status == 0 and "Not every name in" in said
