"""`site`, `view` and `publish` on made-up rows, with no part built."""

import gzip
import http.client
import json
import random
import re
import signal
import socket
import subprocess
from pathlib import Path

import psutil
import pytest

from pytest_nurb.report.published import SOURCE
from pytest_nurb.site.charts import frontier
from pytest_nurb.site.folder import MANIFEST
from tests.support import TESTS
from tests.support.batches import GOOD_CLIP, cli, contents, store
from tests.support.made_up import error, row, rows, run
from tests.support.sites import (
    PYTEST_NURB,
    Page,
    become_a_new_user,
    build,
    pages,
    trial_page,
)

OUT = Path("out")
PART = "parts/cable_clip.py"
HOSTILE = '"><img src=x onerror=alert(1)><script>alert(2)</script>{{7*7}}'
MANY_SEEDS = range(1, 13)


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    become_a_new_user(monkeypatch, tmp_path)


def site(*flags, path="runs"):
    done = build(path, "--no-geometry", *flags, out=OUT)
    return Page(OUT / "index.html"), done


def leaderboard(*lines, flags=(), **others):
    run(Path("runs/a"), lines, **others)
    return site(*flags)[0]


def priced(model, score, seconds, cost, seeds=(13,)):
    usage = {"total_cost_usd": cost} if cost else {}
    return rows([score], seeds=seeds, model=model, harness_s=seconds, usage=usage)


def test_every_link_is_relative_and_leads_to_a_file():
    index = leaderboard(*rows([1, 0.5]), *rows([0.2], "leg_cup"), row(task="../not a/task"))
    ticks = [a["href"] for a in index.having("title") if a.get("href", "").startswith("trials/")]
    assert len(set(ticks)) == 3
    assert len(pages(OUT, "trials/*")) == 4
    for page in pages(OUT):
        [policy] = page.having("http-equiv")
        assert policy["content"].startswith("default-src 'none'; script-src 'self';")
        links = {each[name] for name in ("href", "src") for each in page.having(name)}
        for link in links - {SOURCE.url}:
            target = (page.path.parent / (link.partition("#")[0] or page.path.name)).resolve()
            assert target.is_file(), link
            assert target.is_relative_to(OUT.resolve())


def test_strangers_text_stays_text():
    checks = [{"stage": "dimension", "name": HOSTILE, "passed": False, "message": HOSTILE}]
    named = dict.fromkeys(("model", "effort", "harness_version", "resolved_model"), HOSTILE)
    line = row(
        0.5, checks=checks, flags=[{"kind": "answer_key_on_disk", "evidence": HOSTILE}], **named
    )
    folder = store(Path("runs/a"), line, {PART: f"# {HOSTILE}\n"})
    said = f"{HOSTILE} [a](javascript:alert(3)) ![b](http://example.invalid/b.png)\n```{HOSTILE}"
    events = [
        {"type": "text", "data": said},
        {"type": "tool_call", "toolCallId": 1, "toolName": HOSTILE, "rawInput": HOSTILE},
    ]
    (folder / "transcript.txt").write_text("\n".join([*map(json.dumps, events), HOSTILE]))
    run(Path("runs/b"), [row(0.5, checks=checks, **named), row(task=HOSTILE, **named)])
    index, _ = site()
    assert HOSTILE in index.text
    assert trial_page(OUT, "Flagged").text.count(HOSTILE) >= 10
    for page in pages(OUT):
        active = [tag for tag, _ in page.elements if tag in ("script", "img")]
        assert active == ["script", "script", "img"]  # the site's own
        assert not page.having("onerror") + page.having("style")
        assert not [a for a in page.having("href") if ":" in a["href"].replace(SOURCE.url, "")]


