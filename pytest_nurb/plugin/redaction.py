"""Keeping secrets out of pytest's own reports, whose tracebacks show arguments and locals."""

from collections.abc import Generator

import pytest

from pytest_nurb.harness.core.redaction.session import redact


class Redaction:
    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if report.failed and (clean := redact(report.longreprtext)) != report.longreprtext:
            report.longrepr = clean
        report.sections = [(title, redact(text)) for title, text in report.sections]
        return report
