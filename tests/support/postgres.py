"""A throwaway PostgreSQL server on loopback, for the tests that need a real one."""

import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

PASSWORD = "sphinx-of-black-quartz"


class Postgres:
    def __init__(self, binaries):
        self._binaries = Path(binaries)
        # PostgreSQL refuses to run as root.
        self._user = "postgres" if os.geteuid() == 0 else None
        self._folder = Path(tempfile.mkdtemp(prefix="pyramid-postgres-"))
        self._numbers = itertools.count()
        if self._user:
            shutil.chown(self._folder, self._user)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        (self._folder / "password").write_text(PASSWORD)
        self._run(
            "initdb", "-D", "data", "-U", "bot", "-A", "scram-sha-256", "--pwfile=password", "-EUTF8", "-N"
        )
        self.start()

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self._folder} -c fsync=off"
        self._run("pg_ctl", "-D", "data", "-l", "log", "-o", options, "start")

    def stop(self):
        self._run("pg_ctl", "-D", "data", "-m", "fast", "stop")

    def new_database(self):
        """Return the URL of an empty database."""
        name = f"test{next(self._numbers)}"
        self._run("createdb", "-h", "127.0.0.1", "-p", str(self.port), "-U", "bot", name)
        return f"postgresql://bot:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    def close(self):
        self.stop()
        shutil.rmtree(self._folder)

    def _run(self, program, *arguments):
        subprocess.run(
            [self._binaries / program, *arguments],
            cwd=self._folder,
            user=self._user,
            env={"PGPASSWORD": PASSWORD, "PATH": os.defpath},
            stdout=subprocess.DEVNULL,
            check=True,
        )