def test_the_answers_that_a_page_loads_are_escaped_and_cleared_as_a_page_is():
    leaderboard(row(model=HOSTILE), row(0.5, model="/home/someone/model.gguf"))
    [answers] = (file.read_text("utf-8") for file in OUT.glob("gaps/*"))
    html = json.loads(re.search(r'2: (".*"),', answers)[1])
    (file := Path("answer.html")).write_text(html, "utf-8")
    answer = Page(file)
    assert f"A is {HOSTILE} (low), and B is <home>/model.gguf (low)." in answer.text
    assert {tag for tag, _ in answer.elements}.isdisjoint({"img", "script"})


def test_homes_and_secrets_are_kept_out(monkeypatch):
    monkeypatch.setenv("SOME_API_KEY", key := "mine-4fj39dk20sl1qp")
    letters = random.Random(0).choices("abcdefghijkLMNOPQRSTUVW0123456789", k=93)
    other = f"sk-ant-api03-{''.join(letters)}AA"
    leaks = f"/home/someone/work {key} {other}"
    line = row(0, model="/home/someone/model.gguf", built=False, error=leaks)
    folder = store(Path("runs/a"), line, {PART: f"# {leaks}\nwidth = 2\n"})
    # The second is cut short in the middle of a key.
    long = f"{'x ' * 2996}{key}\n{'y ' * 50_000}the end"
    events = [{"type": "message", "role": "assistant", "content": each} for each in (leaks, long)]
    (folder / "transcript.txt.gz").write_bytes(
        gzip.compress("\n".join(map(json.dumps, events)).encode())
    )
    site()
    for path, data in contents(OUT).items():
        for private in ("someone", key[:7], other[:30], str(Path.cwd())):
            assert private.encode() not in data, path
    [page] = pages(OUT, "trials/*")
    assert page.text.count("<home>/work <redacted> <redacted>") == 3
    assert re.search(r"width = 2.*characters are left out\].*the end", page.text)
    assert page.path.stat().st_size < 30_000


@pytest.mark.parametrize("link", ["transcript.txt.gz", f"project/{PART}", "project", "."])
def test_no_link_is_followed_out_of_a_run(link):
    outside = store(Path("elsewhere"), row(), {PART: "PRIVATE = 1\n"})
    (outside / "transcript.txt.gz").write_bytes(gzip.compress(b"PRIVATE"))
    inside = store(Path("runs/a"), row(), {PART: GOOD_CLIP})
    (inside / link).rename("moved")
    (inside / link).symlink_to((outside / link).resolve())
    site()
    [page] = pages(OUT, "trials/*")
    assert "PRIVATE" not in page.text
    build("elsewhere", "--no-geometry", out=OUT)
    assert pages(OUT, "trials/*")[0].text.count("PRIVATE") == 2


def test_a_capped_time_is_no_duration_and_an_unknown_cost_is_not_0():
    capped = row(0.5, model="slow", censored=True, harness_s=754, usage={"total_cost_usd": 0})
    index = leaderboard(capped, *priced("known", 1, 90, 0.25))
    assert "Not plotted: slow (low), capped." in index.text
    assert "Not plotted: slow (low), unknown." in index.text
    assert "Time capped Cost unknown" in trial_page(OUT, "slow (low)").text
    assert not [page for page in pages(OUT) if re.search(r"12:34|13 minutes|\$0\.00", page.text)]


def test_every_mark_of_the_report_is_shown():
    lines = [*rows([1], fallback_model="other"), *rows([1], "leg_cup", harness="reference")]
    lines.append(row(trial=2, flags=[{"kind": "answer_key_on_disk"}]))
    errors = [error(trial=3), error(model="only errors")]
    run(Path("runs/a"), lines, errors=errors)
    with Path("runs/a/results.jsonl").open("a") as file:
        file.write('{"task": "cable')
    index, done = site("--pool-harness-versions")
    marks = ("not a model", "lacks tasks", "incomplete", "seed 13 only", "mixed models")
    others = ("Errors 1 (1 unresolved)", "Flagged 1", "CLI versions are pooled", "No score yet")
    assert [each for each in (*marks, *others) if each not in index.text] == []
    assert "a/results.jsonl, line 4: it is torn off" in index.text
    assert "results.jsonl, line 4" in done.stderr


