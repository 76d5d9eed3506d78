"""A dependency that the change raises, of which the target has another version."""

import re

from backport.formats.lines import Edit
from backport.resolving.rules.languages import is_manifest, is_workflow
from backport.resolving.rules.region import Region

_VERSION = re.compile(rb"((?:[<>]=?)?(?<![\w.])v?\d+(?:\.\d+)+)(?![-+.\w])")
_REMARK = re.compile(rb"\s(?:#|//).*")
_OWN_VERSION = re.compile(rb"""\s*["']?\w*version["']?\s*[:=]""", re.IGNORECASE)


def merge(region: Region) -> list[Edit] | None:
    """None unless every edit of the change only raises versions."""
    if not is_manifest(region.path):
        return None
    places: dict[bytes, list[int]] = {}
    for at, line in enumerate(region.ours):
        places.setdefault(_shape(line), []).append(at)
    edits = []
    for edit in region.change:
        if len(edit.lines) != edit.end - edit.start:
            return None
        for old, new in zip(region.base[edit.start : edit.end], edit.lines, strict=True):
            # A project's own version belongs to its branch.
            if _OWN_VERSION.match(new) and not is_workflow(region.path):
                return None
            found = places.pop(_shape(old), [])
            if len(found) != 1 or (raised := _raised(old, region.ours[found[0]], new)) is None:
                return None
            edits.append(Edit(found[0], found[0] + 1, (raised,)))
    return sorted(edits, key=lambda edit: edit.start)


def _shape(line: bytes) -> bytes:
    return _VERSION.sub(b"0", _REMARK.sub(b"", line)).strip()


def _raised(old: bytes, own: bytes, new: bytes) -> bytes | None:
    """The target's line with the change's versions. It never lowers one."""
    was, has, gets = (_VERSION.findall(_REMARK.sub(b"", line)) for line in (old, own, new))
    if _shape(old) != _shape(new) or was == gets or not len(was) == len(has) == len(gets):
        return None
    merged = []
    for before, current, after in zip(was, has, gets, strict=True):
        if after != before and _numbers(after) < max(_numbers(before), _numbers(current)):
            return None
        merged.append(current if after == before else after)
    # A lower bound of the change's must stay below an upper bound of the target's.
    if merged[0].startswith(b">") and _numbers(merged[0]) > _numbers(merged[-1]):
        return None
    layout = own if _REMARK.findall(old) == _REMARK.findall(new) else new
    versions = iter(merged)
    return _VERSION.sub(lambda _: next(versions), layout, count=len(merged))


def _numbers(version: bytes) -> list[tuple[int, bytes]]:
    """In the order of their values, however many digits they have."""
    return [(len(digits), digits) for digits in re.findall(rb"0*(\d+)", version)]
