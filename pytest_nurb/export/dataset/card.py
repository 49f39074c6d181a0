"""The dataset card, which says where each part came from and on what terms."""

from collections import Counter
from collections.abc import Iterable, Sequence
from importlib.metadata import version
from pathlib import Path
from string import Template

from tabulate import tabulate

from pytest_nurb.export.dataset.folder import licence_tag
from pytest_nurb.export.dataset.records import SCHEMA_VERSION, PartRecord
from pytest_nurb.export.dataset.samples import Origin
from pytest_nurb.files import read_text
from pytest_nurb.report.markdown import as_text
from pytest_nurb.runtime.environment import nurb_version

_MEANINGS: dict[Origin, str] = {
    "model": "Written by the model, in a stored benchmark run",
    "command": "Left by a user's command in a stored run. Not known to be a model's",
    "unknown": "From a stored row that names no harness. Not known to be a model's",
    "reference": "The task's own solution. No model's benchmark result",
    "variation": "The reference part, changed harmlessly by a program",
    "corruption": "The reference part, given a fault by a program",
}


def card(records: Sequence[PartRecord], pairs: int, left_out: Counter[str]) -> str:
    # `datasets` cannot load an empty file, so the card does not offer one.
    names = ["records", *(["preference_pairs"] if pairs else [])]
    configs = [f"- config_name: {name}\n  data_files: {name}.jsonl" for name in names]
    origins = Counter((each.origin, each.model, _MEANINGS[each.origin]) for each in records)
    licences = Counter(each.license for each in records)
    seeds = sorted({each.seed for each in records})
    return Template(read_text(Path(__file__).with_name("card.md"))).substitute(
        version=version("pytest-nurb"),
        nurb_version=nurb_version(),
        schema_version=SCHEMA_VERSION,
        license=licence_tag(licences),
        configs="\n".join([f"{configs[0]}\n  default: true", *configs[1:]]),
        records=len(records),
        pairs=pairs,
        tasks=", ".join(sorted({each.task for each in records})),
        seeds=", ".join(map(str, seeds)) if len(seeds) <= 20 else f"{len(seeds)} in all",
        origins=_table(((*key, n) for key, n in origins.items()), "origin", "Model", "Meaning"),
        left_out=_table(left_out.items(), "Why") if left_out else "No part was left out.",
        licences=_table(licences.items(), "license"),
    )


def _table(rows: Iterable[Sequence[object]], *headers: str) -> str:
    cells = sorted([as_text(str(cell)) for cell in row] for row in rows)
    return tabulate(cells, (*headers, "Parts"), tablefmt="github", disable_numparse=True)