def test_the_frontier_holds_what_nothing_beats_on_both():
    lines = [*priced("best", 1, 600, 2), *priced("quick", 0.6, 60, 3), *priced("no", 0.5, 99, 0.1)]
    text = leaderboard(*lines, *rows([1], harness="reference", harness_s=1)).text
    marked = re.findall(r"(\w+) \(low\) · claude 2.1: [\d.]+, (\S+), on the frontier", text)
    assert marked[:2] == [("quick", "0:01:00"), ("best", "0:10:00")]
    assert marked[2:] == [("no", "$0.10"), ("best", "$2.00")]


def test_ticks_and_a_trials_time_read_as_the_tables_cells_do():
    index = leaderboard(*priced("quick", 1, 60, 1), *priced("slow", 1, 312, 1))
    ticks = re.findall(r'text-anchor="middle">(\d+:[^<]*)', index.path.read_text("utf-8"))
    assert ticks == ["0:01:00", "0:02:00", "0:05:00"]
    assert "Time 0:05:12" in trial_page(OUT, "slow (low)").text


def test_the_frontier_rises_and_covers_every_other_point():
    dice = random.Random(0)
    for _ in range(200):
        points = [(dice.randint(1, 5), dice.randint(1, 5)) for _ in range(dice.randint(1, 8))]
        best = sorted({point for point, on in zip(points, frontier(points), strict=True) if on})
        assert [score for _, score in best] == sorted({score for _, score in best})
        assert all(any(b[0] <= price and b[1] >= score for b in best) for price, score in points)


def test_a_verdict_claims_no_more_than_compare_does():
    few = leaderboard(*priced("a", 1, 90, 2), *priced("b", 0.1, 60, None)).text
    assert "Leads, but the lead is not settled: it passes 1 of 1 trial." in few
    assert "Too close to call against the leader: it passes 0 of 1 trial and is the fastest" in few
    many = leaderboard(*priced("a", 1, 90, 2, MANY_SEEDS), *priced("b", 0, 95, 1, MANY_SEEDS)).text
    assert "Leads by a real gap: it passes 12 of 12 trials and is the fastest." in many
    assert "Behind the leader by a real gap: it passes 0 of 12 trials and is the cheapest." in many


def test_a_row_leads_to_the_check_that_cost_it_most():
    checks = [{"stage": "dimension", "name": "walls", "passed": False}]
    short = row(0.8, "leg_cup", checks=checks, stages={"lint": 1, "dims": 0.6, "flex": 1})
    index = leaderboard(row(), short)
    assert "1 of 2 trials. Its largest loss: walls on leg_cup." in index.text
    page = trial_page(OUT, "on leg_cup, seed 13").path.name
    assert {"href": f"trials/{page}#dimension.walls"} in index.having("href")


def test_how_a_trial_was_run_is_said_on_its_row_and_on_its_page():
    run_so = {"isolation": "none", "allowed_hosts": ["pypi.example"], "cost_basis": "estimate"}
    line = row(0.5, usage={"total_cost_usd": 2}, **run_so)
    line["regrade"] = {"was": {"benchmark_revision": "old", "score": 1}}
    index, page = leaderboard(line).text, trial_page(OUT, "It first scored 1.000.").text
    for words in ("no sandbox", "allows pypi.example", "regraded", "other words"):
        assert (words in index, words in page) == (True, True), words
    assert ("$2.00 estimate" in index, "Estimated cost $2.00" in page) == (True, True)


