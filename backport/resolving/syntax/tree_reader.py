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

from backport.formats.lines import split
from backport.resolving.syntax.reading import (
    ANYWHERE,
    ARGUMENTS,
    MAX_DEPTH,
    OF_AN_OBJECT,
    RESULTS,
    Owner,
    Reading,
    ReadingBuilder,
)

_GO_DECORATION = re.compile(r"[./]v\d+$|[-.]go$|(?<=/)go-")  # not part of a package's name
_MAX_ARGUMENTS = 30
_COMMENT = re.compile(r"(?<!\S)//.*|/\*[^*]*\*/")


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


MEMBERS = _set("field_identifier property_identifier private_property_identifier")
NAMES = MEMBERS | _set(
    """identifier type_identifier package_identifier namespace_identifier
    shorthand_property_identifier shorthand_property_identifier_pattern
    shorthand_field_identifier"""
)

# Lines stand under these, and names are looked up through them.
FUNCTIONS = _set(
    """function_declaration generator_function_declaration method_declaration method_definition
    constructor_declaration function_definition function_item"""
)
TYPES = _set(
    """class_declaration abstract_class_declaration interface_declaration enum_declaration
    record_declaration type_spec struct_specifier class_specifier struct_item enum_item trait_item
    impl_item mod_item"""
)
KEYED = {"variable_declarator": "name", "pair": "key"}  # if they hold a closure, object or array
CLOSURES = _set("arrow_function function_expression func_literal")

# Where a name is bound, and where it is only used.
BINDING_FIELDS = _set("declarator pattern alias parameter")
BINDING_LISTS = _set(
    """formal_parameters closure_parameters inferred_parameters preproc_params
    type_parameter_declaration"""
)
BINDS_ITS_LEFT = _set("short_var_declaration range_clause receive_statement for_in_statement")
USING_FIELDS = _set("value type right default_value size parameters body key condition scope")
NAME_IS_A_USE = _set(
    """method_invocation annotation marker_annotation generic_type template_type template_function
    template_method struct_specifier class_specifier union_specifier enum_specifier preproc_ifdef
    export_specifier jsx_opening_element jsx_closing_element jsx_self_closing_element"""
)
MEMBER_FIELDS = frozenset(
    [
        *(
            (parent, "name")
            for parent in (
                *("qualified_type", "qualified_identifier", "nested_type_identifier"),
                *("scoped_identifier", "scoped_type_identifier", "method_invocation"),
            )
        ),
        ("field_access", "field"),
        ("keyed_element", "key"),
    ]
)
IMPORTS = _set("import_clause use_declaration import_declaration")
NAMES_A_MODULE = _set(
    "import_statement import_declaration package_declaration use_declaration preproc_include"
)

# What a block may declare only once.
PARTS_OF_DECLARATIONS = (
    *("_declaration", "_declarator", "_spec", "_spec_list", "_def", "_item", "_variant"),
    *("export_statement", "import_statement", "field_definition", "property_signature"),
    "enumerator",
)
DECLARED_BY_FIELD = {
    "pair": "key",
    "keyed_element": "key",
    "field_initializer": "field",
    "short_var_declaration": "left",
    "preproc_include": "path",
}
DECLARED_WHOLE = _set("use_declaration import_declaration")
REDECLARING = _set(
    "short_var_declaration let_declaration use_declaration import_declaration function_declarator"
)


class _Place(NamedTuple):
    scope: Owner = ()
    block: int = 0  # the node within which a name may be declared once
    binds: bool = False
    is_member: bool = False
    in_function: bool = False
    in_import: bool = False
    is_go: bool = False


@cache
def parser_for(module: str, function: str) -> Parser:
    return Parser(Language(getattr(import_module(module), function)()))


