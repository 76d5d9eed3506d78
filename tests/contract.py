"""Checks HTTP exchanges against GitHub's own descriptions, found in the folder `$OCTOKIT`."""

import json
import os
from functools import cache
from pathlib import Path

import graphql
import jsonschema
from graphql.execution.values import get_variable_values

from backport.github.transport import API_VERSION

_seen = set()


def package(name):
    return Path(os.environ["OCTOKIT"]) / "node_modules/@octokit" / name


def _as_json_schema(node):
    """OpenAPI 3.0 says `nullable` where JSON Schema has a type for null."""
    if node.get("nullable") is True:
        del node["nullable"]
        return {"anyOf": [{"type": "null"}, node]}
    return node


@cache
def description():
    text = (package("openapi") / "generated/api.github.com.json").read_text()
    # This is the base description; later versions are recorded as changes to it.
    assert API_VERSION == "2022-11-28"
    return json.loads(text, object_hook=_as_json_schema)


@cache
def schema():
    text = (package("graphql-schema") / "schema.graphql").read_text()
    return graphql.build_schema(text, assume_valid=True)


def follow(node):
    while "$ref" in node:
        keys, node = node["$ref"].split("/")[1:], description()
        for key in keys:
            node = node[key]
    return node


def validate(value, part):
    root = {"allOf": [part], "components": description()["components"]}
    jsonschema.Draft4Validator(root).validate(value)


def shape(value):
    if isinstance(value, dict):
        return frozenset((key, shape(item)) for key, item in value.items())
    return frozenset(map(shape, value)) if isinstance(value, list) else type(value)


def check_exchanges(requests):
    for request in requests:
        if request.is_git or request.status is None:
            continue
        key = (request.method, request.template, str(request.query), request.status)
        key += (
            request.body if request.template is None else shape(request.json),
            shape(request.reply),
        )
        if key not in _seen:
            if request.path.endswith("/graphql"):
                check_graphql(request.json, request.reply)
            elif request.status != 401:
                check_rest(request)
            _seen.add(key)


def check_rest(request):
    operation = description()["paths"][request.template][request.method.lower()]
    parameters = {
        p["name"]: p for p in map(follow, operation.get("parameters", ())) if p["in"] == "query"
    }
    for name, text in request.query.items():
        expected = parameters[name]["schema"]
        validate(int(text) if expected.get("type") == "integer" else text, expected)
    if request.body:
        body = follow(operation["requestBody"])["content"]["application/json"]["schema"]
        validate(request.json, body)
        assert all(f'"{field}"' in json.dumps(body) for field in request.json), request.json
    else:
        assert not operation.get("requestBody", {}).get("required"), str(request)
    # The description leaves out refusals that any endpoint can give.
    described = operation["responses"].get(str(request.status))
    assert described or request.status >= 400, str(request)
    if content := follow(described or {}).get("content"):
        validate(request.reply, content["application/json"]["schema"])


def check_graphql(body, reply):
    document = graphql.parse(body["query"])
    assert graphql.validate(schema(), document) == []
    declared = document.definitions[0].variable_definitions or ()
    values = get_variable_values(schema(), declared, body["variables"])
    assert not isinstance(values, list), values
    if "data" not in reply:  # a refusal, or a gateway's error
        return
    # Run with the reply as its data, the query gives it back only if every field and type fits.
    echo = graphql.execute_sync(
        schema(),
        document,
        reply["data"],
        variable_values=body["variables"],
        type_resolver=lambda value, *_: value.get("__typename", "User"),
    )
    assert (echo.errors, echo.data) == (None, reply["data"])
