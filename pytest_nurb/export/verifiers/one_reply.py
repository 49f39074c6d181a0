"""How the taskset runs by default. verifiers' own default is a shell in a rented sandbox."""

import asyncio
import ssl
from functools import cache

import openai
import verifiers.v1 as vf

from pytest_nurb.runtime.environment import ensure_runtime


class OneReplyHarness(vf.Harness[vf.HarnessConfig]):
    """Asks once, from this process. The `null` harness would install and start a program to."""

    APPENDS_SYSTEM_PROMPT = True
    EXECUTES_CODE = False
    NEEDS_CONTAINER = False

    async def launch(
        self,
        ctx: vf.ModelContext,
        trace: vf.Trace,
        runtime: vf.Runtime,
        endpoint: str,
        secret: str,
        mcp_urls: dict[str, str],
        data: vf.TaskData,
    ) -> vf.ProgramResult:
        said = zip(("system", "user"), self.resolve_text_prompt(data), strict=True)
        messages = [{"role": role, "content": text} for role, text in said if text]
        # The endpoint is verifiers' own recorder, so no proxy must come between.
        direct = openai.DefaultAsyncHttpxClient(trust_env=False, verify=_certificates())
        async with openai.AsyncOpenAI(
            base_url=endpoint, api_key=secret, timeout=None, http_client=direct
        ) as client:
            await client.chat.completions.create(model=ctx.model, messages=messages)
        return vf.ProgramResult(exit_code=0, stdout="", stderr="")


class OneReplyEnvConfig(vf.SingleAgentEnvConfig):
    agent: vf.AgentConfig = vf.AgentConfig(runtime=vf.SubprocessConfig())


class OneReplyEnv(vf.SingleAgentEnv, vf.Env[OneReplyEnvConfig]):
    async def start(self) -> None:
        """Refuses what cannot be graded fairly, before any reply is paid for."""
        harness = vf.load_harness(self.config.agent_harnesses()["agent"])
        if harness.EXECUTES_CODE and isinstance(self.config.agent.runtime, vf.SubprocessConfig):
            raise ValueError(
                f"the {harness.config.id} harness would give the model a shell on this machine, "
                "which holds the tasks' solutions. For agents, use `pytest-nurb export harbor`"
            )
        await asyncio.to_thread(ensure_runtime)


@cache
def _certificates() -> ssl.SSLContext:
    """Loading them for each reply would hold up the event loop."""
    return ssl.create_default_context()
