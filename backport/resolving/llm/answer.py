"""Reads the model's reply and makes its edits, which must keep to the conflicts and the imports."""

import ast
import json
import re
import warnings
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count

from backport.formats.lines import MARKER, filled, split
from backport.model.picks import Clash, MarkedFile, clashes_in, with_results
from backport.resolving.llm.prompt import clashes_of
from backport.resolving.llm.resolver import ModelNotUsed, ModelProposal
from backport.resolving.rules.languages import suffix
from backport.resolving.rules.whitespace import usual_ending, with_final_ending
from backport.resolving.syntax.readers import GRAMMARS

MALFORMED = "the model's answer was not in the form asked for"
_OBJECT_OR_THOUGHT = re.compile(r'\{\s*"|</?think(?:ing)?>')
_MAX_PIECES = 1000  # a failed try at JSON can cost as much as the reply is long
MAX_IMPORT_EDITS = 20
_OUT_OF_BOUNDS = "the model edited more than the conflicts and the imports"
_LEFT_MARKERS = "the model left conflict markers"
_DIVIDER = re.compile(rb"(?m)^={7}\r?$")
_IMPORT_NODES = ("import_declaration", "import_statement", "preproc_include", "use_declaration")
# In C, a backslash would carry the comment on to the next line.
_REMARK = re.compile(rb"\s*((#|//)[^\\\r]*)?\s*")
_Span = tuple[int, int, int, int]  # the first line and column of a statement, and the last


def _object(**properties: object) -> dict[str, object]:
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def _array(items: object) -> dict[str, object]:
    return {"type": "array", "items": items}


def schema(conflicts: int) -> dict[str, object]:
    """The verdict comes last, so that the model judges what it has written."""
    lines = _array({"type": "string"})
    return _object(
        conflicts=_object(**{str(number): lines for number in range(1, conflicts + 1)}),
        imports=_array(_object(path={"type": "string"}, old=lines, new=lines)),
        verdict={"type": "string", "enum": ["sure", "unsure", "declined"]},
    )


@dataclass(frozen=True)
class ImportEdit:
    path: str
    old: bytes
    new: bytes


@dataclass(frozen=True)
class SureAnswer:
    """Its texts are whole lines, each ending in a line feed."""

    regions: Mapping[str, bytes]  # by the conflict's number in the prompt
    imports: tuple[ImportEdit, ...]


def read_answer(reply: str) -> SureAnswer:
    """Raises `ModelNotUsed` unless the reply is well formed and the model calls it sure."""
    answer = _final_answer(reply)
    match answer:
        case {"verdict": "unsure"}:
            raise ModelNotUsed("the model was not sure")
        case {"verdict": "declined"}:
            raise ModelNotUsed("the model declined")
        case {"verdict": "sure", "conflicts": dict(conflicts)}:
            regions = {number: _joined(lines) for number, lines in conflicts.items()}
            if isinstance(imports := answer.get("imports") or [], list):
                return SureAnswer(regions, tuple(map(_import_edit, imports)))
    raise ModelNotUsed(MALFORMED)


def _final_answer(reply: str) -> dict[str, object]:
    """Models that are not held to the schema think aloud, or add sentences and a code fence."""
    answers: list[dict[str, object]] = []
    is_thinking, position = False, 0
    for _ in range(_MAX_PIECES):
        if not (piece := _OBJECT_OR_THOUGHT.search(reply, position)):
            if answers and not is_thinking and all(each == answers[0] for each in answers):
                return answers[0]
            break
        position = piece.end()
        if piece[0].startswith("</"):  # some services leave out the opening tag
            answers, is_thinking = [], False
        elif piece[0].startswith("<"):
            is_thinking = True
        else:
            with suppress(ValueError, RecursionError):
                found, position = json.JSONDecoder().raw_decode(reply, piece.start())
                if "verdict" in found:
                    answers.append(found)
    raise ModelNotUsed(MALFORMED)


def _import_edit(item: object) -> ImportEdit:
    match item:
        case {"path": str(path), "old": list(old), "new": list(new)} if old:
            return ImportEdit(path, _joined(old), _joined(new))
    raise ModelNotUsed(MALFORMED)


def _joined(lines: object) -> bytes:
    if not isinstance(lines, list):
        raise ModelNotUsed(MALFORMED)
    text = ""
    for line in lines:
        # A NUL would make the file binary, and a lone surrogate has no UTF-8 form.
        if not isinstance(line, str) or re.search("[\0\ud800-\udfff]", line):
            raise ModelNotUsed(MALFORMED)
        text += line.replace("\r\n", "\n").removesuffix("\n") + "\n"
    return text.encode()


