"""A workflow's `with:` block to the configuration that the Action would get from it."""

from collections.abc import Mapping
from typing import Any

from pydantic_settings import BaseSettings, PydanticBaseSettingsSource

from backport.config.settings import Settings, load_settings
from backport.model.options import Config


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


def config_from(block: Mapping[str, Any], repo: str) -> Config:
    """Give the values as they were typed, since YAML reads the branch `1.10` as 1.1."""
    return load_settings(lambda: _GivenSettings(**block)).options(repo)
