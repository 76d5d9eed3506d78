"""The flags that name the user's model, for every command that resolves conflicts."""

import argparse
import os

from backport.cli.credentials import TOKEN_VARIABLES
from backport.config.resolver_settings import SettingNames, read_model_service
from backport.model.model_service import ModelService

# The key has no flag, because other users of the machine can read a command's arguments.
_NAMES = SettingNames("--resolver-url", "--resolver-model", "BACKPORT_RESOLVER_KEY")


def add_model_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        _NAMES.url,
        default="",
        metavar="URL",
        help="send the conflicts that nothing else resolves to this chat completions API",
    )
    parser.add_argument(
        _NAMES.model,
        default="",
        metavar="NAME",
        help=f"the model to ask there (its key is read from {_NAMES.key})",
    )


def model_service(args: argparse.Namespace, github_token: str = "") -> ModelService | None:
    """`github_token` is the one in use, which may have come from `gh`."""
    key = os.environ.get(_NAMES.key, "")
    tokens = [os.environ.get(name, "").strip() for name in TOKEN_VARIABLES]
    return read_model_service(
        args.resolver_url, args.resolver_model, key, [github_token, *tokens], _NAMES
    )
