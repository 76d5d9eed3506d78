"""An edit that the target has made too."""

from backport.resolving.rules.region import Region
from backport.text.line_diff import Edit


def place(edit: Edit, region: Region) -> Edit | None:
    if region.drift_touching(edit) != [edit]:
        return None
    at = region.on_target(edit)
    return Edit(at, at, ())