def proposals(
    files: Sequence[MarkedFile], answer: SureAnswer, model: str
) -> dict[str, ModelProposal]:
    """For every file or for none, since one part of an answer may rely on another."""
    if answer.regions.keys() != {str(n) for n in range(1, len(clashes_of(files)) + 1)}:
        raise ModelNotUsed("the model did not answer exactly the conflicts that it was asked")
    if any(
        MARKER.search(text) or b"======= after the change" in text
        for text in answer.regions.values()
    ):
        raise ModelNotUsed(_LEFT_MARKERS)
    paths = {file.path for file in files}
    if len(answer.imports) > MAX_IMPORT_EDITS or any(e.path not in paths for e in answer.imports):
        raise ModelNotUsed(_OUT_OF_BOUNDS)
    numbers = map(str, count(1))
    found = {}
    for file in files:
        regions = [answer.regions[next(numbers)] for _ in clashes_in(file.parts)]
        edits = [edit for edit in answer.imports if edit.path == file.path and edit.old != edit.new]
        found[file.path] = _proposal(file, regions, edits, model)
    return found


def _proposal(
    file: MarkedFile, answers: Sequence[bytes], edits: Sequence[ImportEdit], model: str
) -> ModelProposal:
    # A bare divider may also be the underline of a heading.
    if any(map(_DIVIDER.search, answers)) and not _DIVIDER.search(file.ours + file.theirs):
        raise ModelNotUsed(_LEFT_MARKERS)
    ending = usual_ending(file.ours, file.theirs)
    regions = [text.replace(b"\n", ending) for text in answers]
    if isinstance(file.parts[-1], Clash):
        regions[-1] = with_final_ending(regions[-1], file)
    parts = list(file.parts)
    content = with_results(parts, regions)
    for edit in edits:
        parts = _edited(parts, edit.old.replace(b"\n", ending), edit.new.replace(b"\n", ending))
        before, content = content, with_results(parts, regions)
        if not differ_only_in_imports(file.path, before, content):
            raise ModelNotUsed(_OUT_OF_BOUNDS)
    return ModelProposal(model, content, tuple(regions))


def _edited(parts: Sequence[bytes | Clash], old: bytes, new: bytes) -> list[bytes | Clash]:
    whole_lines = re.compile(rb"(?m)^" + re.escape(old))
    if sum(len(whole_lines.findall(part)) for part in parts if isinstance(part, bytes)) != 1:
        raise ModelNotUsed("the model's edit to the imports does not fit the file")
    return [
        whole_lines.sub(lambda _: new, part) if isinstance(part, bytes) else part for part in parts
    ]


def differ_only_in_imports(path: str, before: bytes, after: bytes) -> bool:
    """False where no parser knows the language. Blank lines may come and go with an import."""
    if filled(split(before)) == filled(split(after)):
        return False
    return _other_lines(path, before) == _other_lines(path, after)


def _other_lines(path: str, content: bytes) -> tuple[bytes, ...]:
    lines = list(split(content))
    for first, start, last, end in _imports(suffix(path), content):
        # An import that shares a line with other code counts as that code.
        if not lines[first][:start].strip() and _REMARK.fullmatch(lines[last][end:]):
            lines[first : last + 1] = [b""] * (last + 1 - first)
    return filled(lines)


def _imports(extension: str, content: bytes) -> list[_Span]:
    if extension in (".py", ".pyi"):
        return _python_imports(content)
    return _top_level_imports(GRAMMARS[extension], content) if extension in GRAMMARS else []


def _python_imports(content: bytes) -> list[_Span]:
    if re.search(rb"\r(?!\n)", content):  # Python ends a line there, and git does not
        return []
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(content)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []
    return [
        (node.lineno - 1, node.col_offset, node.end_lineno - 1, node.end_col_offset)
        for node in ast.walk(tree)
        if isinstance(node, ast.Import | ast.ImportFrom) and node.end_lineno and node.end_col_offset
    ]


def _top_level_imports(grammar: tuple[str, str], content: bytes) -> list[_Span]:
    from backport.resolving.syntax.tree_reader import parser_for

    found = []
    pending = list(parser_for(*grammar).parse(content).root_node.children)
    while pending:
        node = pending.pop()
        if node.type in _IMPORT_NODES and not node.has_error:
            # An `#include` takes in its line break, so the end is found from the text.
            first, start = node.start_point
            *above, last = (node.text or b"").rstrip().split(b"\n")
            end = len(last) + (0 if above else start)
            found.append((first, start, first + len(above), end))
        elif node.type.startswith("preproc_if"):  # such as a header's include guard
            pending += node.children
    return found
