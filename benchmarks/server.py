"""The real server, in a process of its own on a free loopback port."""

import os
import re
import resource
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Self

from benchmarks.client import HOST, Connection, Request
from benchmarks.report import Unmeasurable, expect
from benchmarks.scratch import Site

ROOT = Path(__file__).resolve().parent.parent
NVS = (sys.executable, "-m", "nvs_site")
PATIENCE_S = 60


class Server:
    command: tuple[str, ...] = NVS
    health = "/healthz"

    def __init__(self, site: Site, workers: int = 1) -> None:
        with socket.create_server((HOST, 0)) as probe:
            self.port: int = probe.getsockname()[1]
        self.url = f"http://{HOST}:{self.port}"
        self.workers = workers
        self.settings = {"NVS_PORT": str(self.port), "NVS_WORKERS": str(workers)}
        self.log = site.folder / "server.log"
        self.memory_cap = site.memory_cap

    def __enter__(self) -> Self:
        environment = os.environ | self.settings
        with self.log.open("wb") as log:
            self.process = subprocess.Popen(
                self.command, env=environment, cwd=ROOT, stdout=log, stderr=log, process_group=0
            )
        try:
            if self.memory_cap:  # which its workers inherit
                cap = self.memory_cap * 2**20
                resource.prlimit(self.process.pid, resource.RLIMIT_DATA, (cap, cap))
            self.wait_until_healthy()
        except BaseException:
            self.kill()
            raise
        return self

    def __exit__(self, *failure: object) -> None:
        try:
            self.interrupt()
        finally:
            self.kill()

    def wait_until_healthy(self) -> None:
        deadline = time.monotonic() + PATIENCE_S
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError), closing(Connection(self.port)) as connection:
                if connection.send(Request("GET", self.health)).status < 400:
                    return
            time.sleep(0.02)
        raise Unmeasurable(f"The server did not start:\n{self.last_words()}")

    def interrupt(self) -> None:
        """Ctrl-C, which a terminal sends to the whole group."""
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGINT)
            self.process.wait(PATIENCE_S)

    def kill(self) -> None:
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()

    def last_words(self) -> str:
        return self.log.read_text("utf-8")[-3000:]

    def worker_ids(self) -> list[int]:
        if self.workers == 1:
            return [self.process.pid]
        found = []
        for folder in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):  # it has just ended
                ours = os.getpgid(int(folder.name)) == self.process.pid
                if ours and b"spawn_main" in (folder / "cmdline").read_bytes():
                    found.append(int(folder.name))
        expect(len(found) == self.workers, f"{len(found)} of {self.workers} workers are running.")
        return sorted(found)

    @contextmanager
    def only_worker(self, wanted: int) -> Iterator[None]:
        """Pauses the others, so that connections made meanwhile all land on this one."""
        others = [one for one in self.worker_ids() if one != wanted]
        try:
            for one in others:
                os.kill(one, signal.SIGSTOP)
            yield
        finally:
            for one in others:
                os.kill(one, signal.SIGCONT)

    def peak_megabytes(self) -> float:
        """Of the worker that has used the most."""
        expect(self.process.poll() is None, f"The server died:\n{self.last_words()}")
        status = "".join(Path(f"/proc/{one}/status").read_text() for one in self.worker_ids())
        return max(map(int, re.findall(r"VmHWM:\s*(\d+) kB", status))) / 1024
