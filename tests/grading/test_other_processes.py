"""A Grader that is copied, forked, or sent to another process."""

import copy
import gc
import multiprocessing
import pickle
from functools import partial

import psutil
import pytest

from pytest_nurb import BadInput, Grader
from tests.support.batches import CLIP, GOOD_CLIP

pytestmark = pytest.mark.filterwarnings("ignore:.*use of fork")


def servers():
    children = (each.as_dict(["pid", "cmdline"], ()) for each in psutil.Process().children())
    return {each["pid"] for each in children if "-P" in each["cmdline"]}


def rewarded(grader, instance, reply):
    return grader.grade(instance, completion=reply).reward, servers()


@pytest.mark.parametrize(
    "copied", [copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))]
)
def test_a_copy_is_closed_on_its_own(copied):
    with Grader(workers=3) as original:
        with copied(original) as other:
            assert other.workers == 3
        with pytest.raises(BadInput, match="closed"):
            other.grade(CLIP, completion="No.")
        assert original.grade(CLIP, completion="No.").reward == 0
    assert copied(original).grade(CLIP, completion="No.").reward == 0


@pytest.mark.slow
def test_a_fork_can_grade_and_keeps_no_server_of_its_parent_alive():
    fork, before = multiprocessing.get_context("fork"), servers()
    done, rewards = fork.Event(), fork.SimpleQueue()

    def child():
        rewards.put(grader.grade(CLIP, completion="No.").reward)
        grader.close()
        done.wait()

    with Grader() as grader, grader.borrow() as worker:
        running = worker.cadquery.start()
        (process := fork.Process(target=child)).start()
        try:
            assert rewards.get() == 0
            assert servers() - before == {running.process.pid}
            running.process.stdin.close()
            running.process.wait(timeout=120)
        finally:
            done.set()
            process.join()
    assert process.exitcode == 0


def test_a_grader_that_is_dropped_ends_its_servers():
    before, grader = servers(), Grader()
    with grader.borrow() as worker:
        started = worker.cadquery.start().process
    del grader, worker
    gc.collect()
    assert (started.returncode is not None, servers()) == (True, before)


@pytest.mark.thorough
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_a_pools_process_warms_up_once_and_leaves_nothing_behind(grader, method):
    assert grader.grade(CLIP, source=GOOD_CLIP).reward == 1
    with multiprocessing.get_context(method).Pool(1) as pool:
        first, second = pool.map(partial(rewarded, grader, CLIP), [GOOD_CLIP] * 2, chunksize=1)
        started = [psutil.Process(pid) for pid in first[1]]
    assert (first[0], bool(started), second) == (1, True, first)
    _, alive = psutil.wait_procs(started, timeout=10)
    assert all(each.status() == psutil.STATUS_ZOMBIE for each in alive)
    assert grader.grade(CLIP, source=GOOD_CLIP).reward == 1
