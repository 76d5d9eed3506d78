"""Go, JavaScript, TypeScript, Java, C, C++ and Rust, read by tree-sitter.

The grammars name their nodes and fields much alike, so one walk serves them all.
"""

import os
import re
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from typing import NamedTuple

from tree_sitter import Language, Node, Parser

from backport.resolving.syntax import node_types
from backport.resolving.syntax.reading import ANYWHERE, MAX_DEPTH, Owner, Reading, ReadingBuilder
from backport.text.line_diff import split

_GO_DECORATION = re.compile(r"[./]v\d+$|[-.]go$|(?<=/)go-")  # not part of a package's name


class _Place(NamedTuple):
    scope: Owner = ()
    block: int = 0  # the node within which a name may be declared once
    binds: bool = False
    is_member: bool = False
    in_function: bool = False
    in_import: bool = False


@cache
def parser_for(module: str, function: str) -> Parser:
    return Parser(Language(getattr(import_module(module), function)()))


def read_tree(grammar: tuple[str, str], text: bytes) -> Reading:
    lines = split(text)
    found = ReadingBuilder(lines)
    pending = [(parser_for(*grammar).parse(text).root_node, _Place())]
    while pending:
        node, place = pending.pop()
        kind, line = node.type, node.start_point[0]
        found.errors += node.is_error or node.is_missing
        if kind.endswith("comment"):
            alone = not lines[line][: node.start_point[1]].strip()
            last = node.end_point[0] - (node.end_point[1] == 0)
            found.own(line + (not alone), last, ANYWHERE)
        elif kind in node_types.NAMES and not node.child_count:
            _note_name(found, node, place)
        elif kind == "import_spec":
            _note_go_import(found, node)
        elif node.child_count:
            place = _enter(found, node, place, is_c=grammar[0] == "tree_sitter_c")
            children = [
                (child, _place_of(child, kind, node.field_name_for_child(index), place))
                for index, child in enumerate(node.children)
                if child.is_named or child.is_missing
            ]
            pending += reversed(children)
    return found.finish()


def _text(node: Node | None) -> str:
    return " ".join(os.fsdecode(node.text or b"").split()) if node else ""


def _note_name(found: ReadingBuilder, node: Node, place: _Place) -> None:
    name, line = _text(node), node.start_point[0]
    if not place.binds:
        is_member = place.is_member or node.type in node_types.MEMBERS
        found.use(name, line, None if is_member else place.scope)
        return
    found.bind(name, line, place.scope)
    if not place.in_function and not place.in_import:
        found.exported.add(name)
    if place.block and name != "_":
        found.declare(place.block, name)


def _note_go_import(found: ReadingBuilder, node: Node) -> None:
    path = _text(node.child_by_field_name("path")).strip('"`')
    name = _text(node.child_by_field_name("name"))
    name = name or _GO_DECORATION.sub("", path).rpartition("/")[2]
    found.declare("imports", path)
    if name not in ("_", "."):
        found.bind(name, node.start_point[0], ())
        found.imported.add(name)
        found.declare("packages", name)


def _imported_names(statement: Node) -> Iterator[str]:
    """Those that Java or Rust lets a file import only once."""
    if any(child.type in ("static", "asterisk") for child in statement.children):
        return
    pending = [statement]
    while pending:
        node = pending.pop()
        if node.type == "identifier" and _text(node) != "_":
            yield _text(node)
        elif node.type in (statement.type, "use_list"):
            pending += node.named_children
        else:
            pending += filter(None, map(node.child_by_field_name, ("name", "alias", "list")))


def _enter(found: ReadingBuilder, node: Node, place: _Place, is_c: bool) -> _Place:
    """Notes what the node itself declares, and gives the place of what is inside it."""
    kind = node.type
    if field := node_types.DECLARED_BY_FIELD.get(kind):
        found.declare(place.block, _text(node.child_by_field_name(field)).strip("'\""))
    elif kind in node_types.DECLARED_WHOLE:
        found.declare(place.block, _text(node))
        for name in _imported_names(node):
            found.declare((place.block, "imports"), name)
    if len(place.scope) < MAX_DEPTH and (label := _label(node)):
        if kind in node_types.FUNCTIONS | node_types.TYPES:
            found.declare(place.block, _signature(node, label, is_c))
            name = label.rpartition(".")[2]
            found.bind(name, node.start_point[0], place.scope)
            found.exported.update([] if place.in_function else [name])
        elif kind == "variable_declarator":
            found.declare(place.block, label)
            found.bind(label, node.start_point[0], place.scope)
        if kind not in node_types.KEYED:
            found.define(_first_line(node), node.end_point[0])
        scope = (*place.scope, label)
        found.own(_first_line(node), node.end_point[0], scope)
        return _Place(scope, node.id, in_function=place.in_function or kind not in node_types.TYPES)
    if kind in node_types.REDECLARING:
        return place._replace(block=0, in_import=kind in node_types.IMPORTS)
    if kind in node_types.IMPORTS:
        return place._replace(in_import=True)
    if place.binds or kind.endswith(node_types.PARTS_OF_DECLARATIONS):
        return place
    return place._replace(block=node.id)


