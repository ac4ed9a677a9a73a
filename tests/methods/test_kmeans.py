import numpy as np
import pandas as pd
from sklearn.cluster import KMeans

import shorttime_lib as st


def test_correlation_ignores_size_and_euclidean_distance_does_not():
    table = pd.DataFrame([[0, 1, 2], [0, 10, 20], [0, -1, -2], [0, 11, 22]], index=list("abcd"))
    assert st.kmeans(table, n_clusters=2).cluster("C2").index.tolist() == ["c"]
    clusters = st.kmeans(table, n_clusters=2, distance="euclidean").genes["cluster"]
    assert clusters["a"] == clusters["c"] != clusters["b"] == clusters["d"]


def test_starting_on_a_sample_fits_as_well_as_starting_on_all():
    table = st.simulate.noise_table("random walk", 12_000)
    result = st.kmeans(table, epsilon=0, n_clusters=6, distance="euclidean")
    squares = np.square(
        result.data.values - result.profiles.to_numpy()[result.labels.iloc[result.data.rows]]
    ).sum()
    assert squares < 1.01 * KMeans(6, n_init=10, random_state=0).fit(table.to_numpy()).inertia_
