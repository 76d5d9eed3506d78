"""An insertion beside lines that the target lacks."""

from backport.picking.resolve.edits import Edit, filled, indent
from backport.picking.resolve.region import Region


def place(edit: Edit, region: Region) -> Edit | None:
    match region.drift_touching(edit):
        case [missing] if edit.inserts and not missing.lines:
            if _is_nested(edit, missing, region):
                return None
            at = region.on_target(missing)
            return Edit(at, at, edit.lines)
        case _:
            return None


def _is_nested(edit: Edit, missing: Edit, region: Region) -> bool:
    """Whether the new lines sit inside a block that one of the missing lines opens."""
    added = filled(edit.lines)
    above = filled(region.base[missing.start : edit.start])
    return bool(added) and any(len(indent(line)) < len(indent(added[0])) for line in above)
