"""One stored line, ours or published, as a report reads it."""

import sys
from functools import cache
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, StringConstraints
from typing_extensions import TypedDict

from pytest_nurb.files import digest
from pytest_nurb.grading.grade import PASS_MARK
from pytest_nurb.report.tiers import Tier
from pytest_nurb.report.trials import BY_CONTENT, Agent, Error, Trial

Share = Annotated[float, Field(ge=0, le=1, strict=True)]
Amount = Annotated[float, Field(ge=0, le=1e15)] | None

Word = Annotated[str, StringConstraints(to_lower=True, min_length=1)]

_agent = cache(Agent)


# Typed dicts, which are quicker to read than models.
class _Stages(TypedDict, total=False):
    lint: Share | None
    dims: Share | None
    flex: Share | None


_NOTHING: _Stages = {"lint": 0, "dims": 0, "flex": 0}


class _Usage(TypedDict, total=False):
    total_cost_usd: Amount
    num_turns: Amount
    duration_ms: Amount
    input_tokens: Amount
    output_tokens: Amount
    cache_creation_input_tokens: Amount
    cache_read_input_tokens: Amount


class _Was(BaseModel):
    score: float | None = None
    benchmark_revision: str | None = None


class _Regrade(BaseModel):
    was: _Was
    same_words: bool = False


class AttemptLine(BaseModel):
    model_config = ConfigDict(
        allow_inf_nan=False, coerce_numbers_to_str=True, str_strip_whitespace=True
    )

    task: Word
    seed: int = Field(ge=0)
    trial: int = Field(ge=0)
    harness: Word
    harness_version: str | None = None
    model: str | None = None
    effort: str | None = None
    nurb_version: str | None = None
    benchmark_version: str | None = None
    skill: str | None = None
    nurb_requirement: str | None = None
    session_id: str | None = None
    status: Word | None = None

    def as_error(self, text: str, run: Path, tier: Tier) -> Error:
        known_by = self.session_id or digest(text)
        return Error(known_by, run, tier, self._agent(), self.task, self.seed, self.trial)

    def _agent(self) -> Agent:
        return _agent(
            self.harness,
            self.harness_version or "",
            self.model or "default",
            (self.effort or "default").lower(),
            self.nurb_version or "",
            self.benchmark_version or "",
            self.skill or "",
            self.nurb_requirement or "",
        )


class RowLine(AttemptLine):
    score: Share
    built: bool | None = None
    stages: _Stages | None = None
    benchmark_revision: str | None = None
    session_revision: str | None = None
    started_at: str | None = None
    resolved_model: str | None = None
    fallback_model: str | None = None
    flags: list[Any] | None = None
    harness_s: Amount = None
    timeout_s: Amount = None
    censored: bool | None = None
    usage: _Usage | None = None
    regrade: _Regrade | None = None

    def as_trial(self, run: Path, line: int, tier: Tier) -> Trial:
        stages, usage = (self.stages or {}) if self.score else _NOTHING, self.usage or {}
        return Trial(
            id=self.session_id or self._content(),
            run=run,
            line=line,
            tier=tier,
            agent=self._agent(),
            task=sys.intern(self.task),
            seed=self.seed,
            number=self.trial,
            revision=sys.intern(self.benchmark_revision or ""),
            wording=self._wording(),
            regraded=self.regrade is not None,
            session_revision=self.session_revision or "",
            started_at=self.started_at or "",
            resolved_model=self.resolved_model,
            fell_back=bool(self.fallback_model),
            flagged=bool(self.flags),
            passed=self.score >= PASS_MARK,
            built=self.score > 0 if self.built is None else self.built,
            score=self.score,
            stages=(stages.get("lint"), stages.get("dims"), stages.get("flex")),
            seconds=self.harness_s,
            censored=self._censored(),
            tokens=_tokens(usage),
            # CLIs say 0 for a model whose price they do not know.
            cost=usage.get("total_cost_usd") or None,
        )

    def _content(self) -> str:
        """Without its error's text, whose paths are replaced when it is published."""
        return BY_CONTENT + digest(self.model_dump_json())

    def _wording(self) -> str:
        if self.regrade is None or self.regrade.same_words:
            return ""
        return self.regrade.was.benchmark_revision or self.session_revision or "unknown"

    def _censored(self) -> bool:
        if self.censored is not None:
            return self.censored
        return bool(self.timeout_s and self.harness_s and self.harness_s >= self.timeout_s)


def _tokens(usage: _Usage) -> float | None:
    given, made = usage.get("input_tokens"), usage.get("output_tokens")
    if given is None or made is None:
        return None
    cached = usage.get("cache_creation_input_tokens"), usage.get("cache_read_input_tokens")
    return given + made + sum(filter(None, cached)) or None
