"""Which names a clean pick lacks, in each language.

In each scene, `+` starts a line or a path that only main has, `>` one that the fix adds, and `<`
one that only the target has.
"""

import pytest

from backport.model.commits import Landed
from backport.model.options import PickOptions
from backport.picking.replay import pick
from backport.pipeline.inspection import inspect_pick
from tests.picking.local import opened

GAP = "\n" * 8  # keeps the fix clear of main's other edits
GO_MOD = {"go.mod": "module example.com/app\n"}
GO = "package app\n"

LACKING = {
    "python function": (
        "trim app/text.py",
        {
            "app/text.py": "A = 1\n+def trim(): ...",
            "app/use.py": ">from .text import trim\n>trim()",
        },
    ),
    "python function named like its module and a method": (
        "trim trim.py",
        {
            "trim.py": "class A:\n def trim(trim): ...\n+def trim(): ...",
            "use.py": ">from trim import trim",
        },
    ),
    "python module under src": (
        "app.text src/app/text.py",
        {"+src/app/text.py": "def trim(): ...", "tests/use.py": ">from app.text import trim"},
    ),
    "python module from its package": (
        "text app/text.py",
        {"app/__init__.py": "", "+app/text.py": "A = 1", "use.py": ">from app import text"},
    ),
    "python name through its module": (
        "trim text.py",
        {"text.py": "# trim comes later\n+def trim(): ...", "use.py": "import text\n>text.trim()"},
    ),
    "python import of a library": ("os use.py", {"use.py": f"+import os{GAP}A = 1\n>os.getcwd()"}),
    "python attribute of a base class": (
        "limit base.py",
        {
            "base.py": "class Base:\n def __init__(self):\n  pass\n+  self.limit = 1",
            "use.py": "from base import Base\nclass B(Base):\n def f(self):\n  pass\n>  self.limit",
        },
    ),
    "python keyword": (
        "strict text.py",
        {
            "text.py": "def trim(\n+ strict=0\n): ...",
            "use.py": "from text import trim\n>trim(strict=1)",
        },
    ),
    "python local name": (
        "size use.py",
        {"use.py": f"def g(size): ...\ndef f():\n+ size = 1{GAP} pass\n> return size"},
    ),
    "go function of the package": (
        "trim a.go",
        {"a.go": f"{GO}+func trim() {{}}", "b.go": f"{GO}>func f() {{ trim() }}"},
    ),
    "go constant of another package": (
        "Max pool/a.go",
        {
            **GO_MOD,
            "pool/a.go": "package pool\ntype T struct{ Max int }\n+const Max = 1",
            "b.go": f'{GO}import "example.com/app/pool"\nvar t pool.T\n>var m = pool.Max',
        },
    ),
    "go vendored package": (
        "x.org/y vendor/x.org/y/y.go",
        {
            "+vendor/x.org/y/y.go": "package y\nvar V int",
            "b.go": f'{GO}>import "x.org/y"\n>var v = y.V',
        },
    ),
    "go field": (
        "Max a.go",
        {"a.go": f"{GO}type T struct {{\n+Max int\n}}", "b.go": f"{GO}>var t = T{{Max: 1}}"},
    ),
    "go argument": (
        "f (arguments: 2) a.go",
        {"a.go": f"{GO}func f(a int,\n+b int,\n) {{}}", "b.go": f"{GO}>func g() {{ f(1, 2) }}"},
    ),
    "go name that is made from itself": (
        "ctx b.go",
        {"b.go": f"{GO}func f(\n+ctx int,\n) {{{GAP}a()\n>ctx := b(ctx)\n}}"},
    ),
    "javascript export": (
        "trim lib/text.js",
        {
            "lib/text.js": "exports.a = 1\n+exports.trim = () => 1",
            "use.js": ">const { a, trim } = require('./lib/text')",
        },
    ),
    "javascript file": (
        "./a.json a.json",
        {"+a.json": "{}", "use.js": ">import a from './a.json'"},
    ),
    "typescript type": (
        "Size src/types.ts",
        {
            "src/types.ts": "export type A = 1\n+export interface Size {}",
            "src/use.ts": ">import type { A, Size as S } from './types.js'",
        },
    ),
    "typescript method": (
        "drain pool.ts",
        {
            "pool.ts": "export class Pool {\n+drain() {}\n}",
            "use.ts": "import { Pool } from './pool'\n>new Pool().drain()",
        },
    ),
    "java class in another module": (
        "a.b.Text core/src/main/java/a/b/Text.java",
        {
            "+core/src/main/java/a/b/Text.java": "package a.b; public class Text {}",
            "web/src/main/java/c/Use.java": "package c;\n>import a.b.Text;\nclass Use {}",
        },
    ),
    "java method of an imported base class": (
        "check core/a/b/Base.java",
        {
            "core/a/b/Base.java": "package a.b; public class Base {\n+protected void check() {}\n}",
            "web/c/U.java": "import a.b.Base;\nclass U extends Base {\n>void f() { check(); }\n}",
        },
    ),
    "java method of the tested class": (
        "drain src/main/a/b/Pool.java",
        {
            "src/main/a/b/Pool.java": "package a.b; class Pool {\n+void drain() {}\n}",
            "src/test/a/b/T.java": "package a.b; class T {\n>void f(Pool p) { p.drain(); }\n}",
        },
    ),
    "c macro behind another header": (
        "LIMIT include/deep/limits.h",
        {
            "include/deep/limits.h": "int a;\n+#define LIMIT 4",
            "include/all.h": '#include "deep/limits.h"',
            "src/use.c": '#include "all.h"\n>int f(void) { return LIMIT; }',
        },
    ),
    "c header": ("new.h src/new.h", {"+src/new.h": "int a;", "src/use.c": '>#include "new.h"'}),
    "c++ method": (
        "drain pool.hpp",
        {
            "pool.hpp": "class Pool {\n+void drain();\n};",
            "use.cpp": '#include "pool.hpp"\n>void f(Pool p) { p.drain(); }',
        },
    ),
    "rust import": (
        "trim src/text.rs",
        {
            "src/text.rs": "pub fn a() {}\n+pub fn trim() {}",
            "src/deep/b.rs": ">use crate::{text::{a, trim}};",
        },
    ),
    "rust path": (
        "trim src/text/mod.rs",
        {"src/text/mod.rs": "+pub fn trim() {}", "src/b.rs": ">fn f() { crate::text::trim(); }"},
    ),
    "rust field in a macro": (
        "limit src/a.rs",
        {
            "src/a.rs": "pub struct P {\n+pub limit: u8,\n}",
            "src/b.rs": '>fn f(p: P) { println!("{}", p.limit); }',
        },
    ),
}

