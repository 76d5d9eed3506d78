"""Python, read by the standard library. The code is compiled to find errors, and never run."""

import ast
import warnings

from backport.resolving.syntax.reading import ANYWHERE, OF_AN_OBJECT, Owner, Reading, ReadingBuilder

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def read_python(text: bytes) -> Reading | None:
    """None if it is not valid."""
    lines = text.splitlines()
    found = ReadingBuilder(lines)
    try:
        with warnings.catch_warnings(action="ignore"):
            module = ast.parse(text)
            # Only the compiler objects to a repeated keyword argument or a stray `return`.
            compile(module, "", "exec", dont_inherit=True)
        _Visitor(found).visit(module, (), (), is_shared=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    for at, line in enumerate(lines):
        if line.lstrip().startswith(b"#"):
            found.own(at, at, ANYWHERE)
    return found.finish()


class _Visitor:
    def __init__(self, found: ReadingBuilder) -> None:
        self._found = found

    def visit(self, node: ast.AST, scope: Owner, owner: Owner, is_shared: bool) -> None:
        """`is_shared` holds outside functions, where other files can use what is defined."""
        self._note_names(node, scope, is_shared)
        if isinstance(node, _DEFINITIONS):
            scope, owner = (*scope, node.name), (*owner, node.name)
            is_shared = is_shared and isinstance(node, ast.ClassDef)
            first = (*node.decorator_list, node)[0]
            self._own(first, node, owner)
            self._found.define(first.lineno - 1, (node.end_lineno or 1) - 1)
        elif is_shared and (name := _assigned(node)) and isinstance(node, ast.stmt):
            owner = (*owner, name)
            self._own(node, node, owner)
        elif isinstance(node, ast.Dict):
            self._visit_dict(node, scope, owner, is_shared)
            return
        if isinstance(node, ast.Assign | ast.AugAssign) and _needs_its_old_value(node):
            self.visit(node.value, scope, owner, is_shared)
            return
        for field, value in ast.iter_fields(node):
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.stmt):
                    for name in _declared(child, is_shared):
                        self._found.declare((id(node), field), name)
                if isinstance(child, ast.AST) and child._fields:
                    self.visit(child, scope, owner, is_shared)

    def _visit_dict(self, node: ast.Dict, scope: Owner, owner: Owner, is_shared: bool) -> None:
        for key, value in zip(node.keys, node.values, strict=True):
            inner = owner
            if isinstance(key, ast.Constant):
                self._found.declare(id(node), str(key.value))
                if value.end_lineno != key.lineno:
                    inner = (*owner, str(key.value))
                    self._own(key, value, inner)
            elif key:
                self.visit(key, scope, owner, is_shared)
            self.visit(value, scope, inner, is_shared)

    def _own(self, first: ast.stmt | ast.expr, last: ast.stmt | ast.expr, owner: Owner) -> None:
        self._found.own(first.lineno - 1, (last.end_lineno or last.lineno) - 1, owner)

    def _note_names(self, node: ast.AST, scope: Owner, is_shared: bool) -> None:
        found, line = self._found, getattr(node, "lineno", 1) - 1
        match node:
            case ast.Name(name, ast.Store()):
                found.bind(name, line, scope)
            case ast.arg(name):
                found.bind(name, line, scope)
                found.bind(name, line, OF_AN_OBJECT)  # a call may pass it by keyword
            case ast.Name(name):
                found.use(name, line, scope)
            case ast.Attribute(attr=name, ctx=ast.Store()):
                found.bind(name, line, OF_AN_OBJECT)
            case ast.Attribute(value, name):
                found.use_member(name, (node.end_lineno or 1) - 1, _dotted(value))
            case ast.keyword(str(name)):
                found.use_member(name, line)
            case ast.Import() | ast.ImportFrom():
                found.imports.add(ast.unparse(node))
            case ast.alias():
                name = node.asname or node.name.partition(".")[0]
                found.bind(name, line, scope)
                found.imported.add(name)
            case ast.AugAssign(ast.Name(name)):
                found.use(name, line, scope)
            case ast.Constant(str(name)) if name.isidentifier():
                found.mention(name)  # as in `__all__`, or a quoted annotation
            case _ if isinstance(own_name := getattr(node, "name", None), str):
                found.bind(own_name, line, scope)
        if is_shared and (
            exported := node.name if isinstance(node, _DEFINITIONS) else _assigned(node)
        ):
            found.exported.add(exported)


def _dotted(node: ast.expr) -> str:
    if isinstance(node, ast.Attribute):
        return f"{_dotted(node.value)}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else "()"


def _assigned(node: ast.AST) -> str:
    match node:
        case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
            return name
    return ""


def _needs_its_old_value(node: ast.Assign | ast.AugAssign) -> bool:
    """Such an assignment, as in `n = n + 1`, does not supply the name."""
    if isinstance(node, ast.AugAssign):
        return isinstance(node.target, ast.Name)
    used = (each.id for each in ast.walk(node.value) if isinstance(each, ast.Name))
    return _assigned(node) in used


def _declared(statement: ast.stmt, is_shared: bool) -> list[str]:
    if isinstance(statement, _DEFINITIONS):
        return [statement.name]
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return [each.asname or each.name for each in statement.names if each.name != "*"]
    return [name] if is_shared and (name := _assigned(statement)) else []
