"""Reading a user's JSON, and saying plainly what is wrong with it."""

from pathlib import Path

from pydantic import ValidationError

from pytest_nurb.errors import BadInput
from pytest_nurb.files import read_text


def read_input(path: Path, most_mb: int) -> str:
    try:
        if path.stat().st_size > most_mb * 1024**2:
            raise BadInput(f"{path} is larger than the limit of {most_mb} MB")
        return read_text(path)
    except UnicodeDecodeError:
        raise BadInput(f"{path} is not UTF-8 text. Save it as UTF-8") from None
    except OSError as error:
        raise BadInput(f"cannot read {path}: {error.strerror}") from error


def complaints(error: ValidationError) -> list[str]:
    return [": ".join([*map(str, each["loc"][:1]), each["msg"]]) for each in error.errors()]
