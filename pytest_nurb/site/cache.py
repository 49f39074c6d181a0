"""What took a CAD kernel to find out, kept under a digest of all that it depends on."""

import hashlib
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from pytest_nurb.runtime.environment import cache_folder

SCHEMA_VERSION = 1
Model = TypeVar("Model", bound=BaseModel)


def content_name(*texts: str) -> str:
    return hashlib.sha256("\0".join(texts).encode(errors="replace")).hexdigest()[:24]


class Cache:
    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder or cache_folder() / f"site-{SCHEMA_VERSION}"

    def get(self, key: str, model: type[Model]) -> Model | None:
        """An entry that is torn, or is being written, counts as absent."""
        try:
            return model.model_validate_json((self._folder / f"{key}.json").read_bytes())
        except (FileNotFoundError, ValidationError):
            return None

    def put(self, key: str, value: BaseModel) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        (self._folder / f"{key}.json").write_text(value.model_dump_json(), encoding="utf-8")
