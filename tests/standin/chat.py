"""A stand-in for a service with OpenAI's chat completions API, on loopback."""

import json
import ssl
import subprocess
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread


@dataclass
class Call:
    path: str
    headers: dict
    body: dict

    @property
    def prompt(self):
        return self.body["messages"][-1]["content"]


def raw(body=b"", status=200, **headers):
    def reply(handler):
        handler.send_response(status)
        for name, value in {"Content_Length": len(body), **headers}.items():
            handler.send_header(name.replace("_", "-"), value)
        handler.end_headers()
        handler.wfile.write(body)

    return reply


def says(text, finish_reason="stop", prompt_tokens=None, **message):
    message = {"role": "assistant", "content": text, **message}
    choice = {"index": 0, "message": message, "finish_reason": finish_reason}
    usage = None if prompt_tokens is None else {"prompt_tokens": prompt_tokens}
    reply = {"object": "chat.completion", "choices": [choice], "usage": usage}
    return raw(json.dumps(reply).encode())


def answer(*regions, verdict="sure", imports=()):
    """The JSON that the prompt asks for. Each import is a path, old text and new text."""
    return json.dumps(
        {
            "conflicts": {n: text.splitlines() for n, text in enumerate(regions, 1)},
            "imports": [
                {"path": path, "old": old.splitlines(), "new": new.splitlines()}
                for path, old, new in imports
            ],
            "verdict": verdict,
        }
    )


def trickles(start):
    """Sends `start`, then one byte after another for as long as the service runs."""

    def reply(handler):
        handler.wfile.write(start)
        while not handler.server.closing.wait(0.02):
            handler.wfile.write(b" ")

    return reply


def self_signed(folder):
    """A TLS context for a server on loopback, and its certificate's file."""
    key, certificate = folder / "tls.key", folder / "tls.crt"
    request = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=localhost"]
    names = ["-addext", "subjectAltName=DNS:localhost,IP:127.0.0.1"]
    subprocess.run([*request, *names, "-keyout", key, "-out", certificate], check=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    return context, certificate


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        calls, replies = self.server.calls, self.server.replies
        calls.append(Call(self.path, dict(self.headers), body))
        with suppress(ConnectionError):
            replies[min(len(calls), len(replies)) - 1](self)

    def log_message(self, *_):
        pass


class ChatService(ThreadingHTTPServer):
    """Gives its `replies` in order, and repeats the last."""

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}/v1"
        self.calls = []
        self.replies = [says(answer(verdict="declined"))]
        self.closing = Event()
        Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()
