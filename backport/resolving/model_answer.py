"""Reads the model's reply."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass

from backport.resolving.model_types import ModelNotUsed

MALFORMED = "the model's answer was not in the form asked for"
# Models that are not held to the schema often think aloud first, or add a code fence.
_WRAPPED = re.compile(r"(?s)(?:<think>.*?</think>)?\s*(?:```(?:json)?)?(.*?)(?:```)?")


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
    wrapped = _WRAPPED.fullmatch(reply.strip())
    try:
        answer = json.loads(wrapped[1] if wrapped else reply)
    except (ValueError, RecursionError):
        raise ModelNotUsed(MALFORMED) from None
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
