"""Moved to `core`."""

from pytest_nurb.harness.core.agent_cli import AgentCli

__all__ = ["AgentCli"]
