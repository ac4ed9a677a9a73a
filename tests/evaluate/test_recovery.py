import numpy as np
import pytest

import shorttime_lib as st
from shorttime_lib.evaluate.recovery import SHUFFLES


@pytest.fixture(scope="module")
def planted():
    table, labels = st.simulate.planted_clusters(300, 6, 5, 40)
    return table, {f"set {label}": set(genes.index) for label, genes in labels.groupby(labels)}


def plain_f(clusters, sets):
    jaccard = np.array([[len(c & s) / len(c | s) for s in sets] for c in clusters])
    recovery, relevance = jaccard.max(axis=0).mean(), jaccard.max(axis=1).mean()
    return 2 * recovery * relevance / (recovery + relevance)


@pytest.mark.parametrize("min_size", [1, 30])
def test_it_equals_the_definition(planted, min_size):
    table, sets = planted
    sets = sets | {"too small": set(table.index[:9]), "too large": set(table.index[:200])}
    result = st.mimesr(table, 3, 5, 3, "input")
    genes = sorted(result.data.genes)
    assert len(genes) < len(table)
    usable = [s for s in (s & set(genes) for s in sets.values()) if 10 <= len(s) <= len(genes) / 4]
    clusters = [set(result.cluster(name).index) for name in result.summary.query("size >= @min_size").index]
    rng, chance = np.random.default_rng(3), []
    for _ in range(SHUFFLES):
        renamed = dict(zip(genes, rng.permutation(genes), strict=True))
        chance.append(plain_f([{renamed[gene] for gene in cluster} for cluster in clusters], usable))
    score = st.recovery_score(result, st.GeneSets.from_dict(sets), 3, min_size)
    assert score == pytest.approx(plain_f(clusters, usable) - np.mean(chance))


def test_true_clusters_score_high_and_random_ones_nothing(planted):
    table, sets = planted[0], st.GeneSets.from_dict(planted[1])
    score = st.recovery_score(st.mimesr(table, tolerance=0.1), sets)
    assert score > 0.8
    assert score == st.recovery_score(st.mimesr(table[::-1], tolerance=0.1), sets)
    misnamed = table.set_axis(np.random.default_rng(0).permutation(table.index))
    for k in (3, 30):
        assert abs(st.recovery_score(st.kmeans(misnamed, n_clusters=k), sets)) < 0.03
    assert st.recovery_score(st.mimesr(table, min_size=1000), sets) == 0


def test_unusable_input_is_named(planted):
    table, sets = planted
    result = st.mimesr(table)
    for arguments, message in [
        ((table, sets), "result of a method"),
        ((result, sets), "from_dict"),
        ((result, st.GeneSets.from_dict({"few": table.index[:5]})), "No set holds"),
        ((result, st.GeneSets.from_dict({"other": ["TP53"]})), "named in the gene sets"),
    ]:
        with pytest.raises(st.InputError, match=message):
            st.recovery_score(*arguments)
