"""The conflict rules, on conflicts that git itself marks."""

import random

import pytest

from backport.formats.lines import diff, with_edits
from backport.model.picks import RULES, Clash, UnmergedFile
from backport.resolving.proposal import MAX_CLASHES, MAX_FILE_LINES
from tests.resolving.merges import as_bytes, by_the_rules, marked


def settle(files, others):
    """The resolutions, or None if any file is declined."""
    found = by_the_rules(files, others)
    assert all(found.declines.values()), "a file was declined with no reason"
    return None if found.declines else found.resolutions


def settled(file):
    found = by_the_rules([file])
    assert not found.declines
    clashes = [part for part in file.parts if isinstance(part, Clash)]
    assert [each.clash for each in found.resolutions[0].clashes] == clashes
    return found.resolutions[0]


# name: path, base, ours, theirs, result
RESOLVED = {
    "touching-edits": {
        "neighbouring lines": (
            "app.py",
            "a = 1\nb = 2\nc = 3\n",
            "a = 1\nb = 20\nc = 3\n",
            "a = 1\nb = 2\nc = b + 30\n",
            "a = 1\nb = 20\nc = b + 30\n",
        ),
        "plain words": (
            "list.txt",
            "one\ntwo\nthree\n",
            "one\nTWO\nthree\n",
            "one\ntwo\nand a half\nthree\n",
            "one\nTWO\nand a half\nthree\n",
        ),
        "edit beside a line only the source has": (
            "app.py",
            "a = 1\nb = 2\nc = 3\n",
            "a = 1\nc = 3\n",
            "a = 1\nb = 2\nc = 30\n",
            "a = 1\nc = 30\n",
        ),
        "edit beside a line only the target has": (
            "pool.ini",
            "size = 1\n",
            "size = 1\nlegacy = yes\n",
            "size = 2\n",
            "size = 2\nlegacy = yes\n",
        ),
        "a second import from one module": (
            "a.py",
            "from m import a\n",
            "from m import a, b\n",
            "from m import a\nfrom m import c\n",
            "from m import a, b\nfrom m import c\n",
        ),
        "a checksum beside another module's": (
            "go.sum",
            "x/a v2.0.0 h1:A2=\nx/b v1.0.0 h1:B1=\n",
            "x/a v1.0.0 h1:A1=\nx/b v1.0.0 h1:B1=\n",
            "x/a v2.0.0 h1:A2=\nx/b v2.0.0 h1:B2=\n",
            "x/a v1.0.0 h1:A1=\nx/b v2.0.0 h1:B2=\n",
        ),
        "a parameter that both have": (
            "A.java",
            "class A {\n  void f(int n, int m) {\n    go(1);\n  }\n}\n",
            "class A {\n  void f(long n) {\n    go(1);\n  }\n}\n",
            "class A {\n  void f(int n, int m) {\n    go(n);\n  }\n}\n",
            "class A {\n  void f(long n) {\n    go(n);\n  }\n}\n",
        ),
        "a member or keyword named like a missing parameter": (
            "a.py",
            "def f(p, n):\n    pass\n    a = 1\n    go()\ndef g(n): ...\n",
            "def f(p):\n    pass\n    a = 2\n    go()\ndef g(n): ...\n",
            "def f(p, n):\n    pass\n    a = 1\n    go(n=p.n)\ndef g(n): ...\n",
            "def f(p):\n    pass\n    a = 2\n    go(n=p.n)\ndef g(n): ...\n",
        ),
        "deletion": ("a.cfg", "a=1\nb=2\nc=3\n", "a=1\nb=5\nc=3\n", "a=1\nb=2\n", "a=1\nb=5\n"),
        "no final newline": ("a.cfg", "a=1\nb=2", "a=5\nb=2", "a=1\nb=7", "a=5\nb=7"),
        "appends to an open line": ("a.cfg", "a=1", "a=5", "a=1\nb=2\n", "a=5\nb=2\n"),
        "other encodings": (
            "a.cfg",
            b"a=\xe9\nb=\xff\x85\x0c\r1\n",
            b"a=\xe8\nb=\xff\x85\x0c\r1\n",
            b"a=\xe9\nb=\xfe\x85\x0c\r1\n",
            b"a=\xe8\nb=\xfe\x85\x0c\r1\n",
        ),
        "a missing name only in a comment and a string": (
            "app.py",
            "helper = 1\nb = 2\n",
            "b = 2\n",
            "helper = 1\nb = 'helper'  # helper\n",
            "b = 'helper'  # helper\n",
        ),
    },
    "missing-neighbours": {
        "after": ("a.txt", "a\nb\nc\n", "a\nc\n", "a\nb\nnew\nc\n", "a\nnew\nc\n"),
        "between": ("a.txt", "a\nb\nc\nd\n", "a\nd\n", "a\nb\nnew\nc\nd\n", "a\nnew\nd\n"),
        "a function with the same local names": (
            "app.py",
            "A = 1\n\ndef f(x):\n    y = x\n    return y\n",
            "A = 1\n",
            "A = 1\n\ndef f(x):\n    y = x\n    return y\n\ndef g(x):\n    y = -x\n    return y\n",
            "A = 1\n\ndef g(x):\n    y = -x\n    return y\n",
        ),
        "a key beside a list the target lacks": (
            "a.yml",
            "a:\n- 1\nb:\n- 2\n",
            "a:\n- 1\n",
            "a:\n- 1\nb:\n- 2\nc:\n- 3\n",
            "a:\n- 1\nc:\n- 3\n",
        ),
        "a whole stage": (
            "Dockerfile",
            "FROM a\nFROM b\nRUN x\n",
            "FROM a\n",
            "FROM a\nFROM b\nRUN x\n# Docs\nFROM c\n",
            "FROM a\n# Docs\nFROM c\n",
        ),
        "a local of its own": (
            "a.c",
            "void f()\n{\n\tgo();\n\tint n = 1;\n}\n",
            "void f()\n{\n\tgo();\n}\n",
            "void f()\n{\n\tgo();\n\tint n = 1;\n\tchar *s = 0;\n\tuse(s);\n}\n",
            "void f()\n{\n\tgo();\n\tchar *s = 0;\n\tuse(s);\n}\n",
        ),
        "an item with the same keys": (
            "ci.yml",
            "steps:\n- name: lint\n  run: flake\n",
            "steps:\n",
            "steps:\n- name: lint\n  run: flake\n- name: check\n  run: tox\n",
            "steps:\n- name: check\n  run: tox\n",
        ),
    },
    "already-deleted": {
        "some are gone": ("a.txt", "a\nb\nc\nd\n", "a\nc\nd\n", "a\nd\n", "a\nd\n"),
        "more are gone": ("a.txt", "a\nb\nc\nd\n", "a\nd\n", "a\nc\nd\n", "a\nd\n"),
    },
    "already-applied": {
        "one of two edits": (
            "a.cfg",
            "a=1\nb=2\nc=3\n",
            "a=5\r\nb=2\r\nc=3\r\n",
            "a=5\nb=2\nc=7\n",
            "a=5\r\nb=2\r\nc=7\r\n",
        ),
    },
    "whitespace": {
        "CRLF on the target": ("a.py", "a\nb\n", "a\r\nb\r\n", "a\nc\nd\n", "a\r\nc\r\nd\r\n"),
        "CRLF on the source": ("a.py", "a\r\nb\r\n", "a\nb\n", "a\r\nc\r\n", "a\nc\n"),
        "CRLF and no final newline": ("a.py", "a\nb", "a\r\nb", "a\nb\nc", "a\r\nb\r\nc"),
        "trailing space": ("a.py", "a = 1\n", "a = 1  \n", "a = 2\n", "a = 2\n"),
        "inner space": ("a.py", "f(a, 1)\n", "f(a,1)\n", "f(a, 2)\n", "f(a, 2)\n"),
        "tabs for spaces": (
            "a.py",
            "def f(x):\n    return x\n",
            "def f(x):\n\treturn x\n",
            "def f(x):\n    if x:\n        return 1\n    return x\n",
            "def f(x):\n\tif x:\n\t\treturn 1\n\treturn x\n",
        ),
        "two spaces for four": (
            "a.yml",
            "a:\n    b: 1\n",
            "a:\n  b: 1\n",
            "a:\n    b: 2\n",
            "a:\n  b: 2\n",
        ),
        "a shifted block where depth has no meaning": (
            "a.c",
            "{\n  a();\n    b(1);\n}\n",
            "{\n  a();\n  b(1);\n}\n",
            "{\n  a();\n    b(2);\n}\n",
            "{\n  a();\n  b(2);\n}\n",
        ),
        "a new final newline": ("a.cfg", "a=1", "a=2", "a=1\n", "a=2\n"),
    },
    "imports": {
        "beside one only the source has": (
            "a.py",
            "import os\nimport re\n\nos.sep\n",
            "import os\n\nos.sep\n",
            "import os\nimport re\nimport sys\n\nos.sep\n",
            "import os\nimport sys\n\nos.sep\n",
        ),
        "the target has none": (
            "a.py",
            "import re\nA = 1\n",
            "A = 1\n",
            "import re\nimport sys\nA = 1\n",
            "import sys\nA = 1\n",
        ),
        "both add one": (
            "a.py",
            "import abc\n",
            "import abc\nimport sys\n",
            "import abc\nimport re\n",
            "import abc\nimport re\nimport sys\n",
        ),
        "names on one line": (
            "a.py",
            "from m import a, b, e\n",
            "from m import a, d, e\n",
            "from m import a, b, c\n",
            "from m import a, c, d\n",
        ),
        "names on several lines": (
            "a.py",
            "from m import a, b\n",
            "from m import (\n    a,\n    d,\n)\n",
            "from m import a, b, c\n",
            "from m import (\n    a,\n    c,\n    d,\n)\n",
        ),
        "Go": (
            "a.go",
            'import (\n\t"fmt"\n)\n',
            'import (\n\t"fmt"\n\t"io"\n)\n',
            'import (\n\t"fmt"\n\t"os"\n)\n',
            'import (\n\t"fmt"\n\t"io"\n\t"os"\n)\n',
        ),
        "C": (
            "a.c",
            "#include <a.h>\n",
            "#include <a.h>\n#include <c.h>\n",
            "#include <a.h>\n#include <b.h>\n",
            "#include <a.h>\n#include <b.h>\n#include <c.h>\n",
        ),
        "JavaScript": (
            "a.js",
            "import { a, b } from 'm';\n",
            "import { a } from 'm';\n",
            "import { a, b, c } from 'm';\n",
            "import { a, c } from 'm';\n",
        ),
    },
    "new-definition": {
        "both add a function": (
            "a.py",
            "def f():\n    return 1\n",
            "def f():\n    return 1\n\n\ndef own():\n    return 2\n",
            "def f():\n    return 1\n\n\n# New.\ndef g():\n    return 3\n",
            "def f():\n    return 1\n\n\ndef own():\n    return 2\n"
            "\n\n# New.\ndef g():\n    return 3\n",
        ),
        "above a signature that the target wraps": (
            "a.py",
            "A = 1\ndef f(a, b):\n    return 1\n",
            "A = 1\ndef f(\n    a, c\n):\n    return 1\n",
            "A = 1\ndef g():\n    return 3\ndef f(a, b):\n    return 1\n",
            "A = 1\ndef g():\n    return 3\ndef f(\n    a, c\n):\n    return 1\n",
        ),
    },
    "version-bump": {
        "an upper bound": (
            "requirements.txt",
            "a>=1.2,<1.9\nb==2.0\n",
            "a>=1.0,<=1.7  # ours\nb==1.0\n",
            "a>=1.2,<1.10\nb==2.0\n",
            "a>=1.0,<1.10  # ours\nb==1.0\n",
        ),
        "package.json": (
            "web/package.json",
            '{\n"a": "^4.2.0"\n}\n',
            '{\n"a": "^4.1.0"\n}\n',
            '{\n"a": "^4.2.1"\n}\n',
            '{\n"a": "^4.2.1"\n}\n',
        ),
    },
    "changelog": {
        "beside entries the target lacks": (
            "CHANGELOG.md",
            "# Log\n\n## Unreleased\n\n### Fixed\n\n- Main.\n\n## 1.0\n\n- Old.\n",
            "# Log\n\n## Unreleased\n\n### Fixed\n\n- Own.\n\n## 1.0\n\n- Old.\n",
            "# Log\n\n## Unreleased\n\n### Fixed\n\n- Main.\n- New,\n  long.\n\n## 1.0\n\n- Old.\n",
            "# Log\n\n## Unreleased\n\n### Fixed\n\n- Own.\n- New,\n  long.\n\n## 1.0\n\n- Old.\n",
        ),
        "an empty section": (
            "CHANGELOG.md",
            "## Unreleased\n\n- Main.\n\n## 1.0\n\n- Old.\n",
            "## Unreleased\n\n## 1.0\n\n- Old.\n",
            "## Unreleased\n\n- New.\n- Main.\n\n## 1.0\n\n- Old.\n",
            "## Unreleased\n\n- New.\n\n## 1.0\n\n- Old.\n",
        ),
        "a group the target lacks": (
            "CHANGELOG.md",
            "## Unreleased\n\n### Added\n- Big.\n\n### Fixed\n- Main.\n\n## 1.0\n- Old.\n",
            "## [Unreleased 1.x]\n\n## 1.0\n- Old.\n",
            "## Unreleased\n\n### Added\n- Big.\n\n### Fixed\n- Main.\n- New.\n\n## 1.0\n- Old.\n",
            "## [Unreleased 1.x]\n\n### Fixed\n- New.\n\n## 1.0\n- Old.\n",
        ),
        "never under a released version": (
            "CHANGELOG.md",
            "# Log\n\n## Unreleased\n\n### Fixed\n\n- Main.\n",
            "# Log\n\n## 1.0.1\n\n### Fixed\n\n- Own.\n",
            "# Log\n\n## Unreleased\n\n### Fixed\n\n- Main.\n- New.\n",
            "# Log\n\n## Unreleased\n\n### Fixed\n\n- New.\n\n## 1.0.1\n\n### Fixed\n\n- Own.\n",
        ),
        "a heading at the very top": (
            "CHANGELOG.md",
            "## Unreleased\n- Main.\n\n## 1.0\n- Old.\n",
            "## 1.0\n- Old.\n",
            "## Unreleased\n- Main.\n- New.\n\n## 1.0\n- Old.\n",
            "## Unreleased\n- New.\n\n## 1.0\n- Old.\n",
        ),
        "reStructuredText with CRLF": (
            "CHANGES.rst",
            "2.0 (unreleased)\n================\n\n- Main.\n",
            "1.1 (unreleased)\r\n================\r\n\r\n- Own.\r\n\r\n- Too.\r\n",
            "2.0 (unreleased)\n================\n\n- New.\n\n- Main.\n",
            "1.1 (unreleased)\r\n================\r\n\r\n- New.\r\n\r\n- Own.\r\n\r\n- Too.\r\n",
        ),
        "plain text": (
            "NEWS",
            "Unreleased\n  Fixed:\n    * Main\n  Added:\n    * Big\n\nVersion 1.0\n  * Old\n",
            "Unreleased\n  Fixed:\n    * Own\n\nVersion 1.0\n  * Old\n",
            "Unreleased\n  Fixed:\n    * Main\n    * New\n  Added:\n    * Big\n\n"
            "Version 1.0\n  * Old\n",
            "Unreleased\n  Fixed:\n    * Own\n    * New\n\nVersion 1.0\n  * Old\n",
        ),
        "unreleased, said beneath the version": (
            "CHANGES.rst",
            "Version 2.0\n---\n\nUnreleased\n\n- Main.\n",
            "Version 1.1\n---\n\nUnreleased\n\nVersion 1.0\n---\n\n- Old.\n",
            "Version 2.0\n---\n\nUnreleased\n\n- Main.\n- New.\n- Too.\n",
            "Version 1.1\n---\n\nUnreleased\n\n- New.\n- Too.\n\nVersion 1.0\n---\n\n- Old.\n",
        ),
        "a sub-bullet and an entry": (
            "CHANGELOG.md",
            "## Unreleased\n- Parser:\n  - Main.\n",
            "## Unreleased\n- Parser:\n  - Own.\n",
            "## Unreleased\n- Parser:\n  - Main.\n  - New.\n- Too.\n",
            "## Unreleased\n- Parser:\n  - Own.\n  - New.\n- Too.\n",
        ),
        "a sub-bullet under a label the target lacks": (
            "CHANGELOG.md",
            "## Unreleased\n- Parser:\n  - Main.\n",
            "## Unreleased\n- Lexer:\n  - Own.\n",
            "## Unreleased\n- Parser:\n  - Main.\n  - New.\n",
            "## Unreleased\n- Lexer:\n  - Own.\n- Parser:\n  - New.\n",
        ),
        "entries above the first heading": (
            "CHANGELOG.md",
            "* Main.\n",
            "## 1.0\n\n* Old.\n",
            "* New.\n\n* Too.\n\n* Main.\n",
            "* New.\n\n* Too.\n\n## 1.0\n\n* Old.\n",
        ),
        "an author who has written on both branches": (
            "CHANGELOG.md",
            "* Main.\n\n  *Ann*\n",
            "* Own.\n\n  *Bo*\n\n## 1.0\n",
            "* New.\n\n  *Bo*\n\n* Main.\n\n  *Ann*\n",
            "* New.\n\n  *Bo*\n\n* Own.\n\n  *Bo*\n\n## 1.0\n",
        ),
        "amid entries that the target lacks": (
            "CHANGELOG.md",
            "* Main.\n* Early.\n",
            "* Own.\n* Older.\n",
            "* Main.\n* New.\n* Early.\n",
            "* New.\n* Own.\n* Older.\n",
        ),
        "no headings": ("CHANGES", "Main\nOld\n", "Old\n", "New\nMain\nOld\n", "New\nOld\n"),
        "another title on the target": (
            "CHANGELOG.md",
            "# Changelog\n\n## Unreleased\n\n- Main.\n",
            "# Changelog for 1.x\n\n## Unreleased\n\n- Own.\n",
            "# Changelog\n\n## Unreleased\n\n- Main.\n- New.\n",
            "# Changelog for 1.x\n\n## Unreleased\n\n- Own.\n- New.\n",
        ),
    },
}

