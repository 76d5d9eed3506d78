"""Rewords advice that was written for a workflow, for someone in a terminal."""

import re
from typing import Any

_CODE_SPAN = r"(?P<ticks>`+).*?(?P=ticks)"
_REWORDINGS = {
    "Rerun the job": "Run the command again",
    "rerun the job": "run the command again",
    " To get the command, run `pipx install .` in a clone of this action's repository.": "",
    "report it with the log": "report it with this output",
    " under `permissions:` in the workflow, or to the App or personal token in": " to the token in",
    "Set `allow_public_target: true`": "Pass `--allow-public-target`",
}
_FOUND = re.compile("|".join([*map(re.escape, _REWORDINGS), _CODE_SPAN]))


def reworded(markdown: str) -> str:
    """Code spans hold other people's text, and stay as they are."""
    return _FOUND.sub(lambda found: _REWORDINGS.get(found[0], found[0]), markdown)


def with_errors_reworded(data: Any) -> Any:
    """The same JSON, with the advice in each `error` field reworded."""
    if isinstance(data, list):
        return [with_errors_reworded(item) for item in data]
    if not isinstance(data, dict):
        return data
    return {
        key: reworded(value)
        if key == "error" and isinstance(value, str)
        else with_errors_reworded(value)
        for key, value in data.items()
    }
