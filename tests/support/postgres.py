"""A throwaway PostgreSQL server and pooler on loopback, for the tests that need real ones."""

import contextlib
import os
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path

PASSWORD = "sphinx-of-black-quartz"
PGBOUNCER = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")

_DROP_OTHERS = (
    "SELECT pg_terminate_backend(pid, 30000) FROM pg_stat_activity WHERE pid <> pg_backend_pid() AND datname"
)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


class Postgres:
    def __init__(self, binaries):
        self._binaries = Path(binaries)
        # PostgreSQL refuses to run as root.
        self._user = "postgres" if os.geteuid() == 0 else None
        self._folder = Path(tempfile.mkdtemp(prefix="pyramid-postgres-"))
        self._made = self._in_use = 0
        if self._user:
            shutil.chown(self._folder, self._user)
        self.port = free_port()
        (self._folder / "password").write_text(PASSWORD)
        self._run(
            "initdb",
            "-D",
            "data",
            "-U",
            "bot",
            "--auth-host=scram-sha-256",
            "--auth-local=trust",
            "--pwfile=password",
            "-EUTF8",
            "-N",
        )
        self.certificate = self.new_certificate("server")
        self.start()

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self._folder} -c fsync=off -c autovacuum=off -c ssl=on"
        options += f" -c ssl_cert_file={self.certificate} -c ssl_key_file={self._folder}/server.key"
        self._run("pg_ctl", "-D", "data", "-l", "log", "-o", options, "start")

    def stop(self):
        self._run("pg_ctl", "-D", "data", "-m", "fast", "stop")

    def new_database(self):
        """Return the URL of an empty database."""
        self._in_use += 1
        name = f"test{self._in_use}"
        if self._in_use > self._made:
            self._made += 1
            self._sql(f"CREATE DATABASE {name}")
        else:
            # A new one would be 300 files to copy and later to delete.
            self._sql(f"{_DROP_OTHERS} = current_database()", name)
            self._sql(
                "SET client_min_messages = error; DROP SCHEMA public CASCADE; CREATE SCHEMA public", name
            )
        return f"postgresql://bot:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    def release_databases(self):
        """Let `new_database` empty and reuse those that it has handed out."""
        self._in_use = 0

    def drop_connections(self):
        self._sql(f"{_DROP_OTHERS} LIKE 'test%'")

    def new_certificate(self, name):
        """Return the file of a self-signed certificate that is good for 127.0.0.1 alone."""
        self._run(
            shutil.which("openssl"),
            *("req", "-x509", "-nodes", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1"),
            *("-subj", f"/CN={name}", "-addext", "subjectAltName=IP:127.0.0.1"),
            *("-keyout", f"{name}.key", "-out", f"{name}.crt"),
            stderr=subprocess.DEVNULL,
        )
        return self._folder / f"{name}.crt"

    @contextlib.contextmanager
    def pooled(self, url):
        """Yield the URL of that database behind PgBouncer, which gives each transaction another server."""
        port = free_port()
        (self._folder / "users").write_text(f'"bot" "{PASSWORD}"')
        (self._folder / "pooler.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={self.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = scram-sha-256\nauth_file = users\n"
            "pool_mode = transaction\ndefault_pool_size = 3\nserver_round_robin = 1\n"
        )
        with subprocess.Popen([PGBOUNCER, "-q", "pooler.ini"], cwd=self._folder, user=self._user) as pooler:
            try:
                while not _listens(port):
                    assert pooler.poll() is None, "PgBouncer did not start"
                    time.sleep(0.01)
                yield url.replace(f":{self.port}/", f":{port}/")
            finally:
                pooler.kill()

    def close(self):
        self.stop()
        shutil.rmtree(self._folder)

    def _sql(self, statement, database="postgres"):
        self._run(
            "psql", "-X", "-h", self._folder, "-p", str(self.port), "-U", "bot", "-c", statement, database
        )

    def _run(self, program, *arguments, **options):
        subprocess.run(
            [self._binaries / program, *arguments],
            cwd=self._folder,
            user=self._user,
            env={"PATH": os.defpath},
            stdout=subprocess.DEVNULL,
            check=True,
            **options,
        )


def _listens(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0
