"""Makes the model's edits, and keeps them to the conflict regions and the imports."""

import re
from collections.abc import Sequence
from itertools import count

from backport.model.conflicts import Clash, MarkedFile
from backport.resolving.model_answer import ImportEdit, SureAnswer
from backport.resolving.model_imports import differ_only_in_imports
from backport.resolving.model_prompt import clashes_of
from backport.resolving.model_types import ModelNotUsed, ModelProposal
from backport.resolving.rules.endings import usual_ending, with_final_ending
from backport.text.conflict_markers import MARKER

MAX_IMPORT_EDITS = 20
_OUT_OF_BOUNDS = "the model edited more than the conflicts and the imports"
_LEFT_MARKERS = "the model left conflict markers"
_DIVIDER = re.compile(rb"(?m)^={7}\r?$")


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
        regions = [answer.regions[next(numbers)] for _ in clashes_of([file])]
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
    content = _filled(parts, regions)
    for edit in edits:
        parts = _edited(parts, edit.old.replace(b"\n", ending), edit.new.replace(b"\n", ending))
        before, content = content, _filled(parts, regions)
        if not differ_only_in_imports(file.path, before, content):
            raise ModelNotUsed(_OUT_OF_BOUNDS)
    return ModelProposal(model, content, tuple(regions))


def _filled(parts: Sequence[bytes | Clash], regions: Sequence[bytes]) -> bytes:
    remaining = iter(regions)
    return b"".join(next(remaining) if isinstance(part, Clash) else part for part in parts)


def _edited(parts: Sequence[bytes | Clash], old: bytes, new: bytes) -> list[bytes | Clash]:
    whole_lines = re.compile(rb"(?m)^" + re.escape(old))
    if sum(len(whole_lines.findall(part)) for part in parts if isinstance(part, bytes)) != 1:
        raise ModelNotUsed("the model's edit to the imports does not fit the file")
    return [
        whole_lines.sub(lambda _: new, part) if isinstance(part, bytes) else part for part in parts
    ]
