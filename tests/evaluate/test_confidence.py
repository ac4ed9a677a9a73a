import pytest

import shorttime_lib as st
from shorttime_lib.methods import METHODS
from tests.experiments import EACH, SHAPES, saved, simulated_samples


def test_a_gene_whose_replicates_disagree_gets_less(tmp_path):
    samples = simulated_samples()
    # Its replicates follow the three shapes, one each.
    samples.loc["torn"] = 2 * SHAPES[:3].T.ravel()
    experiment = st.read_experiment(saved(samples, tmp_path))
    shares = st.confidence(st.kmeans(experiment.table(), n_clusters=3), experiment)
    assert (shares.iloc[: 3 * EACH] == 1).all()
    assert shares.iloc[3 * EACH : 4 * EACH].isna().all()
    assert shares["torn"] < 0.8


@pytest.mark.parametrize("method", [name for name in METHODS if name != "patterns"])
def test_more_noise_gives_less_whatever_the_method(tmp_path, method):
    means = []
    for noise in (0.1, 1.5):
        experiment = st.read_experiment(saved(simulated_samples(noise=noise), tmp_path))
        settings = (
            {"min_size": 5}
            if method in ("astro", "mimesr")
            else {}
            if method == "stem"
            else {"n_clusters": 3}
        )
        result = METHODS[method].function(experiment.table(), **settings)
        means.append(st.confidence(result, experiment, n_resamples=5).mean())
    assert 0 < means[1] < means[0] <= 1


def test_the_order_of_rows_and_samples_does_not_matter(tmp_path):
    samples, shares = simulated_samples(noise=0.8), []
    for table in (samples, samples.sample(frac=1, random_state=0).sample(frac=1, axis=1, random_state=0)):
        experiment = st.read_experiment(saved(table, tmp_path))
        shares.append(st.confidence(st.mimesr(experiment.table()), experiment, n_resamples=5).sort_index())
    assert shares[0].equals(shares[1])


def test_the_result_must_come_from_the_experiment(tmp_path):
    experiment = st.read_experiment(saved(simulated_samples(("wt", "ko")), tmp_path))
    with pytest.raises(st.InputError, match="not made from"):
        st.confidence(st.mimesr(experiment.table("ko")), experiment, "wt")
