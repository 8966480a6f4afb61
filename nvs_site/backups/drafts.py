"""A copy is written in a hidden folder of its own, until it is whole."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.core.files import locks

from nvs_site.config.data_folder import folder_lock

PREFIX = ".nvs-draft-"


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """An empty, private file. It is locked for as long as its writer lives."""
    clear_abandoned(folder)
    with (
        tempfile.TemporaryDirectory(prefix=PREFIX, dir=folder) as scratch,
        folder_lock(Path(scratch)),
    ):
        draft = Path(scratch, "draft")
        draft.touch(0o600)
        yield draft


def clear_abandoned(folder: Path) -> None:
    """The drafts of backups and restores that were killed."""
    for draft in list(folder.glob(f"{PREFIX}*/draft")):
        with suppress(OSError):  # it has just been finished, or is another user's
            with draft.with_name("lock").open("ab") as lock:
                abandoned = locks.lock(lock, locks.LOCK_EX | locks.LOCK_NB)
            if abandoned:
                shutil.rmtree(draft.parent)
