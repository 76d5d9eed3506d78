# Runners build this file on every job that uses an unreleased commit, possibly with Docker's
# classic builder: keep it quick, and free of heredocs and RUN --mount.
ARG BASE=debian:trixie-slim

FROM ${BASE} AS build
# Debian's git depends on Perl, which no command we run needs. An empty package stands in for it,
# so it is never downloaded. Git is installed twice, and a link replaces the second copy.
# Python's packages compile the standard library as they install.
# Debian drops superseded versions from its archive, so pinning them would break the build.
# hadolint ignore=DL3008
RUN mkdir -p /tmp/stub/DEBIAN \
 && printf '%s\n' 'Package: git-without-perl' 'Version: 1' 'Architecture: all' \
      'Maintainer: backport' 'Description: stands in for unused dependencies of git' \
      'Provides: perl, liberror-perl' > /tmp/stub/DEBIAN/control \
 && dpkg-deb --build /tmp/stub /tmp/stub.deb \
 && dpkg --install /tmp/stub.deb \
 && apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
      ca-certificates git openssh-client python3 python3-pip-whl \
 && ln -sf /usr/bin/git /usr/lib/git-core/git \
 && rm -rf /var/lib/apt/lists/*
COPY requirements.txt scripts/image_root.py /tmp/
# pip runs from its wheel, so it never enters the environment.
RUN python3 -m venv --without-pip /opt/venv \
 && /opt/venv/bin/python "$(echo /usr/share/python-wheels/pip-*.whl)/pip" install \
      --no-cache-dir --only-binary :all: --require-hashes -r /tmp/requirements.txt \
 && python3 /tmp/image_root.py /image
COPY entrypoint.py /app/
COPY backport /app/backport
RUN /opt/venv/bin/python -m compileall -q /app

# The runner pulls the image before every job, so it holds only what runs.
FROM scratch
COPY --from=build /image /
COPY --from=build /opt/venv /opt/venv
COPY --from=build /app /app
ENV PATH=/usr/bin
# No USER: only root can write the runner's output files. -I stops files in the workspace from
# shadowing our imports.
ENTRYPOINT ["/opt/venv/bin/python", "-I", "/app/entrypoint.py"]