def _place_of(child: Node, parent: str, field: str | None, place: _Place) -> _Place:
    is_member = (parent, field) in node_types.MEMBER_FIELDS or (
        place.is_member and parent == "literal_element"
    )
    if is_member or field in node_types.USING_FIELDS:
        binds = False
    elif field == "name":
        binds = parent not in node_types.NAME_IS_A_USE
    else:
        binds = (
            place.binds
            or field in node_types.BINDING_FIELDS
            or (field == "left" and parent in node_types.BINDS_ITS_LEFT)
        )
    binds = binds or child.type in node_types.BINDING_LISTS
    if parent in node_types.IMPORTS or (place.in_import and place.binds):
        binds = True
    if (binds, is_member) == (place.binds, place.is_member) and field != "parameters":
        return place
    # Each list of parameters is a block of its own, even in a prototype.
    if parent == "function_declarator" and field == "parameters" and not place.in_function:
        place = place._replace(scope=(*place.scope, "()"), in_function=True)
    block = child.id if field == "parameters" else place.block
    return place._replace(binds=binds, is_member=is_member, block=block)


def _label(node: Node) -> str:
    """The name under which the node's lines stand, if it gives them one."""
    kind = node.type
    if kind in node_types.FUNCTIONS or kind in node_types.TYPES:
        if kind.endswith("_specifier") and not node.child_by_field_name("body"):
            return ""
        return _defined_name(node)
    if (field := node_types.KEYED.get(kind)) and node.start_point[0] < node.end_point[0]:
        return _text(node.child_by_field_name(field)) if _holds_a_block(node) else ""
    if kind == "call_expression" and (arguments := node.child_by_field_name("arguments")):
        first, last = (
            (arguments.named_children or [node])[0],
            (arguments.named_children or [node])[-1],
        )
        if "string" in first.type and last.type in node_types.CLOSURES:
            return _text(first)  # a test, such as `it("adds", () => {…})`
    return ""


def _holds_a_block(node: Node) -> bool:
    value = node.child_by_field_name("value")
    return value is not None and value.type in node_types.CLOSURES | {"object", "array"}


def _defined_name(node: Node) -> str:
    if node.type == "impl_item":
        return " for ".join(_text(node.child_by_field_name(each)) for each in ("trait", "type"))
    if (receiver := node.child_by_field_name("receiver")) and receiver.named_children:
        owner = _text(receiver.named_children[0].child_by_field_name("type")).lstrip("*")
        return f"{owner}.{_text(node.child_by_field_name('name'))}"
    if name := node.child_by_field_name("name"):
        return _text(name)
    head = _text(node.child_by_field_name("declarator")).lstrip("*& ")
    is_macro = head.partition("(")[0].isupper()  # such as `TEST(Parser, adds)`
    return head if is_macro else head.partition("(")[0].strip()


def _signature(node: Node, label: str, is_c: bool) -> str:
    """Java and C++ allow one name for several functions, and JavaScript a getter and a setter."""
    if node.type == "function_definition":
        return f"{label}()" if is_c else _unnamed(node.child_by_field_name("declarator"))
    is_java = node.child_by_field_name("type") or node.type == "constructor_declaration"
    accessor = "".join(f"{child.type} " for child in node.children if child.type in ("get", "set"))
    return accessor + label + (_unnamed(node.child_by_field_name("parameters")) if is_java else "")


def _unnamed(node: Node | None) -> str:
    """Its text without the names of parameters, which make no overload."""
    if node is None:
        return ""
    text, pending = bytearray(node.text or b""), [node]
    opening = text.find(b"(")
    while pending:  # from the end, so that the offsets hold
        inner = pending.pop()
        pending += inner.named_children
        if inner.type == "identifier" and (start := inner.start_byte - node.start_byte) > opening:
            del text[start : inner.end_byte - node.start_byte]
    return re.sub(r" (?=[,)])", "", " ".join(os.fsdecode(bytes(text)).split()))


def _first_line(node: Node) -> int:
    """Rust's attributes and JavaScript's decorators stand beside what they belong to."""
    while (above := node.prev_named_sibling) and above.type in ("attribute_item", "decorator"):
        node = above
    return node.start_point[0]