# name: path, base, ours, theirs
DECLINED = {
    "same line": ("a.py", "a = 1\n", "a = 2\n", "a = 3\n"),
    "lowers a version": ("requirements.txt", "a==1.2\n", "a==1.4\n", "a==1.3\n"),
    "crosses the bounds": ("requirements.txt", "a>=1.0,<3.0\n", "a>=0.9,<1.5\n", "a>=2.0,<3.0\n"),
    "the project's own version": (
        "pyproject.toml",
        'version = "2.0"\n',
        'version = "1.4"\n',
        'version = "2.1"\n',
    ),
    "a number outside a list of dependencies": ("a.ini", "x = 1.2\n", "x = 1.1\n", "x = 1.3\n"),
    "both add a function of one name": (
        "a.py",
        "A = 1\n",
        "A = 1\ndef f():\n    return 2\n",
        "A = 1\ndef f():\n    return 3\n",
    ),
    "beside a line that the target rewrote": (
        "a.cfg",
        "a=1\nb=2\n",
        "a=5\nc=1\nd=1\ne=1\nb=2\n",
        "a=1\nb=7\n",
    ),
    "beside a line that the target has elsewhere": (
        "a.cfg",
        "a=1\nb=2\nc=3\nd=4\ne=5\n",
        "b=2\nc=3\nd=4\ne=5\na=1\n",
        "a=1\nn=0\nb=2\nc=3\nd=4\ne=5\n",
    ),
    "text beside a passage that the target lacks": (
        "a.md",
        "One.\n\nTwo,\nand more.\n",
        "One.\n",
        "One.\n\nTwo,\nand more.\n\nSo three.\n",
    ),
    "both insert": ("a.py", "a = 1\n", "a = 1\nb = 2\n", "a = 1\nc = 3\n"),
    "both insert, one also edits": ("a.py", "a = 1\n", "a = 5\nb = 2\n", "a = 1\nc = 3\n"),
    "both edit or insert at one point": (
        "a.py",
        "a = 1\n",
        "a = 1\nb = 2\n",
        "a = 5\nc = 3\n",
    ),
    "edits a line the target lacks": ("a.txt", "a\nb\nc\n", "a\nc\n", "a\nB\nc\n"),
    "deletes a line the target changed": ("a.txt", "a\nb\nc\n", "a\nB\nc\n", "a\nc\n"),
    "both replace one import": ("a.py", "import a\n", "import b\n", "import c\n"),
    "one name from two modules": (
        "a.py",
        "import a\n",
        "import a\nfrom b import x\n",
        "import a\nfrom c import x\n",
    ),
    "imports what the target has further down": (
        "a.py",
        "import a\nA = 0\nB = 0\n",
        "A = 0\nB = 0\nimport b\n",
        "import a\nimport b\nA = 0\nB = 0\n",
    ),
    "inside a block the target lacks": (
        "a.py",
        "if a:\n    f()\nif b:\n    g()\n",
        "if a:\n    f()\n",
        "if a:\n    f()\nif b:\n    g()\n    h()\n",
    ),
    "inside a section the target lacks": (
        "a.ini",
        "[a]\nx=1\n[b]\ny=2\n",
        "[a]\nx=1\n",
        "[a]\nx=1\n[b]\ny=2\nz=3\n",
    ),
    "decorates a function the target lacks": (
        "a.py",
        "def f(): ...\ndef g(): ...\n",
        "def g(): ...\n",
        "@cache\ndef f(): ...\ndef g(): ...\n",
    ),
    "would orphan the target's lines": (
        "a.yml",
        "a:\n  x: 1\nb:\n  y: 2\n",
        "a:\n  x: 1\nb:\n  y: 2\n  z: 3\n",
        "a:\n  x: 1\n",
    ),
    "a shift where depth has meaning": (
        "a.py",
        "for a in b:\n    f()\n    g(1)\n",
        "for a in b:\n    f()\ng(1)\n",
        "for a in b:\n    f()\n    g(2)\n",
    ),
    "space inside a string": ("a.py", "f('a b', 1)\n", "f('a  b', 1)\n", "f('a b', 2)\n"),
    "both respace": ("a.c", "a = 1;\n", "a  = 1;\n", "a   = 1;\n"),
    "converts line endings": ("a.cfg", "a=1\nb=2\n", "a=5\nb=2\n", "a=1\r\nb=3\r\n"),
    "deletes a line the target moved": (
        "a.txt",
        "a\nb\nc\nd\ne\nf\n",
        "a\nd\ne\nf\nb\n",
        "a\nc\nd\ne\nf\n",
    ),
    "would break the syntax": (
        "a.json",
        '{\n"a": 1,\n"b": 2\n}\n',
        '{\n"a": 1\n}\n',
        '{\n"a": 1,\n"c": 3,\n"b": 2\n}\n',
    ),
    "would displace a byte order mark": ("a.txt", "a\n", "\ufeffa\n", "new\na\n"),
    "comments on a line the target changed": ("a.py", "a = 1\n", "a = 5\n", "# One.\na = 1\n"),
    "fills a blank line where the target inserted": ("a.txt", "a\n\n", "a\nb\n\n", "a\nc\n"),
    "deletes amid a passage the target lacks": (
        "a.txt",
        "a\n1\n2\n3\n4\nx\n5\n6\n7\n",
        "a\n",
        "a\n1\n2\n3\n4\n5\n6\n7\n",
    ),
    "a checksum for a new module": (
        "go.sum",
        "x/a v2.0.0 h1:A2=\n",
        "x/a v1.0.0 h1:A1=\n",
        "x/a v2.0.0 h1:A2=\nx/b v1.0.0 h1:B1=\n",
    ),
    "a lock file": ("Cargo.lock", "a=1\nb=2\n", "a=5\nb=2\n", "a=1\nb=7\n"),
    "an entry under a version the target lacks": (
        "CHANGELOG.md",
        "## 2.0\n- Main.\n\n## 1.0\n- Old.\n",
        "## 1.0\n- Old.\n",
        "## 2.0\n- Main.\n- New.\n\n## 1.0\n- Old.\n",
    ),
    "extends an entry the target lacks": (
        "CHANGELOG.md",
        "## Unreleased\n- Main.\n",
        "## Unreleased\n- Own.\n",
        "## Unreleased\n- Main.\n  More.\n",
    ),
    "details an entry the target lacks": (
        "CHANGELOG.md",
        "## Unreleased\n- Main.\n",
        "## Unreleased\n- Own.\n",
        "## Unreleased\n- Main.\n  - More.\n",
    ),
    "an unreleased version, when the target's is out": (
        "CHANGES.rst",
        "Version 2.0\n---\n\nUnreleased\n\n- Main.\n",
        "Version 2.0\n---\n\nReleased in May\n\n- Own.\n",
        "Version 2.0\n---\n\nUnreleased\n\n- Main.\n- New.\n",
    ),
    "adds an entry and rewords another": (
        "CHANGELOG.md",
        "## Unreleased\n- Main.\n",
        "## Unreleased\n- Own.\n",
        "## Unreleased\n- Reworded.\n- New.\n",
    ),
}


