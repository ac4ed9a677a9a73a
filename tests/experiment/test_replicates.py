import numpy as np
import pandas as pd
import pytest

import shorttime_lib as st
from tests.experiments import saved, simulated_samples


@pytest.mark.parametrize("replicates", [(3, 3, 3, 3, 3), (2, 2, 2, 2, 2), (3, 1, 1, 2, 4)])
def test_about_one_flat_gene_in_twenty_passes_the_suggested_epsilon(tmp_path, replicates):
    rng = np.random.default_rng(0)
    header = [f"{time}h_r{number}" for time, count in enumerate(replicates) for number in range(count)]
    noise = pd.DataFrame(rng.normal(0, 2, (4000, len(header))), columns=header).rename_axis("gene")
    experiment = st.read_experiment(saved(noise, tmp_path))
    passing = st.filter_flat(experiment.table(), st.suggest_epsilon(experiment))
    assert 0.03 < len(passing) / 4000 < 0.065


def test_signal_does_not_count_as_noise(tmp_path):
    quiet, loud = (st.read_experiment(saved(simulated_samples(noise=sd), tmp_path)) for sd in (0.2, 0.8))
    assert st.suggest_epsilon(quiet) == 0.5  # 3.86 × 0.2 / √3, rounded up
    assert st.suggest_epsilon(loud) == pytest.approx(1.8, abs=0.15)


def test_without_replicates_it_says_so(tmp_path):
    experiment = st.read_experiment(saved(simulated_samples(n_replicates=1), tmp_path))
    with pytest.raises(st.InputError, match="needs replicates"):
        st.suggest_epsilon(experiment)
    with pytest.raises(st.InputError, match="read_experiment"):
        st.suggest_epsilon(experiment.table())
