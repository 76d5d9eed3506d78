"""The tokens and the model's service. Light to import, so that requests can start early."""

import ipaddress
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from urllib.parse import SplitResult, urlsplit

from backport.model.errors import BackportError, bad_input
from backport.model.github import Token
from backport.model.options import ModelService

_ENDPOINT = "/chat/completions"


def tokens_in(environment: Mapping[str, str], on_fork_event: bool) -> tuple[Token, Token]:
    """For the source's repository, and for the target's."""
    own, other = (
        environment.get(f"INPUT_{name}_TOKEN", "").strip() for name in ("GITHUB", "TARGET")
    )
    ours = _checked(Token(own, "github_token", on_fork_event))
    return ours, _checked(Token(other, "target_token")) if other else ours


def _checked(token: Token) -> Token:
    if not re.fullmatch(r"[!-~]+", token.value):
        raise bad_input(token.name, "is empty or malformed. Check the secret that it comes from.")
    return token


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