@pytest.mark.parametrize(
    ("rule", "name"), [(rule, name) for rule, cases in RESOLVED.items() for name in cases]
)
def test_a_rule_carries_only_the_change(rule: str, name: str) -> None:
    path, base, ours, theirs, expected = RESOLVED[rule][name]

    result = settled(marked(path, base, ours, theirs))

    assert result.content == as_bytes(expected)
    assert {each.rule for each in result.clashes} == {rule}
    assert all(each.result in result.content for each in result.clashes)


@pytest.mark.parametrize("name", DECLINED)
def test_the_rules_decline(name: str) -> None:
    assert settle([marked(*DECLINED[name])], []) is None


@pytest.mark.parametrize(
    ("path", "shared", "missing", "new"),
    [
        ("acl.yml", "allow:\n- ann\n", "deny:\n- bob\n", "- eve\n"),
        ("pod.yml", "spec:\n  args:\n  - a\n", "  command:\n  - b\n", "  # Why\n  - c\n"),
        ("all.yml", "a: 1\n", "---\nb: 2\n", "c: 3\n"),
        ("a.ini", "[a]\nx=1\n", "[b]\ny=2\n", "z=3\n[c]\n"),
        ("Dockerfile", "FROM a\n", "FROM b AS debug\nRUN x\n", "USER root\n"),
        ("ci.Containerfile", "FROM a\n", "from b\n", "USER root\nFROM c\n"),
        ("a.md", "Allowed:\n\n- a\n", "\nRemoved:\n\n- b\n", "- c\n"),
        ("a.md", "1. a\n", "\nNever do these.\n\n1. b\n", "2. c\n"),
        ("a.txt", "Allowed:\na\n", "Removed:\nb\n", "c\n"),
    ],
)
def test_new_lines_never_land_under_another_key(
    path: str, shared: str, missing: str, new: str
) -> None:
    assert settle([marked(path, shared + missing, shared, shared + missing + new)], []) is None


