"""What the loop is told, and what its libraries are."""

import os
import tempfile
from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    client: str
    model: str
    url: str
    key_variable: str
    effort: str | None
    system: str
    reminder: str
    command_timeout_s: float
    output_characters: int
    format_errors: int


def keep_libraries_to_themselves() -> None:
    """Left alone, they download tables and read `.env` files as they are imported."""
    os.environ.update(
        LITELLM_LOCAL_MODEL_COST_MAP="True",
        LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS="True",
        LITELLM_MODE="PRODUCTION",
        LITELLM_LOG="ERROR",
        HF_HUB_OFFLINE="1",
        MSWEA_GLOBAL_CONFIG_DIR=tempfile.mkdtemp(),
        MSWEA_SILENT_STARTUP="1",
    )
