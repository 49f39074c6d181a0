"""Values that may change only together with a declared version."""

import json
from dataclasses import dataclass
from pathlib import Path

import pytest
from filelock import FileLock

from pytest_nurb.files import write_whole
from pytest_nurb.runs.revisions import benchmark_revision
from tests.support import TESTS

SNAPSHOTS = TESTS / "snapshots"


@dataclass
class Snapshots:
    update: bool
    locks: Path
    folder: Path = SNAPSHOTS

    def check(self, name, key, version, value):
        """`--update-snapshots` records a new key or a new version, and never a silent change."""
        __tracebackhide__ = True
        file, now = self.folder / f"{name}.json", {"version": version, "value": value}
        now = json.loads(json.dumps(now))
        with FileLock(self.locks / "snapshots.lock"):
            stored = json.loads(file.read_text(encoding="utf-8")) if file.exists() else {}
            if (was := stored.get(key)) == now:
                return
            if was and was["version"] == version:
                pytest.fail(
                    f"{name}: {key} changed, and its version ({version}) did not. Raise that.\n"
                    f"was {was['value']}\nnow {now['value']}"
                )
            if not self.update:
                pytest.fail(f"{name} has no {key} at this version. Run with --update-snapshots")
            entries = sorted((stored | {key: now}).items())
            lines = ",\n".join(f"{json.dumps(k)}: {json.dumps(v)}" for k, v in entries)
            file.parent.mkdir(exist_ok=True)
            write_whole(file, f"{{\n{lines}\n}}\n")

    def check_verdict(self, name, instance, project, verdict):
        """An edit to the part itself counts as a new version too."""
        __tracebackhide__ = True
        version = f"revision {benchmark_revision(instance)}, part {project.digest()}"
        self.check(f"verdicts/{instance.task.name}", name, version, verdict)