def test_a_go_import_is_not_left_unused() -> None:
    text = 'import "io"\n\nvar a = %s\nvar b = %s\n'
    file = marked("a.go", text % ("io.A", "io.B"), text % ("1", "io.B"), text % ("io.A", "2"))

    assert settle([file], []) is None


def test_every_rule_has_a_description_and_a_case() -> None:
    assert RULES.keys() == {*RESOLVED, "deleted-file", "absent-file"}


def test_one_unsettled_file_leaves_the_others_settled() -> None:
    easy = marked("a.cfg", "a=1\nb=2\n", "a=5\nb=2\n", "a=1\nb=7\n")
    hard = marked("b.cfg", "a=1\n", "a=2\n", "a=3\n")

    found = by_the_rules([easy, hard])

    assert [each.content for each in found.resolutions] == [b"a=5\nb=7\n"]
    assert [each.reason for each in found.declines["b.cfg"]] == [
        "both sides changed the same lines"
    ]


def test_merged_stretches_survive_between_clashes() -> None:
    result = settled(
        marked(
            "a.txt",
            "a\nb\n1\n2\nc\n3\n4\nd\ne\n",
            "A\nb\n1\n2\nc\n3\n4\nd\nE\n",
            "a\nB\n1\n2\nC\n3\n4\nD\ne\n",
        )
    )

    assert result.content == b"A\nB\n1\n2\nC\n3\n4\nD\nE\n"
    assert [each.result for each in result.clashes] == [b"A\nB\n", b"D\nE\n"]


