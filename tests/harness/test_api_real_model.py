"""The example in docs/any-model.md: a real model on this machine, through to a graded row."""

import os
import shutil
import socket
import subprocess
import time

import pytest

from tests.support.runs import CLIP, run

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"

pytestmark = [
    pytest.mark.slow,
    pytest.mark.thorough,
    pytest.mark.skipif(
        not shutil.which("transformers"), reason="needs `transformers serve`: docs/any-model.md"
    ),
]


@pytest.fixture
def port(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as unused:
        number = unused.getsockname()[1]
    command = ["transformers", "serve", MODEL, "--dtype", "float32", "--port", str(number)]
    with (log := tmp_path / "server.txt").open("w") as output:
        server = subprocess.Popen(command, stdout=output, stderr=output)
    try:
        while not is_open(number):
            assert server.poll() is None, log.read_text()
            time.sleep(1)
        yield number
    finally:
        server.kill()
        server.wait()


def is_open(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_a_model_too_small_for_the_job_is_graded_and_not_retried(tmp_path, port):
    options = ["--harness", "api", "--model", MODEL, "--base-url", f"http://localhost:{port}/v1"]
    keyless = {name: value for name, value in os.environ.items() if name != "OPENAI_API_KEY"}
    done = run(tmp_path, *options, *CLIP, "--price", "0,0", env=keyless, timeout=4000)
    assert (done.status, done.errors) == (1, []), done.output
    (row,) = done.rows
    assert (row["model"], row["score"], row["ending"]) == (MODEL, 0, "ran_out")
    assert row["usage"]["input_tokens"] > 1000
    assert row["usage"]["output_tokens"] > 0
    assert (row["usage"]["total_cost_usd"], row["cost_basis"]) == (0, "price")
