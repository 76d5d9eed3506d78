# Runners build this file on every job that uses an unreleased commit, possibly with Docker's
# classic builder: keep it quick, and free of heredocs and RUN --mount.
ARG BASE=debian:trixie-slim

FROM ${BASE} AS system
# Debian's git depends on Perl and on its manual, which no command we run needs. An empty package
# stands in for them, so they are never downloaded and apt's records stay consistent.
# The programs removed afterwards are git's servers and side tools, and SSH apart from ssh-keygen.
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
      ca-certificates git openssh-client python3 \
 && for name in daemon http-backend http-fetch http-push imap-send sh-i18n--envsubst shell; \
      do rm -f "/usr/lib/git-core/git-$name"; done \
 && for name in git-shell scalar scp sftp ssh ssh-add ssh-agent ssh-keyscan; \
      do rm -f "/usr/bin/$name"; done \
 && rm -rf /usr/lib/git-core/scalar /usr/lib/openssh \
 && ln -sf /usr/bin/git /usr/lib/git-core/git \
 && rm -rf /tmp/stub* /var/lib/apt/lists/* /var/cache/apt/* /var/cache/debconf/*-old \
      /var/lib/dpkg/*-old /var/log/apt /var/log/dpkg.log

FROM system AS dependencies
# hadolint ignore=DL3008
RUN apt-get update \
 && apt-get install -y --no-install-recommends python3-pip-whl \
 && rm -rf /var/lib/apt/lists/*
COPY requirements.txt /tmp/
# pip runs from its wheel, so it never enters the environment.
RUN python3 -m venv --without-pip /opt/venv \
 && /opt/venv/bin/python "$(echo /usr/share/python-wheels/pip-*.whl)/pip" install \
      --no-cache-dir --only-binary :all: --require-hashes -r /tmp/requirements.txt

FROM system
COPY --from=dependencies /opt/venv /opt/venv
COPY entrypoint.py /app/
COPY backport /app/backport
RUN /opt/venv/bin/python -m compileall -q /app
# No USER: only root can write the runner's output files. -I stops files in the workspace from
# shadowing our imports.
ENTRYPOINT ["/opt/venv/bin/python", "-I", "/app/entrypoint.py"]
