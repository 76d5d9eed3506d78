"""Whatever the model's service does, the result is a proposal or a reason."""

import gzip

import pytest

from backport.resolving.llm import asking
from tests.resolving.model_scenes import KEY, SIZE, ask, marked, resolver_for
from tests.standin.chat import ChatService, answer, raw, says, self_signed, trickles

SURE = answer("size = 2 * cores")


def test_the_request_holds_the_model_the_messages_and_the_key(chat):
    chat.replies = [says(SURE)]

    proposal = ask(resolver_for(chat))["pool.py"]

    assert proposal.content == b"import os\n\nlimit = 3\nsize = 2 * cores\ndone = True\n"
    assert (proposal.model, proposal.regions) == ("small", (b"size = 2 * cores\n",))
    (call,) = chat.calls
    assert call.path == "/v1/chat/completions" and call.body["model"] == "small"
    assert set(call.body) == {"model", "messages", "response_format"}
    assert call.headers["Authorization"] == f"Bearer {KEY}"


@pytest.mark.parametrize(("key", "header"), [(KEY, f"Bearer {KEY}"), ("", None)])
def test_netrc_is_never_used(chat, tmp_path, monkeypatch, key, header):
    (tmp_path / "netrc").write_text("default login someone password their-token\n")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))

    ask(resolver_for(chat, key))

    assert chat.calls[0].headers.get("Authorization") == header


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        (raw(f"bad key {KEY}".encode(), 401), "did not accept the key"),
        (raw(status=404), "does not know that address or model"),
        (raw(status=400), "perhaps as too long"),
        (raw(status=429), "error 429"),
        (raw(status=503), "error 503"),
        (raw(b'{"choices": [', Content_Length=500), "cut off"),
        (lambda handler: None, "connection to the model's service failed"),
        (raw(b"not gzip", Content_Encoding="gzip"), "connection to the model's service failed"),
        (says(SURE, finish_reason="length"), "cut off"),
        (says(SURE, finish_reason="content_filter"), "refused"),
        (says(None, refusal="I cannot help."), "refused"),
        (says(None), "not a chat completion"),
        (raw(b"<html>Sign in</html>"), "not a chat completion"),
        (raw(b'{"choices": []}'), "not a chat completion"),
        (raw(b"[" * 200_000), "not a chat completion"),
        (says(SURE + " " * 1_000_000), "too long"),
        (raw(gzip.compress(b" " * 3_000_000), Content_Encoding="gzip"), "too long"),
        (says(answer(f"key = '{KEY}'")), "held the key"),
    ],
)
def test_a_bad_reply_is_a_reason(chat, caplog, reply, reason):
    chat.replies = [reply]
    caplog.set_level("INFO", "backport")

    found = ask(resolver_for(chat))["pool.py"]

    assert reason in found and reason in caplog.text
    assert KEY not in found + caplog.text


def test_a_service_that_has_stopped_is_a_reason():
    with ChatService() as stopped:
        resolver = resolver_for(stopped)

    assert ask(resolver) == {"pool.py": "the connection to the model's service failed"}


@pytest.mark.parametrize(
    "start", [b"HTTP/1.1 200 OK\r\nServer: ", b"HTTP/1.1 200 OK\r\nContent-Length: 99999\r\n\r\n"]
)
def test_a_trickle_meets_the_deadline_and_is_not_asked_again(chat, monkeypatch, start):
    monkeypatch.setattr(asking, "DEADLINE_SECONDS", 0.3)
    chat.replies = [trickles(start), says(SURE)]
    resolver = resolver_for(chat)

    for target in ("1.x", "2.x"):
        assert ask(resolver, target=target) == {"pool.py": "the model did not answer in time"}


def test_a_certificate_must_be_trusted(tmp_path, monkeypatch):
    for name in ("REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "SSL_CERT_FILE"):
        monkeypatch.delenv(name, raising=False)
    context, certificate = self_signed(tmp_path)

    with ChatService(context) as service:
        assert "no trusted connection" in ask(resolver_for(service))["pool.py"]
        assert not service.calls
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert ask(resolver_for(service)) == {"pool.py": "the model declined"}


def test_a_redirect_is_not_followed(chat):
    with ChatService() as elsewhere:
        chat.replies = [raw(status=307, Location=f"{elsewhere.url}/chat/completions")]

        assert "redirect" in ask(resolver_for(chat))["pool.py"]
        assert not elsewhere.calls


def test_a_refused_key_is_not_sent_again_but_a_busy_service_is_asked_again(chat):
    chat.replies = [raw(status=503), raw(status=401), says(SURE)]
    resolver = resolver_for(chat)

    reasons = [ask(resolver, target=target)["pool.py"] for target in ("1.x", "2.x", "3.x")]

    assert "503" in reasons[0] and "401" in reasons[1] and "401" in reasons[2]
    assert len(chat.calls) == 2


def test_a_service_without_schemas_is_asked_without_one_from_then_on(chat):
    chat.replies = [raw(status=400), says(SURE)]
    resolver = resolver_for(chat)

    assert ask(resolver)["pool.py"].regions and ask(resolver, target="2.x")["pool.py"].regions
    assert ["response_format" in call.body for call in chat.calls] == [True, False, False]


def test_all_targets_share_the_cap_and_a_repeated_question_is_free(chat):
    chat.replies = [says(SURE)]
    resolver = resolver_for(chat)

    found = [ask(resolver, target=f"{n}.x")["pool.py"] for n in (0, *range(11), 0)]

    assert len(chat.calls) == 10
    assert found.pop(11) == "this run has used its 10 calls to the model"
    assert {each.regions for each in found} == {(b"size = 2 * cores\n",)}


def test_content_may_come_in_parts(chat):
    reply = answer("size = 2 * cores")
    thought = {"type": "thinking", "thinking": [{"type": "text", "text": answer("size = 9")}]}
    parts = [thought, *({"type": "text", "text": text} for text in (reply[:9], reply[9:]))]
    chat.replies = [says(parts)]

    assert b"2 * cores" in ask(resolver_for(chat))["pool.py"].content


@pytest.mark.parametrize(
    ("lines", "prompt_tokens", "is_cut"),
    [
        (1200, 3000, True),
        (700, 4096, True),
        (300, 2050, True),
        (700, 5000, False),
        (700, 0, False),
        (700, "many", False),
        (0, 500, False),
    ],
)
def test_an_answer_to_a_prompt_that_was_cut_is_dropped(chat, lines, prompt_tokens, is_cut):
    chat.replies = [says(answer("size = 2 * cores"), prompt_tokens=prompt_tokens)]
    file = marked("pool.py", b"total = add(total, size)\n" * lines, SIZE)

    found = ask(resolver_for(chat), file)["pool.py"]

    assert isinstance(found, str) == is_cut
    assert not is_cut or "context length" in found
