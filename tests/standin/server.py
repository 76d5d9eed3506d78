"""The HTTP server: token checks, git's smart protocol, faults and a shaped network."""

import base64
import gzip
import json
import re
import ssl
import subprocess
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from tests.standin import graphql, rest
from tests.standin.history import SEALED, History
from tests.standin.shapes import Shapes
from tests.standin.state import BOT, Account, Repo

TOKEN = "ghs_standInToken0123456789"
DROP = "drop"  # from an interceptor: close the connection without doing anything
LOSE_REPLY = "lose reply"  # do it, then close the connection
DRIP = "drip"  # start an answer, and send a byte now and then without ever ending it
_GIT = re.compile(r"/([^/]+/[^/]+?)(?:\.git)?/(info/refs|git-upload-pack|git-receive-pack)")
_capabilities = {}


@dataclass
class Request:
    method: str
    path: str
    query: dict
    headers: dict
    body: bytes
    account: Account | None = None
    template: str | None = None
    status: int | None = None
    reply: object = None
    reply_headers: dict = field(default_factory=dict)
    size: int = 0  # of the reply
    began: float = 0
    ended: float = 0

    @property
    def is_git(self):
        return bool(_GIT.fullmatch(self.path))

    @property
    def json(self):
        return json.loads(self.body) if self.body and not self.is_git else None

    @property
    def is_write(self):
        if self.path.endswith("/graphql"):
            return b"mutation" in self.body
        return self.method != "GET" and not self.path.endswith("git-upload-pack")

    def __str__(self):
        return f"{self.method} {self.path}"


class Hub(ThreadingHTTPServer):
    def __init__(self, folder, tls=None):
        """`tls` is the files of a certificate and its key."""
        super().__init__(("127.0.0.1", 0), Handler)
        self.folder = folder
        self.url = f"http://127.0.0.1:{self.server_port}"
        if tls:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(*tls)
            self.socket = context.wrap_socket(self.socket, server_side=True)
            self.url = self.url.replace("http", "https")
        self.shapes = Shapes(self.url)
        self.repos = {}
        self.tokens = {TOKEN: Account(BOT)}
        self.requests = []
        # Returns None to go on, DROP, LOSE_REPLY, DRIP, or an answer: (status, JSON, headers).
        self.intercept = lambda request: None
        self.latency = 0
        self.bytes_per_second = None
        self.lock = threading.RLock()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def add_repo(self, name, private=False):
        self.repos[name] = Repo(name, History(self.folder / name), private)
        return self.repos[name]

    def add_fork(self, repo, owner):
        name = f"{owner}/{repo.name.split('/')[1]}"
        fork = self.add_repo(name, repo.private)
        fork.parent, fork.roles = repo, {owner: "admin"}
        fork.git.git("fetch", "-qu", str(repo.git.path), "refs/heads/*:refs/heads/*")
        fork.git.git("symbolic-ref", "HEAD", "refs/heads/main")
        return fork

    def visible_repo(self, name, account):
        repo = self.repos.get(name)
        hidden = repo and repo.private and account.repos is not None and name not in account.repos
        return None if hidden else repo

    def authenticate(self, header):
        scheme, _, token = header.partition(" ")
        if scheme.lower() == "basic":
            token = base64.b64decode(token).decode().partition(":")[2]
        return self.tokens.get(token)

    def answer(self, request):
        if request.is_git:
            return self._git(request)
        try:
            if request.account is None:
                raise rest.Refusal(401, "Bad credentials")
            with self.lock:
                if request.path.endswith("/graphql"):
                    return 200, graphql.answer(self, request)
                return rest.answer(self, request)
        except rest.Refusal as refusal:
            return refusal.status, refusal.body

    def _git(self, request):
        name, action = _GIT.fullmatch(request.path).groups()
        pushing = "git-receive-pack" in (action, request.query.get("service"))
        request.reply_headers["Content-Type"] = "text/plain"
        if request.account is None:
            request.reply_headers["WWW-Authenticate"] = 'Basic realm="GitHub"'
            return 401, b"Invalid username or token."
        if (repo := self.visible_repo(name, request.account)) is None:
            return 404, b"Repository not found."
        may_push = "contents" in request.account.writes and request.account.may_write_to(repo)
        if pushing and not may_push:
            return 403, f"Permission to {name}.git denied to {request.account.login}.".encode()
        service = "receive-pack" if pushing else "upload-pack"
        kind = "advertisement" if action == "info/refs" else "result"
        request.reply_headers["Content-Type"] = f"application/x-git-{service}-{kind}"
        protocol = request.headers.get("git-protocol", "")
        if action == "info/refs":
            return 200, self._advertise(repo, service, protocol)
        is_packed = "gzip" in request.headers.get("content-encoding", "")
        body = gzip.decompress(request.body) if is_packed else request.body
        reply = _serve_git(repo, service, protocol, body=body)
        if pushing:
            with self.lock:
                repo.after_push()
        return 200, reply

    def _advertise(self, repo, service, protocol):
        if service == "upload-pack" and "version=2" in protocol:
            # This lists no refs, only what the repository's configuration lets git offer.
            config = (repo.git.path / ".git/config").read_bytes()
            if config not in _capabilities:
                _capabilities[config] = _serve_git(repo, service, protocol, "--advertise-refs")
            return _capabilities[config]
        heading = f"# service=git-{service}\n"
        refs = _serve_git(repo, service, protocol, "--advertise-refs")
        return f"{len(heading) + 4:04x}{heading}0000".encode() + refs


