"""One backport inside the real image, as the runner would start it. Run by `.ci/image`."""

import os

from tests.world import BOTH, DRIFT, finished, make_signing_key, row


def test_the_image_backports_and_signs(world, tmp_path):
    key, signers = make_signing_key(tmp_path)
    world.git.commit("2.x", DRIFT)
    source = world.merged(labels=BOTH)
    job = world.job(world.event(source), signing_key=key)
    workspace = job.folder / "workspace"
    (workspace / "requests.py").write_text("raise SystemExit('the workspace was imported')")
    os.chown(workspace, 1001, 1001)
    command = [os.environ["BACKPORT_IMAGE_RUN"], "-v", f"{job.folder}:/github"]
    for name, value in job.environment.items():
        if name not in ("PATH", "TMPDIR"):
            command += ["-e", f"{name}={value.replace(str(job.folder), '/github')}"]
    job.environment = dict(os.environ)

    finished(job.start(command), expect=1)

    assert job.outputs["was_successful_by_target"] == "1.x=true\n2.x=false"
    assert "Conflicts" in row(source, "2.x") and "changed these lines" in job.summary
    head = world.backport().head
    assert world.git.tree(head) == world.git.cherry_picked("1.x", "main")
    assert [path.name for path in workspace.iterdir()] == ["requests.py"]
    verify = [
        "git",
        "-C",
        "/repo",
        "-c",
        "gpg.ssh.allowedSignersFile=/signers",
        "verify-commit",
        head,
    ]
    mounts = ["-v", f"{world.git.path}:/repo", "-v", f"{signers}:/signers"]
    assert "Good" in finished(job.start([command[0], *mounts, "--", *verify])).log
