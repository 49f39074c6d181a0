"""The address of a model's server, as a user gives it."""

from urllib.parse import urlsplit

from pytest_nurb.errors import BadInput


def checked_base_url(text: str, source: str = "--base-url") -> str:
    """No message repeats the text, which may hold a credential."""
    text = text.strip()
    if set(text) & set("@?#"):
        raise BadInput(
            f"{source} cannot hold a user name, a password or a query, which would be shown and "
            "stored. Give the key in its variable, such as OPENAI_API_KEY"
        )
    try:
        url = urlsplit(text)
        is_url = url.scheme in ("http", "https") and url.hostname and url.port != 0
    except ValueError:
        is_url = False
    if not (is_url and text.isascii() and text.isprintable() and " " not in text):
        raise BadInput(f"{source} must be an http or https URL, such as http://localhost:8000/v1")
    # Servers' own docs often show the whole address of a request.
    path = url.path.rstrip("/").removesuffix("/chat/completions")
    return f"{url.scheme}://{url.netloc.lower()}{path}"
