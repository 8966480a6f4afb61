from django.conf import settings


def address(path: str) -> str:
    """For a link that is printed, where there is no request to take the host from."""
    return f"{settings.SHARED_URL or settings.LOCAL_URL}{path}"
