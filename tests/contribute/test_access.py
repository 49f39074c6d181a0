"""The wizard's part in where a model is served, who pays, and what the agent can reach."""

import pytest

from pytest_nurb.contribute.contribution import Contribution
from pytest_nurb.errors import BadInput
from pytest_nurb.harness import find_harness
from pytest_nurb.report.task_level import TaskLevel
from pytest_nurb.submissions.paid_runs import rounds
from pytest_nurb.submissions.paid_runs.rounds import Access, Options
from tests.support.api_user import OWN_SERVER, ApiUser
from tests.support.batches import lines
from tests.support.contributors import AGENT, NURB, Contributor

LOCAL = "http://localhost:8000/v1"


def begun(out, url=LOCAL, hosts=()):
    harness = find_harness("api")("m1", base_url=url, price="1,2")
    run = Contribution.begin(out, harness, [TaskLevel("leg_cup")], 1, hosts)
    run.folder.mkdir()
    run.save()
    return Contribution.open(run.folder)


def test_a_resumed_run_gives_pytest_its_server_price_and_hosts(tmp_path, monkeypatch):
    run, given = begun(tmp_path, hosts=["pypi.org"]), []
    run.go_on_with(Access(base_url="http://localhost:9000/v1"))
    monkeypatch.setattr(rounds, "run_pytest", lambda _, flags: given.extend(flags))
    monkeypatch.setattr(rounds.Rounds, "left", lambda _: 0)
    run.rounds.run(Options())
    wanted = {"--base-url=http://localhost:9000/v1", "--price=1,2", "--allow-host=pypi.org"}
    assert wanted < set(given)
    assert run.rounds.results.name.startswith("api-m1-default-hosts-")


def test_a_resumed_run_cannot_move_to_another_provider_s_model(tmp_path):
    run = begun(tmp_path, "https://openrouter.ai/api/v1")
    assert run.rounds.harness.model_label == "openrouter/m1"
    with pytest.raises(BadInput, match="that run is of openrouter/m1"):
        run.go_on_with(Access(base_url=LOCAL))


@pytest.mark.slow
def test_with_a_key_and_a_subscription_it_asks_which_pays_and_says_so(tmp_path):
    user = Contributor(tmp_path)
    user.environment |= {"ANTHROPIC_API_KEY": "dummy-key", "CLAUDE_CODE_OAUTH_TOKEN": "dummy-token"}
    flags = [*AGENT, "--trials", "1", "--pr", "no", "--plan"]
    assert "--pay-with" in user.run(*flags).output
    terminal = user.at_terminal(*NURB, "contribute", *flags)
    terminal.expect_exact("Which should pay?")
    terminal.send("\r")
    terminal.expect(r"Charged to +\w.*Nothing was run")
    terminal.close()
    assert user.sessions == 0


@pytest.mark.slow
def test_with_no_sandbox_nothing_is_begun(tmp_path):
    user = Contributor(tmp_path)
    agent = ["--harness", "claude", "--model", "opus", "--effort", "low"]
    refused = user.run(*agent, "--trials", "1", "--pr", "no")
    assert (refused.status, user.sessions, user.out.exists()) == (2, 0, False)
    assert "--isolation none" in refused.output


@pytest.mark.thorough
def test_a_model_on_one_s_own_server_is_submitted_and_spot_checked(tmp_path):
    user, gives_up = ApiUser(tmp_path), [{"text": "I cannot."}]
    agent = ["--harness", "api", "--model", "team/m1", "--effort", "default", *OWN_SERVER]
    host, out = ["--allow-host", "localhost:8409"], tmp_path / "runs"
    flags = ["--trials", "1", "--pr", "no", "-n", "1", "--out", out]
    done = user.run(gives_up * 20, [*NURB, "contribute", *agent, *host, *flags])
    assert done.status == 0, done.output
    [submission] = out.glob("*/submissions/api-*")
    rows = lines(submission / "results.jsonl")
    assert [row["allowed_hosts"] for row in rows] == [["localhost:8409"]] * 6
    check = [*NURB, "spot-check", submission, "--trials", "1", "--yes", "-n", "1", *OWN_SERVER]
    checked = user.run(gives_up * 20, [*check, *host])
    assert checked.status == 3, checked.output
    assert f"--base-url={OWN_SERVER[1]} --allow-host=localhost:8409" in checked.output


def test_a_run_of_levels_asks_pytest_for_just_its_trials(tmp_path, monkeypatch):
    tasks, given = [TaskLevel("composite", 2), TaskLevel("composite", 4), TaskLevel("leg_cup")], []
    run = Contribution.begin(tmp_path, find_harness("reference")(None, None), tasks, 1)
    run.folder.mkdir()
    run.save()
    monkeypatch.setattr(rounds, "run_pytest", lambda _, flags: given.extend(flags))
    monkeypatch.setattr(rounds.Rounds, "left", lambda _: 0)
    Contribution.open(run.folder).rounds.run(Options())
    names = "composite-level2", "composite-level4", "leg_cup"
    assert [each for each in given if each.startswith(("--task", "nurb::"))] == [
        *("--task=composite", "--task=leg_cup"),
        *(f"nurb::test_trial[{name}-seed13-trial1]" for name in names),
    ]
