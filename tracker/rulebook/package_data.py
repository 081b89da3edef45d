"""Rule data that ships inside the package."""

from pkgutil import get_data


def shipped_text(file_name: str) -> str:
    return (get_data(__name__, file_name) or b"").decode()
