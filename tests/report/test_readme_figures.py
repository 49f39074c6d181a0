from benchmarks.published_table import table
from pytest_nurb.report.published import SOURCE
from tests.support import ROOT


def test_the_readme_has_the_published_figures_with_their_source_and_date():
    readme = (ROOT / "README.md").read_text()
    assert table() in readme, "Paste what `python -m benchmarks.published_table` prints"
    assert SOURCE.repository in readme
    assert SOURCE.date in readme
