"""The language model that a user has named to settle conflicts."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class ModelService:
    url: str  # the whole address of the chat completions endpoint
    name: str
    key: str = field(default="", repr=False)  # a local server may need none

    def redact(self, text: str) -> str:
        return text.replace(self.key, "***") if self.key else text
