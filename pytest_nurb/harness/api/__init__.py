"""Any model behind an API, in a plain loop of shell commands: mini-swe-agent, on litellm."""

from pytest_nurb.harness.api.adapter import Api

__all__ = ["HARNESS", "Api"]

HARNESS = Api
