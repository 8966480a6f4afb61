"""`nvs` in a process of its own, forked from one that has loaded the libraries already.

Loading them is most of what a short command costs. Nothing that reads a setting is loaded ahead.
"""

import multiprocessing
import os
import runpy
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.server import Server

LIBRARIES = """
    a2wsgi bs4 environ httpx jinja2 markdown_it natsort PIL.Image platformdirs psutil psycopg segno
    uvicorn.protocols.http.httptools_impl uvicorn.protocols.websockets.websockets_sansio_impl
    uvloop django.contrib.auth.password_validation django.contrib.staticfiles.storage
    django.core.management.commands.migrate django.core.wsgi django.db.backends.postgresql.base
    django.db.backends.sqlite3.base django.shortcuts django.template.backends.jinja2 django.test
    django.views.generic pytest
"""
CAN_FORK = sys.platform == "linux"


def _nvs(arguments, environment, cwd, stdout, stderr):
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(environment)
    sys.dont_write_bytecode = False
    sys.path[:0] = filter(None, environment.get("PYTHONPATH", "").split(os.pathsep))
    for stream, file in ((sys.stdout, stdout), (sys.stderr, stderr)):
        os.dup2(os.open(file, os.O_WRONLY | os.O_APPEND | os.O_CREAT), stream.fileno())
        stream.reconfigure(encoding="utf-8")
    sys.argv = ["nvs", *map(str, arguments)]
    runpy.run_module("nvs_site", run_name="__main__")


class Forked:
    """As much of `subprocess.Popen` as these tests use."""

    def __init__(self, server, arguments, stdout, stderr):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload([__name__, *LIBRARIES.split()])
        given = arguments, server.environment, server.cwd, stdout, stderr
        self.child = context.Process(target=_nvs, args=given, daemon=True)
        self.child.start()
        self.pid, self.kill, self.terminate = self.child.pid, self.child.kill, self.child.terminate

    def poll(self):
        return self.child.exitcode

    def wait(self, timeout=120):
        self.child.join(timeout)
        assert self.poll() is not None, "It has not ended."
        return self.poll()


class ForkedServer(Server):
    def launch(self, *arguments):
        self.log.touch()
        self.process = Forked(self, arguments, self.log, self.log)
        return self

    def _run(self, arguments, **options):
        if options:
            return super()._run(arguments, **options)
        with TemporaryDirectory() as folder:
            outputs = Path(folder, "stdout"), Path(folder, "stderr")
            status = Forked(self, arguments, *outputs).wait()
            said = (file.read_text("utf-8") for file in outputs)
            return subprocess.CompletedProcess(arguments, status, *said)