def test_a_clash_with_equal_sides_is_already_applied() -> None:
    file = UnmergedFile("a.txt", b"a\n", b"b\n", b"b\n", (Clash(b"b\n", b"a\n", b"b\n"),))

    assert settled(file).content == b"b\n"


def test_a_diff_always_rebuilds_the_new_lines() -> None:
    chance = random.Random(0)
    for _ in range(500):
        old, new = (
            tuple(b"%d\n" % chance.randrange(12) for _ in range(chance.randrange(15)))
            for _ in range(2)
        )
        assert with_edits(diff(old, new), old) == new


def test_a_large_repetitive_clash_is_settled() -> None:
    lines = b"x = 0\ny = 0\n" * 10_000
    file = marked("a.cfg", lines, lines.replace(b"\n", b"\r\n"), b"z = 1\n" + lines + b"z = 2\n")

    result = settled(file)

    assert result.content == file.theirs.replace(b"\n", b"\r\n")


def test_too_many_lines_decline() -> None:
    rest = b"x\n" * MAX_FILE_LINES

    assert (
        settle([marked("a.txt", b"a\nb\n" + rest, b"A\nb\n" + rest, b"a\nB\n" + rest)], []) is None
    )


def test_too_many_clashes_decline() -> None:
    base, ours, theirs = (
        "".join(f"{first}{n}\n{second}{n}\nkept{n}\n" for n in range(MAX_CLASHES + 1))
        for first, second in ("ab", "Ab", "aB")
    )

    assert settle([marked("a.txt", base, ours, theirs)], []) is None
