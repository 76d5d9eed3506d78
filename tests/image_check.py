"""The real image, started as the runner would start it. Run by `.ci/image`.

The image holds only chosen files, so each part that is loaded on demand is used here once.
"""

import os
import re
import subprocess
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from threading import Thread

import pytest

from tests.standin.chat import self_signed
from tests.standin.runner import comment_event
from tests.world import BOTH, DRIFT, finished, make_signing_key, row

RUN = os.environ["BACKPORT_IMAGE_RUN"]
PYTHON = ("/opt/venv/bin/python", "-I", "-B", "-c")
CA_BUNDLE = "/etc/ssl/certs/ca-certificates.crt"


def run_job(job, expect=0):
    command = [RUN, "-v", f"{job.folder}:/github"]
    for name, value in job.environment.items():
        if name not in ("PATH", "TMPDIR"):
            command += ["-e", f"{name}={value.replace(str(job.folder), '/github')}"]
    job.environment = dict(os.environ)
    return finished(job.start(command), expect)


def inside(*command, mounts=(), succeeds=True):
    options = [word for mount in mounts for word in ("-v", mount)]
    done = subprocess.run([RUN, *options, "--", *command], capture_output=True, text=True)
    assert (done.returncode == 0) == succeeds, done.stdout + done.stderr
    return done.stdout + done.stderr


def test_the_image_backports_and_signs(world, tmp_path):
    key, signers = make_signing_key(tmp_path)
    world.git.commit("2.x", DRIFT)
    source = world.merged(labels=BOTH)
    job = world.job(world.event(source), signing_key=key)
    workspace = job.folder / "workspace"
    (workspace / "requests.py").write_text("raise SystemExit('the workspace was imported')")
    os.chown(workspace, 1001, 1001)

    run_job(job, expect=1)

    assert job.outputs["was_successful_by_target"] == "1.x=true\n2.x=false"
    assert "Conflicted" in row(source, "2.x") and "made its own change" in job.summary
    head = world.backport().head
    assert world.git.tree(head) == world.git.cherry_picked("1.x", "main")
    assert [path.name for path in workspace.iterdir()] == ["requests.py"]
    verify = ("git", "-C", "/repo", "-c", "gpg.ssh.allowedSignersFile=/signers", "verify-commit")
    mounts = (f"{world.git.path}:/repo", f"{signers}:/signers")
    assert "Good" in inside(*verify, head, mounts=mounts)


# Each has two neighbouring lines, which the two branches change.
PARSED_FILES = {
    "a.c": "int one = 1;\nint two = 2;\n",
    "a.cpp": "int one = 1;\nint two = 2;\n",
    "a.go": "package a\n\nvar one = 1\nvar two = 2\n",
    "A.java": "class A {\n  int one = 1;\n  int two = 2;\n}\n",
    "a.js": "let one = 1;\nlet two = 2;\n",
    "a.json": '{\n"one": 1,\n"two": 2\n}\n',
    "a.py": "one = 1\ntwo = 2\n",
    "a.rs": "const ONE: u8 = 1;\nconst TWO: u8 = 2;\n",
    "a.toml": "one = 1\ntwo = 2\n",
    "a.ts": "let one: number = 1;\nlet two: number = 2;\n",
    "a.yml": "one: 1\ntwo: 2\n",
}


def test_a_command_resolves_conflicts_with_every_parser(world):
    def changed(old, new):
        return {path: text.replace(old, new) for path, text in PARSED_FILES.items()}

    world.everywhere(PARSED_FILES)
    world.git.commit("1.x", changed("1", "10"))
    source = world.merged(changed("2", "20"), labels=())
    event = comment_event(world.hub, source, "Please:\n\n/backport 1.x")

    run_job(world.job(event))

    head = world.backport().head
    for path, text in changed("1", "10").items():
        assert world.git.read(head, path) == text.replace("2", "20")


@pytest.fixture
def https(history, tmp_path):
    """The address of a repository that is served over HTTPS, and its server's certificate."""
    context, certificate = self_signed(tmp_path)
    history.commit("main", {"a": "a\n"})
    history.run("git", "clone", "--bare", history.path, tmp_path / "served")
    history.run("git", "-C", tmp_path / "served", "update-server-info")
    files = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with HTTPServer(("127.0.0.1", 0), files) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"https://localhost:{server.server_port}/served", certificate
        server.shutdown()


def test_git_and_python_speak_https_and_check_the_certificate(https):
    url, certificate = https
    trusted = [f"{certificate}:{CA_BUNDLE}"]
    get = f"import requests; print(requests.get('{url}/info/refs', verify='{CA_BUNDLE}').text)"

    for command in (("git", "ls-remote", url), (*PYTHON, get)):
        assert "refs/heads/main" in inside(*command, mounts=trusted)
        assert "certificate" in inside(*command, succeeds=False)
    inside(*PYTHON, "import ssl; assert len(ssl.create_default_context().get_ca_certs()) > 100")


def test_every_module_of_the_action_can_be_imported():
    script = """if True:
        import importlib, pkgutil, sys
        sys.path.insert(0, "/app")
        for module in pkgutil.walk_packages(["/app/backport"], "backport."):
            if not module.name.startswith("backport.cli"):
                print(importlib.import_module(module.name).__name__)
    """

    assert "backport.resolving.llm.asking" in inside(*PYTHON, script)


def test_all_bytecode_is_compiled_and_current():
    """A container starts afresh, so every run would compile it again."""
    script = """if True:
        import importlib.util, pathlib, struct
        for folder in ("/app", "/opt", "/usr"):
            for source in pathlib.Path(folder).rglob("*.py"):
                header = pathlib.Path(importlib.util.cache_from_source(source)).read_bytes()[8:16]
                stat = source.stat()
                assert struct.unpack("<II", header) == (int(stat.st_mtime), stat.st_size), source
                print(source)
    """

    assert "/app/entrypoint.py" in inside(*PYTHON, script)


def test_only_what_runs_is_shipped_and_scanners_can_tell_what_that_is():
    script = """if True:
        import pathlib
        for folder in ("/etc", "/opt", "/root", "/tmp", "/usr", "/var"):
            print(*pathlib.Path(folder).rglob("*"), sep="\\n")
        print(open("/etc/os-release").read(), open("/var/lib/dpkg/status").read())
    """

    found = inside(*PYTHON, script)

    assert not re.findall(r"(?m)^/.*/(?:pip|rich|pygments|apt|perl|bash|ssh|git-daemon)$", found)
    assert not re.findall(r"(?m)^/(?:root|tmp|var/cache)/.*", found)
    assert "\nID=debian\n" in found and re.search(r"/requests-[\d.]+dist-info/METADATA", found)
    packages = set(re.findall(r"(?m)^ ?Package: (.*)", found))
    assert {"git", "libc6", "libssl3t64", "openssh-client", "python3-minimal"} <= packages
    assert not {"apt", "perl-base"} & packages
    assert all(f"/usr/share/doc/{package}\n" in found for package in packages)
