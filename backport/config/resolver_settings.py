"""Reads the three settings that name the user's model, from inputs or from flags."""

import ipaddress
import re
from collections.abc import Collection
from dataclasses import dataclass
from urllib.parse import SplitResult, urlsplit

from backport.model.errors import BackportError
from backport.model.model_service import ModelService

_ENDPOINT = "/chat/completions"


@dataclass(frozen=True)
class SettingNames:
    """What the user calls the settings, for messages."""

    url: str
    model: str
    key: str


INPUT_NAMES = SettingNames("resolver_url", "resolver_model", "resolver_key")


def read_model_service(
    url: str, model: str, key: str, github_tokens: Collection[str], names: SettingNames
) -> ModelService | None:
    """No message quotes the address or the key, since either may hold a secret."""
    url, model, key = url.strip(), model.strip(), key.strip()
    if not url and not model:
        return None
    if not url or not model:
        given, missing = (names.url, names.model) if url else (names.model, names.url)
        raise BackportError(f"`{given}` is set without `{missing}`.", "Set both, or neither.")
    if not re.fullmatch(r"[!-~]*", key):
        raise BackportError(f"`{names.key}` is malformed.", "Check the secret that it comes from.")
    if any(token and token in f"{url} {model} {key}" for token in github_tokens):
        raise BackportError(
            "GitHub's token is never sent to a model's service.",
            f"Put that service's own key in `{names.key}`.",
        )
    address = _address(url, names)
    if key and address.scheme == "http" and not _is_private(address.hostname or ""):
        raise BackportError(
            f"`{names.url}` starts with `http://`, so the key would travel unencrypted.",
            "Use `https://`.",
        )
    path = (address.path.rstrip("/") or "/v1").removesuffix(_ENDPOINT) + _ENDPOINT
    return ModelService(address._replace(path=path, fragment="").geturl(), model, key)


def _address(url: str, names: SettingNames) -> SplitResult:
    not_an_address = BackportError(
        f"`{names.url}` is not a web address.", "Write it like `https://llm.example.com/v1`."
    )
    try:
        address = urlsplit(url)
        usable = address.scheme in ("http", "https") and address.hostname and address.port != 0
    except ValueError:
        raise not_an_address from None
    if not usable or re.search(r"[\s\\]", url):
        raise not_an_address
    if "@" in address.netloc:
        raise BackportError(
            f"`{names.url}` holds a user name or a password.", f"Put the key in `{names.key}`."
        )
    return address


def _is_private(host: str) -> bool:
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith((".internal", ".local"))