def test_a_maintainers_sentence_replaces_the_verdict():
    text = '\ufeff"A (LOW)" = "Buy <b>it</b>."\r\n\r\nb = "Fine."\r\ngone = "Old."\r\n'
    Path("v.toml").write_text(text, encoding="utf-8", newline="")
    run(Path("runs/a"), [row(model="a"), row(model="b"), row(model="b", harness="command")])
    index, done = site("--verdicts", "v.toml")
    assert re.findall(r"Maintainer: (.*?\.) ", index.text) == ["Buy <b>it</b>.", "Fine."]
    assert "the verdict for 'gone' matches no row" in done.stderr


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("a = ", "is not TOML"),
        ('gpt-6.1 = "x"', "Quote each name"),
        ('a = "x"\nA = "y"', "two sentences"),
        ("schema_version = 2", "schema_version"),
    ],
)
def test_a_bad_verdicts_file_is_named(text, said):
    Path("v.toml").write_text(text)
    done = cli("site", run(Path("a"), [row()]), "--out", OUT, "--verdicts", "v.toml")
    assert (done.exit_code, "v.toml" in done.stderr, said in done.stderr) == (2, True, True)


def test_a_task_page_counts_each_failed_check_with_the_most_frequent_first():
    def failing(trial, *names):
        checks = [{"stage": stage, "name": name, "passed": False} for stage, name in names]
        return row(0.5, trial=trial, checks=checks)

    leaderboard(
        failing(1, ("dimension", "walls"), ("flex", "a=1"), ("flex", "a=2")),
        failing(2, ("dimension", "walls"), ("printability", "overhang")),
        failing(3, ("gate", "gate")),
        row(trial=4),
    )
    page = Page(OUT / "tasks/cable_clip.html")
    assert "A vertical Ø4.2 hole goes right through" in page.text
    assert re.findall(r"(\d of 4) trials", page.text) == ["2 of 4", *["1 of 4"] * 3]
    linked = [a["href"].partition("#")[2] for a in page.having("href") if ".html#" in a["href"]]
    assert linked == ["dimension.walls", "flex", "gate", "printability.overhang"]
    assert "walls" not in page.text.partition("No trial failed these: ")[2].partition(".")[0]


def test_no_failed_trial_is_left_out_of_a_task_page_though_its_row_lists_no_checks():
    short = row(0.7, trial=2, stages={"lint": 1, "dims": 0.4, "flex": 1})
    bare = row(0.5, trial=4, stages={})
    leaderboard(row(), short, row(0, trial=3, built=False, error="no part"), bare)
    page = Page(OUT / "tasks/cable_clip.html")
    linked = {a["href"].partition("#")[2] for a in page.having("href") if ".html#" in a["href"]}
    assert linked == {"dimension", "gate", "unexplained"}
    assert "No trial failed" not in page.text


def test_a_partly_known_cost_is_never_the_cheapest():
    capped = row(0, trial=2, model="partly", censored=True)
    text = leaderboard(*priced("partly", 1, 60, 0.1), capped, *priced("known", 1, 60, 2)).text
    assert "$0.10 1 of 2 known" in text
    assert "cheapest" not in text


def test_the_leaderboard_leads_to_tasks_that_it_does_not_rank():
    index = leaderboard(row(), row(task="my_own", model="elsewhere"))
    assert "Left out of this ranking: my_own" in index.text


def test_a_busy_chart_draws_its_frontier_on_top():
    index = leaderboard(*(r for n in range(1, 14) for r in priced(f"m{n}", 1 / n, n, None)))
    dots = [a.get("class") for a in index.having("href") if a["href"].startswith("#row-")]
    assert dots == [*[None] * 12, "best"]
    assert {"chart busy"} <= {each["class"] for each in index.having("class")}


def test_a_regraded_row_is_shown_with_its_own_checks():
    was = row(0.5, checks=[{"stage": "dimension", "name": "old_fault", "passed": False}])
    now = was | {"score": 0.7, "checks": [{"stage": "flex", "name": "new_fault", "passed": False}]}
    now["regrade"] = {"was": {"benchmark_revision": was["benchmark_revision"]}}
    leaderboard(was, regraded=[now], flags=["--regraded"])
    assert "old_fault" not in trial_page(OUT, "new_fault").text


def test_a_run_of_the_first_release_opens():
    site(path=TESTS / "stored/schema_1")
    assert "not a model" in trial_page(OUT, "no part at parts/cable_clip.py").text


