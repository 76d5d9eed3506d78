"""The address, name and key, as people type them."""

import argparse

import pytest

from backport.cli.flags import add_model_flags, model_service
from backport.config.access import INPUT_NAMES, read_model_service
from backport.config.settings import Settings
from backport.model.errors import BackportError

URL = "https://llm.example/v1"


def read(url=URL, model="small", key="secret"):
    return read_model_service(url, model, key, ["ghs_token", ""], INPUT_NAMES)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (f" {URL}/\n", f"{URL}/chat/completions"),
        (f"{URL}/chat/completions/", f"{URL}/chat/completions"),
        ("HTTPS://llm.example", f"{URL}/chat/completions"),
        (f"{URL}?api-version=1", f"{URL}/chat/completions?api-version=1"),
        ("http://ollama:11434", "http://ollama:11434/v1/chat/completions"),
        ("http://[::1]:80/v1", "http://[::1]:80/v1/chat/completions"),
    ],
)
def test_the_usual_forms_of_an_address_are_understood(typed, meant):
    assert read(typed).url == meant


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"model": ""}, "`resolver_url` is set without `resolver_model`"),
        ({"url": " "}, "`resolver_model` is set without `resolver_url`"),
        ({"url": "llm.example/v1"}, "not a web address"),
        ({"url": "https://llm.example:secret"}, "not a web address"),
        ({"url": "https://me:secret@llm.example"}, "user name or a password"),
        ({"url": "http://llm.example"}, "unencrypted"),
        ({"key": "secret\nmore"}, "`resolver_key` is malformed"),
        ({"key": "ghs_token"}, "never sent"),
        ({"url": f"{URL}?key=ghs_token"}, "never sent"),
    ],
)
def test_a_mistake_is_named_without_showing_a_secret(given, message):
    with pytest.raises(BackportError, match=message) as caught:
        read(**given)

    assert "secret" not in caught.value.cause and "ghs_token" not in str(caught.value)


def test_the_key_is_redacted_and_is_no_reason_to_call_anything():
    assert read().redact("a secret") == "a ***" and "secret" not in repr(read())
    assert read(key="").redact("text") == "text"
    assert read(url="", model="") is None


def test_the_inputs_name_a_model_unless_resolving_is_off():
    def model(**inputs):
        named = {"resolver_url": URL, "resolver_model": "small", "resolver_key": "secret"}
        return Settings(**named | inputs).options("acme/app").model

    assert model() == read() and model(resolve_conflicts="false") is None
    for name in ("github_token", "target_token"):
        with pytest.raises(BackportError, match="never sent"):
            model(**{name: "secret"})


def test_the_terminal_takes_the_key_from_the_environment(monkeypatch):
    parser = argparse.ArgumentParser()
    add_model_flags(parser)
    args = parser.parse_args(["--resolver-url", URL, "--resolver-model", "small"])
    monkeypatch.setenv("BACKPORT_RESOLVER_KEY", "secret")

    assert model_service(args) == read() and model_service(parser.parse_args([])) is None
    monkeypatch.setenv("GH_TOKEN", "secret")
    with pytest.raises(BackportError, match="BACKPORT_RESOLVER_KEY"):
        model_service(args)
