"""The TRL adapter, with the real library and a tiny model that is made here."""

import copy
import itertools
import logging

import pytest

from pytest_nurb import BadInput, MeasurementFailed
from pytest_nurb.export.trl import Reward, prompts
from tests.support.batches import BRICK, GOOD_CLIP, borrowing, cli, task_with_a_faulty_check
from tests.support.docs import python_blocks
from tests.support.extras import needs
from tests.support.levels import PEG_PLATE, PEGS

pytestmark = [pytest.mark.slow, needs("trl")]

GOOD = f"Here it is:\n```python\n{GOOD_CLIP}```\n"
WORDS = [GOOD, "I cannot.", "<end>", "<unknown>"]


@pytest.fixture(autouse=True)
def warm(grader, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with borrowing(grader) as borrowed:
        yield borrowed


@pytest.fixture(scope="module")
def tiny_model(tmp_path_factory):
    """One of its four tokens is a whole right answer, so it has something to learn at once."""
    import tokenizers
    import transformers

    vocabulary = {word: number for number, word in enumerate(WORDS)}
    tokenizer = transformers.PreTrainedTokenizerFast(
        tokenizer_object=tokenizers.Tokenizer(tokenizers.models.WordLevel(vocabulary, "<unknown>")),
        eos_token="<end>",
        pad_token="<end>",
        unk_token="<unknown>",
        chat_template="{% for message in messages %}{{ message.content }}{% endfor %}",
    )
    transformers.set_seed(1)
    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_attention_heads": 1}
    config = transformers.LlamaConfig(
        vocab_size=len(WORDS), num_hidden_layers=1, bos_token_id=None, eos_token_id=2, **sizes
    )
    folder = tmp_path_factory.mktemp("model")
    transformers.LlamaForCausalLM(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)


def test_a_grpo_step_on_exported_prompts_makes_the_right_answer_likelier(tiny_model, tmp_path):
    import datasets
    import torch
    import trl

    assert cli("export", "dataset", "--prompts-only", "--task", "cable_clip").exit_code == 0
    settings = trl.GRPOConfig(
        max_steps=1,
        logging_steps=1,
        num_generations=16,
        per_device_train_batch_size=16,
        max_completion_length=1,
        learning_rate=0.02,
        use_cpu=True,
        bf16=False,
    )
    dataset = datasets.load_dataset("dataset", cache_dir=tmp_path / "cache")["train"]
    with Reward() as reward:
        trainer = trl.GRPOTrainer(tiny_model, reward, settings, dataset)

        def chance():
            prompt = torch.tensor([[WORDS.index("<unknown>")]])
            return trainer.model(prompt).logits[0, -1].softmax(0)[WORDS.index(GOOD)].item()

        before = chance()
        trainer.train()
    logged = trainer.state.log_history[0]
    assert 0 < logged["rewards/nurb/mean"] == logged["nurb/passed"] < 1
    assert chance() > before + 0.02


def test_the_docs_go_from_a_prompt_to_a_training_step(tiny_model):
    grading, training = (
        python_blocks("training.md", heading)
        for heading in ("Grade one reply", "Take a training step")
    )
    names = {}
    exec(grading, names)
    assert (names["grade"].status, 0 < names["grade"].reward < 0.1) == ("fail", True)
    exec(training.replace("HuggingFaceTB/SmolLM2-135M-Instruct", tiny_model), names)
    assert names["trainer"].state.log_history[0]["nurb/errors"] == 0


def test_each_completion_is_graded_on_its_own_row(tmp_path):
    import datasets

    tasks = ["--task", PEG_PLATE, "--task", "cable_clip"]
    cli("export", "dataset", "--prompts-only", *tasks, "--levels", "1-2", "--seeds", "13,15")
    exported = datasets.load_dataset("dataset", cache_dir=tmp_path / "cache")
    assert exported.num_rows == {"train": 3, "test": 3}
    second = PEGS.instance(13, 2).solution()["parts/peg_plate.py"]
    replies = [[{"role": "assistant", "content": text}] for text in ("No.", second, GOOD)]
    made = prompts([PEG_PLATE, "cable_clip"], seeds=[13], levels="1-2")
    assert made["prompt"] == exported["train"]["prompt"]
    with Reward(2, tasks=[PEG_PLATE]) as reward, copy.deepcopy(reward) as other:
        assert other(completions=replies, **exported["train"][:]) == [0, 1, 1]
    with Reward() as reward:
        assert reward(completions=replies, **made[:]) == [0, 1, 1]


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"seed": []}, "`seed`"),
        ({"level": [None]}, "no level is given"),
        ({"seed": [14]}, "another version"),
    ],
)
def test_columns_that_do_not_fit_the_prompt_are_refused(changes, said):
    row = prompts(PEG_PLATE, seeds=13, levels=2)[:]
    with Reward() as reward, pytest.raises(BadInput, match=said):
        reward(completions=[GOOD], **row | changes)


def test_endless_prompts_are_refused():
    with pytest.raises(BadInput, match="at most"):
        prompts(seeds=itertools.count())


def test_a_failure_to_measure_is_never_a_reward(tmp_path, caplog, warm, monkeypatch):
    columns = {"task": [str(task_with_a_faulty_check(tmp_path / "task")), "cable_clip"]}
    columns |= {"seed": [13, 13], "completions": [BRICK, GOOD]}
    with Reward() as reward, caplog.at_level(logging.WARNING):
        assert reward(**columns) == [None, 1]
        assert "a bug" in caplog.text

        def broken(*_):
            raise MeasurementFailed("the disk is full")

        monkeypatch.setattr(warm, "grade", broken)
        with pytest.raises(MeasurementFailed, match="disk"):
            reward(**columns)
