"""Reads the model's reply."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from backport.resolving.model_types import ModelNotUsed

MALFORMED = "the model's answer was not in the form asked for"
_OBJECT_OR_THOUGHT = re.compile(r'\{\s*"|</?think(?:ing)?>')
_MAX_PIECES = 1000  # a failed try at JSON can cost as much as the reply is long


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
