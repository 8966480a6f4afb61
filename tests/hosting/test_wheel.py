import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

from tests.hosting.browser import assets_of
from tests.hosting.table import Table
from tests.server import ROOT, Server


class Installed(Server):
    """`nvs` from a wheel in a fresh virtual environment, run from a folder with no source."""

    def install(self):
        self.cwd, home = self.folder, self.folder / "venv"
        for name in ("DJANGO_SETTINGS_MODULE", "PYTHONPATH"):
            self.environment.pop(name, None)
        venv.create(home, symlinks=os.name != "nt")
        paths = sysconfig.get_paths("venv", {"base": home, "platbase": home})
        self.scripts = Path(paths["scripts"])
        # The dependencies are lent from this environment, so that the test needs no network.
        Path(paths["purelib"], "lent.pth").write_text(sysconfig.get_path("purelib"))
        build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", self.folder]
        subprocess.run(build, cwd=ROOT, check=True)
        [wheel] = self.folder.glob("*.whl")
        pip = [self.scripts / "python", "-m", "pip", "install", "--no-index", "--no-compile"]
        subprocess.run([*pip, wheel], cwd=self.cwd, check=True)
        return self

    def command(self, *arguments):
        return [self.scripts / "nvs", *arguments]


def test_the_wheel_serves_pages_forms_the_rules_and_current_static_files(tmp_path, seed):
    key = (seed.folder / "data" / "secret-key").read_text()
    server = Installed(tmp_path, NVS_SECRET_KEY=key).install()
    server.run("restore", seed.backup)
    with server:
        gm = seed.browser.at(server)
        table = Table(server, seed.token)
        sheet = gm.get(f"/characters/{table.sheet}/")
        assert "Akira" in sheet.text
        assert {gm.get(asset).status for asset in assets_of(sheet)} == {200}
        assert 'name="amount"' in gm.get(f"/characters/{table.sheet}/do/damage/").text
        assert "Fortitude" in gm.get("/rules/").text

    # An upgrade brings a new stylesheet.
    [stylesheet] = (tmp_path / "venv").rglob("nvs_site/static/app.css")
    stylesheet.write_text("body { color: indigo }")
    with server:
        assert stylesheet.read_text() in {gm.get(one).text for one in assets_of(gm.get("/rules/"))}
