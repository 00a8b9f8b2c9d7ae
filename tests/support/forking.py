"""Bot processes forked from one that has done the imports, which are most of what a start costs.

Each is still a process of its own that runs `tests.loopback.launch` from the top and ends as Python does.
"""

import asyncio
import contextlib
import gc
import json
import os
import runpy
import socket
import subprocess
import sys

from tests.loopback.guard import confine
from tests.loopback.process import ROOT, BotProcess


class Nursery:
    """The process that the others are forked from."""

    def __init__(self):
        self._requests, far_end = socket.socketpair()
        with far_end:
            self._process = subprocess.Popen([sys.executable, "-m", __name__], cwd=ROOT, stdin=far_end)

    def close(self):
        self._requests.close()
        self._process.wait()

    async def fork(self, arguments, folder, environment):
        (channel, far_channel), (errors, far_errors) = socket.socketpair(), os.pipe()
        socket.send_fds(self._requests, [b"!"], [far_channel.fileno(), far_errors])
        far_channel.close()
        os.close(far_errors)
        stderr = asyncio.StreamReader()
        await asyncio.get_running_loop().connect_read_pipe(
            lambda: asyncio.StreamReaderProtocol(stderr), os.fdopen(errors, "rb")
        )
        reader, writer = await asyncio.open_connection(sock=channel)
        writer.write(json.dumps([arguments, str(folder), environment]).encode() + b"\n")
        return _Child(int(await reader.readline()), stderr, reader, writer)


class ForkedBot(BotProcess):
    def __init__(self, nursery, *arguments, **settings):
        super().__init__(*arguments, **settings)
        self._launch = nursery.fork


class _Child:
    """As much of asyncio's `Process` as `BotProcess` uses."""

    def __init__(self, pid, stderr, reader, writer):
        self.pid, self.stderr, self.returncode = pid, stderr, None
        self._ending = asyncio.create_task(self._hear_exit_code(reader, writer))

    def send_signal(self, number):
        os.kill(self.pid, number)

    async def wait(self):
        await asyncio.shield(self._ending)
        return self.returncode

    async def _hear_exit_code(self, reader, writer):
        with contextlib.closing(writer):
            writer.write(b"\n")
            self.returncode = int(await reader.readline())


def _serve():
    """Return what to run, in each new bot. In the nursery itself, end when the tests hang up."""
    with socket.socket(fileno=os.dup(0)) as requests:
        while descriptors := socket.recv_fds(requests, 1, 2)[1]:
            if not os.fork():
                return _fork_and_report(*descriptors)
            for descriptor in descriptors:
                os.close(descriptor)
    with contextlib.suppress(ChildProcessError):
        while True:
            os.wait()
    os._exit(0)


def _fork_and_report(channel, errors):
    """Only a parent learns a process's exit code, so each bot has one that stays to pass it on."""
    with socket.socket(fileno=channel) as tests, tests.makefile("rb") as lines:
        request = json.loads(lines.readline())
        if not (pid := os.fork()):
            os.setsid()
            nothing = os.open(os.devnull, os.O_RDWR)
            for stream, descriptor in enumerate((nothing, nothing, errors)):
                os.dup2(descriptor, stream)
            os.close(nothing)
            os.close(errors)
            # From here, so that the tests hear of it only once it can be killed as a group.
            tests.sendall(b"%d\n" % os.getpid())
            return request
        try:
            os.close(errors)
            # Until the tests have taken hold of the process, its id must stay in use.
            lines.readline()
            tests.sendall(b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
        finally:
            os._exit(0)


if __name__ == "__main__":
    confine()
    gc.disable()
    import bot.cli
    import bot.ops.serve  # noqa: F401

    gc.freeze()
    gc.enable()
    sys.argv[1:], folder, environment = _serve()
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    runpy.run_module("tests.loopback.launch", run_name="__main__", alter_sys=True)