def read_tree(grammar: tuple[str, str], text: bytes) -> Reading:
    lines = split(text)
    found = ReadingBuilder(lines)
    pending = [
        (parser_for(*grammar).parse(text).root_node, _Place(is_go=grammar[0] == "tree_sitter_go"))
    ]
    while pending:
        node, place = pending.pop()
        kind, line = node.type, node.start_point[0]
        found.errors += node.is_error or node.is_missing
        if kind.endswith("comment"):
            alone = not lines[line][: node.start_point[1]].strip()
            last = node.end_point[0] - (node.end_point[1] == 0)
            found.own(line + (not alone), last, ANYWHERE)
        elif kind in NAMES and not node.child_count:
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
            # In `x := f(x)`, the right side cannot see the new `x`.
            is_right_first = place.is_go and kind in BINDS_ITS_LEFT
            pending += children if is_right_first else reversed(children)
    return found.finish()


def _text(node: Node | None) -> str:
    return " ".join(os.fsdecode(node.text or b"").split()) if node else ""


def _note_name(found: ReadingBuilder, node: Node, place: _Place) -> None:
    name, line = _text(node), node.start_point[0]
    if not place.binds:
        _note_use(found, node, place)
        return
    found.bind(name, line, place.scope)
    if node.type in MEMBERS:
        found.bind(name, line, OF_AN_OBJECT)
    if not place.in_function and not place.in_import:
        found.exported.add(name)
    if place.block and name != "_":
        found.declare(place.block, name)


def _note_use(found: ReadingBuilder, node: Node, place: _Place) -> None:
    name, line = _text(node), node.start_point[0]
    parent = node.parent or node
    if parent.type == "token_tree":  # Rust leaves a macro's arguments unparsed
        is_member = _text(node.prev_sibling)[:3] in (".", "::") or _text(node.next_sibling) == ":"
    elif parent.type == "method_invocation" and not parent.child_by_field_name("object"):
        is_member = False
    else:
        is_member = place.is_member or node.type in MEMBERS
    names = [name, *_go_call_shapes(name, parent if is_member else node)] if place.is_go else [name]
    if not is_member:
        if place.is_go and found.is_bound(name, place.scope) and not found.is_bound(name, ()):
            names = [name]  # a local function's shape is not known
        # Go's local names must be declared before they are used.
        scope = () if place.is_go and not found.is_bound(name, place.scope) else place.scope
        for each in names:
            found.use(each, line, scope)
    elif parent.type == "pair" or _is_assigned_property(node, parent):
        found.bind(name, line, OF_AN_OBJECT)
    else:
        first = parent.named_child(0)
        is_qualified = first and first != node and first.end_byte - first.start_byte < 200
        for each in names:
            found.use_member(each, line, _text(first) if is_qualified else "")


def _go_call_shapes(name: str, called: Node) -> Iterator[str]:
    """A function that gains an argument or a result is, to its callers, another function."""
    call = called.parent
    if not call or call.type != "call_expression" or call.child(0) != called:
        return
    kinds = [each.type for each in _listed(call.child_by_field_name("arguments"))]
    if kinds != ["call_expression"] and "variadic_argument" not in kinds:
        yield ARGUMENTS.format(name, len(kinds))
    values = call.parent
    statement = values.parent if values and len(_listed(values)) == 1 else None
    if statement and statement.type in ("short_var_declaration", "assignment_statement"):
        yield RESULTS.format(name, len(_listed(statement.child(0))))


def _go_function_shapes(name: str, function: Node) -> Iterator[str]:
    def size(declared: Node | None) -> int:
        if declared is None or declared.type != "parameter_list":
            return int(declared is not None)
        return sum(len(each.children_by_field_name("name")) or 1 for each in _listed(declared))

    parameters = function.child_by_field_name("parameters")
    fixed = size(parameters)
    is_variadic = any(each.type.startswith("variadic") for each in _listed(parameters))
    counts = range(fixed - 1, fixed + _MAX_ARGUMENTS) if is_variadic else [fixed]
    yield from (ARGUMENTS.format(name, count) for count in counts)
    yield RESULTS.format(name, size(function.child_by_field_name("result")))


def _listed(node: Node | None) -> list[Node]:
    return [each for each in node.named_children if each.type != "comment"] if node else []


def _is_assigned_property(node: Node, parent: Node) -> bool:
    """JavaScript makes a property by assigning to it."""
    outer = parent.parent if node.type == "property_identifier" else None
    return bool(outer and outer.type == "assignment_expression" and outer.child(0) == parent)


