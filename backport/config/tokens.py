"""The tokens among the inputs. They are read first, so that requests can start early."""

import re
from collections.abc import Mapping

from backport.model.access import Token
from backport.model.errors import bad_input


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