def _serve_git(repo, service, protocol, *options, body=b""):
    """What `git http-backend` would run, without its two processes."""
    command = ["git", service, "--stateless-rpc", *options, "."]
    environment, folder = SEALED | {"GIT_PROTOCOL": protocol}, repo.git.path / ".git"
    done = subprocess.run(command, cwd=folder, env=environment, input=body, capture_output=True)
    return done.stdout


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError, ssl.SSLError):  # tests kill their clients
            super().handle()

    def serve(self):
        hub, url = self.server, urlsplit(self.path)
        headers = {name.lower(): value for name, value in self.headers.items()}
        request = Request(self.command, url.path, dict(parse_qsl(url.query)), headers, self._body())
        request.began = request.ended = time.monotonic()
        request.account = hub.authenticate(headers.get("authorization", ""))
        hub.requests.append(request)
        fault = hub.intercept(request)
        if fault == DRIP:
            self.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Length: 9999\r\n\r\n")
            for _ in range(300):
                self.wfile.write(b" ")
                time.sleep(0.1)
            fault = DROP
        if isinstance(fault, tuple):
            status, reply, request.reply_headers = fault
        elif fault != DROP:
            status, reply = request.status, request.reply = hub.answer(request)
        if fault in (DROP, LOSE_REPLY):
            self.close_connection = True
            return
        if not isinstance(reply, bytes):
            request.reply_headers["Content-Type"] = "application/json; charset=utf-8"
            reply = b"" if reply is None else json.dumps(reply).encode()
        request.size = len(reply)
        if request.is_git:
            request.reply = None
        transfer = (len(reply) + len(request.body)) / (hub.bytes_per_second or float("inf"))
        time.sleep(hub.latency + transfer)
        request.ended = time.monotonic()
        self.send_response(status)
        for name, value in {**request.reply_headers, "Content-Length": len(reply)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(reply)

    do_GET = do_POST = do_PATCH = do_PUT = do_DELETE = serve

    def _body(self):
        if "chunked" not in self.headers.get("Transfer-Encoding", ""):
            return self.rfile.read(int(self.headers.get("Content-Length", 0)))
        chunks = []
        while size := int(self.rfile.readline(), 16):
            chunks.append(self.rfile.read(size + 2)[:-2])
        self.rfile.readline()
        return b"".join(chunks)

    def log_message(self, *_):
        pass