def _import_in(node: Node) -> Node | None:
    """The statement with which this node brings in another file, if it does."""
    kind, child = node.type, node.child_by_field_name
    if kind == "call_expression" and (called := child("function")) and not called.child_count:
        if called.text not in (b"require", b"import"):
            return None
        return node.parent if node.parent and node.parent.type == "variable_declarator" else node
    is_import = kind in NAMES_A_MODULE or (kind == "mod_item" and not child("body"))
    return node if is_import or (kind == "export_statement" and child("source")) else None


def _note_go_import(found: ReadingBuilder, node: Node) -> None:
    path = _text(node.child_by_field_name("path")).strip('"`')
    name = _text(node.child_by_field_name("name"))
    name = name or _GO_DECORATION.sub("", path).rpartition("/")[2]
    found.declare("imports", path)
    found.imports.add(f"{name} {path}")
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
    if statement := _import_in(node):
        found.imports.add(" ".join(_COMMENT.sub("", os.fsdecode(statement.text or b"")).split()))
    if field := DECLARED_BY_FIELD.get(kind):
        found.declare(place.block, _text(node.child_by_field_name(field)).strip("'\""))
    elif kind in DECLARED_WHOLE:
        found.declare(place.block, _text(node))
        for name in _imported_names(node):
            found.declare((place.block, "imports"), name)
    if len(place.scope) < MAX_DEPTH and (label := _label(node)):
        if kind in FUNCTIONS | TYPES:
            found.declare(place.block, _signature(node, label, is_c))
            name = label.rpartition(".")[2]
            scope = OF_AN_OBJECT if node.child_by_field_name("receiver") else place.scope
            is_function = place.is_go and kind in FUNCTIONS
            for each in (name, *(_go_function_shapes(name, node) if is_function else ())):
                found.bind(each, node.start_point[0], scope)
            found.exported.update([] if place.in_function else [name])
        elif kind == "variable_declarator":
            found.declare(place.block, label)
            found.bind(label, node.start_point[0], place.scope)
        if kind not in KEYED:
            found.define(_first_line(node), node.end_point[0])
        scope = (*place.scope, label)
        found.own(_first_line(node), node.end_point[0], scope)
        in_function = place.in_function or kind not in TYPES
        return _Place(scope, node.id, in_function=in_function, is_go=place.is_go)
    if kind in REDECLARING:
        return place._replace(block=0, in_import=kind in IMPORTS)
    if kind in IMPORTS:
        return place._replace(in_import=True)
    if place.binds or kind.endswith(PARTS_OF_DECLARATIONS):
        return place
    return place._replace(block=node.id)


def _place_of(child: Node, parent: str, field: str | None, place: _Place) -> _Place:
    is_member = (parent, field) in MEMBER_FIELDS or (
        place.is_member and parent == "literal_element"
    )
    if is_member or field in USING_FIELDS:
        binds = False
    elif field == "name":
        binds = parent not in NAME_IS_A_USE
    else:
        binds = (
            place.binds or field in BINDING_FIELDS or (field == "left" and parent in BINDS_ITS_LEFT)
        )
    binds = binds or child.type in BINDING_LISTS
    if parent in IMPORTS or (place.in_import and place.binds):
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
    if kind in FUNCTIONS or kind in TYPES:
        if kind.endswith("_specifier") and not node.child_by_field_name("body"):
            return ""
        return _defined_name(node)
    if (field := KEYED.get(kind)) and node.start_point[0] < node.end_point[0]:
        return _text(node.child_by_field_name(field)) if _holds_a_block(node) else ""
    if kind == "call_expression" and (arguments := node.child_by_field_name("arguments")):
        listed = arguments.named_children or [node]
        first, last = listed[0], listed[-1]
        if "string" in first.type and last.type in CLOSURES:
            return _text(first)  # a test, such as `it("adds", () => {…})`
    return ""


def _holds_a_block(node: Node) -> bool:
    value = node.child_by_field_name("value")
    return value is not None and value.type in CLOSURES | {"object", "array"}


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