def test_a_rebuild_replaces_only_its_own_files():
    leaderboard(*rows([1, 1]))
    (OUT / "CNAME").write_text("mine")
    (OUT / "trials/notes.txt").write_text("mine")
    Path("precious.txt").write_text("mine")
    listed = json.loads((OUT / MANIFEST).read_text())
    listed["files"].append("../precious.txt")
    (OUT / MANIFEST).write_text(json.dumps(listed))
    leaderboard(row())
    assert len(pages(OUT, "trials/*.html")) == 1
    assert list(contents(Path()).values()).count(b"mine") == 3
    before = contents(OUT)
    site()
    assert contents(OUT) == before


def test_a_folder_that_is_not_a_site_is_left_alone():
    run(Path("runs/a"), [row()])
    OUT.mkdir()
    (OUT / "index.html").write_text("mine")
    for out, said in ((OUT, "holds other files"), (OUT / "index.html", "is not a folder")):
        done = cli("site", "runs", "--out", out)
        assert (done.exit_code, said in done.stderr) == (2, True)
    assert contents(OUT) == {OUT / "index.html": b"mine"}


@pytest.mark.parametrize("exists", [False, True])
def test_the_leaderboard_starts_empty_and_says_so(exists):
    if exists:
        Path("submissions").mkdir()
    done = cli("publish", "--no-geometry")
    assert done.exit_code == 0, done.output
    assert "The leaderboard is empty" in Path("REPORT.md").read_text()
    assert "The leaderboard is empty" in Page(Path("site/index.html")).text
    assert len(pages(Path("site"), "tasks/*")) == 6
    assert SOURCE.credit in Page(Path("site/index.html")).text


def test_only_models_rows_are_published():
    run(Path("submissions/a-1"), [row(model="real")])
    for harness in ("reference", "command"):
        scripted = {"harness": harness, "model": "scripted"}
        run(Path(f"submissions/{harness}-1"), [row(**scripted)], errors=[error(**scripted)])
    Path("verdicts.toml").write_text('real = "Ours."')
    done = cli("publish", "--no-geometry")
    assert "1 row from 1 trial" in done.stdout
    assert "Left out: 2" in done.stderr
    report, index = Path("REPORT.md").read_text(), Page(Path("site/index.html")).text
    assert ("unchecked" in report, "Maintainer: Ours." in index) == (True, True)
    for text in (report, *(page.text for page in pages(Path("site")))):
        assert not re.search("scripted|reference solutions", text)


def test_publish_keeps_a_report_that_someone_wrote():
    Path("REPORT.md").write_text("Mine")
    assert cli("publish", "--no-geometry").exit_code == 2
    assert contents(Path()) == {Path("REPORT.md"): b"Mine"}


@pytest.mark.slow
def test_view_serves_on_loopback_alone_and_tidies_up(tmp_path, monkeypatch):
    def get(path, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
        connection.request("GET", path, headers=headers)
        with connection.getresponse() as response:
            return response.status, response.read().decode()

    run(Path("results/a"), [row(model="served")])
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    arguments = [*PYTEST_NURB, "view", "--port", "0", "--no-geometry"]
    with psutil.Popen(arguments, stdout=subprocess.PIPE, text=True) as server:
        try:
            port = int(re.search(r"http://127.0.0.1:(\d+)/", server.stdout.readline())[1])
            assert [tuple(c.laddr) for c in server.net_connections()] == [("127.0.0.1", port)]
            assert "served (low)" in get("/")[1]
            assert get("/", Host="elsewhere.invalid")[0] == 403
            assert [get(path)[0] for path in ("/trials/", f"/{MANIFEST}")] == [404, 404]
        finally:
            server.send_signal(signal.SIGTERM)
        assert server.wait(60) == 0
    assert not list(scratch.glob("nurb-*"))


def test_view_names_a_port_that_is_taken():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = cli("view", run(Path("a"), [row()]), "--port", taken.getsockname()[1])
    assert (done.exit_code, "Choose another with --port" in done.stderr) == (2, True)