FINE = {
    "a library's name": {"text.py": "+def getcwd(): ...", "use.py": "import os\n>os.getcwd()"},
    "a module named like a library": {
        "app/__init__.py": "",
        "+app/yaml.py": "",
        "app/use.py": ">import yaml",
    },
    "a comment and a string": {
        "a.go": f"{GO}+func trim() {{}}",
        "b.go": f'{GO}>var s = "trim" // trim()',
    },
    "a local name": {
        "a.go": f"{GO}+func trim() {{}}",
        "b.go": f"{GO}>func f(trim func()) {{ trim() }}",
    },
    "what the fix defines": {
        "a.go": f"{GO}>func trim() {{}}",
        "b.go": f"{GO}>func f() {{ trim() }}",
    },
    "a function in another file of the target": {
        "a.go": f"{GO}+func trim(a int) {{}}",
        "<old.go": f"{GO}func trim(a ...int) {{}}",
        "b.go": f"{GO}>func f() {{ trim(1) }}",
    },
    "a library named like our package": {
        **GO_MOD,
        "+errors/a.go": "package errors\nfunc Wrap() {}",
        "b.go": f'{GO}>import "github.com/pkg/errors"\n>var w = errors.Wrap',
    },
    "a method that the target's code calls too": {
        "a.go": f"{GO}func g() {{ file.Sync() }}",
        "c.go": f"{GO}+func (t T) Sync() {{}}",
        "b.go": f"{GO}>func f() {{ file.Sync() }}",
    },
    "a name that the target passes on": {
        "text.py": "+def trim(): ...\n<from library import *",
        "use.py": ">from text import trim",
    },
    "a name that the target exports from another file": {
        "text.ts": "+export function trim() {}\n<export { trim } from 'library'",
        "use.ts": ">import { trim } from './text'",
    },
    "a class that the target imports with a wildcard": {
        "A.java": f"+import java.util.List;\n<import java.util.*;{GAP}class A {{\n>List a;\n}}"
    },
    "a macro in another header of the target": {
        "a/new.h": "+#define LIMIT 4",
        "b/old.h": "<#define LIMIT 4",
        "src/use.c": ">int a = LIMIT;",
    },
}


def version(files, marks):
    def kept(texts):
        for text in texts:
            mark = text[:1] if text[:1] in ("+", ">", "<") else ""
            if mark in ("", *marks):
                yield text.removeprefix(mark)

    return {
        name: "".join(f"{line}\n" for line in kept(text.split("\n")))
        for path, text in files.items()
        for name in kept([path])
    }


def inspected(history, files):
    history.commit("main", version(files, ""))
    history.branch("1.x")
    onto = history.commit("1.x", version(files, "<") | {"VERSION": "1\n"})
    brought = history.commit("main", version(files, "+") | {"NOTES": "1\n"})
    history.commit("main", {"NOTES": "2\n"})
    fix = history.commit("main", version(files, "+>"))
    with opened(history) as repo:
        landed = Landed.of(repo.objects.commit(fix))
        result = pick(repo, landed, onto, PickOptions(resolve=False))
        assert type(result).__name__ == "Applied"
        return inspect_pick(result, [landed], onto, repo), brought


@pytest.mark.parametrize(("expected", "files"), LACKING.values(), ids=LACKING)
def test_a_lacking_name_is_found_with_its_file_and_commit(history, expected, files):
    found, brought = inspected(history, files)

    assert [(f"{e.name}{e.shape} {e.path}", e.commit) for e in found.lacks] == [(expected, brought)]
    assert found.holds_auto_merge


@pytest.mark.parametrize("files", FINE.values(), ids=FINE)
def test_this_is_no_alarm(history, files):
    found, _ = inspected(history, files)

    assert (found.remarks, found.holds_auto_merge) == ((), False)
