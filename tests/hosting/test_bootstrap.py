import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from scripts import bootstrap
from tests.hosting.needs import need_linux


def packages_of(home):
    return Path(sysconfig.get_path("purelib", "venv", {"base": home}))


@pytest.fixture
def home(monkeypatch, tmp_path):
    """A .venv that the script has made. An empty pip stands in for the real one, which is slow."""
    need_linux()
    home, create = tmp_path / ".venv", venv.create

    def create_quickly(folder, **options):
        create(folder, **options | {"with_pip": False})
        (packages_of(folder) / "pip.py").touch()

    monkeypatch.setattr(venv, "create", create_quickly)
    monkeypatch.setattr(bootstrap, "VENV", home)
    monkeypatch.setattr(bootstrap, "PYTHON", home / "bin" / "python")
    bootstrap.install()
    (home / "requirements.txt.stamp").touch()
    return home


def test_a_sound_environment_is_kept(home):
    bootstrap.install()
    assert (home / "requirements.txt.stamp").exists()


def test_after_an_upgrade_of_python_it_is_made_again(home):
    of_this_version = packages_of(home).parent
    of_this_version.rename(of_this_version.with_name(f"python3.{sys.version_info.minor - 1}"))
    bootstrap.install()
    assert packages_of(home).exists()
    assert not (home / "requirements.txt.stamp").exists()  # so the packages are installed again
