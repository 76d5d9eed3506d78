"""A workflow's `with:` block to the configuration that the Action would get from it."""

from collections.abc import Mapping
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

from pydantic import SecretStr
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource

from backport.config.settings import Settings, load_settings
from backport.model.options import Config
from backport.text.quoting import code


class _GivenSettings(Settings):
    """Reads its arguments, and not the environment."""

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return (init_settings,)


def config_from(block: Mapping[str, object], repo: str) -> Config:
    """Secrets are left out. Give values as text, since YAML reads the branch `1.10` as 1.1."""
    given: dict[str, Any] = {}
    warnings = []
    for key, value in block.items():
        name, text = key.lower(), _as_text(value)
        if name not in Settings.model_fields:
            close = get_close_matches(name, Settings.model_fields, 1)
            advice = f" Did you mean `{close[0]}`?" if close else ""
            warnings.append(f"There is no input {code(key)}.{advice}")
        elif Settings.model_fields[name].annotation is SecretStr:
            continue
        elif "${{" in text:
            warnings.append(
                f"The input `{name}` is left at its default, since only a workflow run can work "
                f"out {code(text)}."
            )
        else:
            given[name] = text
    config = load_settings(lambda: _GivenSettings(**given)).options(repo)
    return replace(config, warnings=(*warnings, *config.warnings))


def _as_text(value: object) -> str:
    if isinstance(value, list):
        return "\n".join(map(str, value))
    return "" if value is None else str(value)
