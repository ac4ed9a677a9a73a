import datetime
import re
from base64 import b64decode
from io import BytesIO
from zipfile import ZipFile

import pytest

from shorttime_lib.analysis import analyse
from shorttime_lib.analysis.forms.workbench import Workbench
from shorttime_lib.methods import METHODS
from tests.experiments import simulated_samples


@pytest.fixture
def bench():
    return Workbench()


def upload(bench, samples, name="mine.csv", box="files"):
    content = memoryview(samples.to_csv().encode())
    when = datetime.datetime(2020, 1, 1, tzinfo=datetime.UTC)
    file = {"name": name, "type": "", "size": len(content), "content": content, "last_modified": when}
    bench.form.uploads[box].value = (file,)


def test_an_upload_is_corrected_and_a_new_one_starts_afresh(bench):
    upload(bench, 2 ** simulated_samples())
    assert "Needs your help" in bench.status.value
    assert "Set “the values are” to" in bench.status.value
    assert bench.explorer is None
    assert bench.analysis() is bench.status
    bench.form.corrections["scale"].value = "ratio"
    assert "Understood: 240 genes at 5 times" in bench.status.value
    assert "Replicates allowed a test of 240" in bench.hint.value
    assert "genes that respond (q ≤ 0.05, ε = 0.5)" in bench.explorer.sentence
    upload(bench, simulated_samples().head(100))
    assert "Understood: 100 genes" in bench.status.value
    assert (bench.analysis().settings.scale, bench.analysis().sets) == (None, None)


@pytest.mark.parametrize("method", METHODS)
def test_the_picture_and_the_results_come_from_the_same_settings(bench, method):
    bench.method.value = method
    bench.explorer.sweep(most=100)
    bench.explorer.set(epsilon=2.5)
    settings = bench.analysis().settings
    assert settings.options["epsilon"] == 2.5
    assert bench.explorer.sentence.startswith(
        analyse(settings.files, method=method, **settings.options).clustering.finding
    )


def test_looking_up_a_gene_follows_the_controls(bench):
    upload(bench, simulated_samples(("wt", "ko")))
    bench.name.value = "G0"
    assert re.search(r"g0 in wt is in C\d+ up.*probability.*g0 in ko is in C\d+ down", bench.answer.value)
    assert "<img" in bench.gene_picture.value
    bench.condition.value, bench.method.value = "wt", "astro"
    bench.explorer.set(epsilon=3.2, min_size=100)
    assert "is in" not in bench.answer.value
    bench.name.value = "<b>"
    assert "no gene &#39;&lt;b&gt;" in bench.answer.value


def test_the_download_holds_a_report_until_a_control_moves(bench):
    upload(bench, simulated_samples(n_replicates=1))
    bench.button.click()
    archive = ZipFile(BytesIO(b64decode(re.search('base64,(.*?)"', bench.link.value)[1])))
    assert b"clusters in mine.csv" in archive.read("shorttime-results/report.html")
    assert "shorttime-results/clusters.svg" in archive.namelist()
    bench.explorer.set(epsilon=2)
    assert bench.link.value == ""


def test_only_a_chosen_epsilon_is_carried_to_another_method(bench):
    upload(bench, simulated_samples())
    assert bench.explorer.values["epsilon"] == 0.5
    bench.method.value = "stem"
    assert bench.explorer.values["epsilon"] == METHODS["stem"].defaults["epsilon"] != 0.5
    bench.explorer.set(epsilon=1.5)
    for method in ("kmeans", "patterns"):
        bench.method.value = method
        assert bench.explorer.values["epsilon"] == 1.5
