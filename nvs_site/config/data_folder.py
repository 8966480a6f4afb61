"""Writing to the data folder, and taking turns at it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ImproperlyConfigured(
            f"The data folder {folder} cannot be written ({error.strerror}). "
            "Fix that, or set NVS_DATA_DIR to another folder."
        ) from None


@contextmanager
def folder_lock(folder: Path) -> Iterator[None]:
    """The system lets go of it however the process ends."""
    with (folder / "lock").open("ab") as file:
        locks.lock(file, locks.LOCK_EX)
        yield
