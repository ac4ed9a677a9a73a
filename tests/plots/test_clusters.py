from io import BytesIO

import matplotlib as mpl
import numpy as np
import pytest

import shorttime_lib as st
from shorttime_lib.plots.clusters import heat_map
from shorttime_lib.plots.stem import profile_grid


@pytest.fixture(scope="module")
def table():
    return st.datasets.starvation_sample()


def test_each_panel_shows_its_clusters_mean_at_the_real_times(table):
    result = st.kmeans(table, n_clusters=5)
    panels = [ax for ax in result.plot().axes if ax.get_visible()]
    assert [ax.get_title().splitlines()[0] for ax in panels] == list(result.summary.index)
    for ax, name in zip(panels, result.summary.index, strict=True):
        np.testing.assert_allclose(ax.lines[-1].get_xydata().T, [table.columns, result.cluster(name).mean()])


def test_log_counts_are_drawn_from_their_first_time(table):
    figure = st.kmeans(table + 9).plot()
    assert "first time" in figure.get_supylabel()
    assert figure.axes[0].lines[-1].get_ydata()[0] == 0


def test_the_heat_map_has_a_row_for_every_gene(table):
    result = st.kmeans(table, n_clusters=4)
    [image] = heat_map(result).axes[0].images
    assert sorted(image.get_array().tolist()) == sorted(
        result.table.loc[result.members["gene"]].to_numpy().tolist()
    )


def test_the_grid_has_a_box_for_every_profile(table):
    assert len(profile_grid(st.stem(table, n_profiles=23)).axes[0].patches) == 23
    with pytest.raises(st.InputError, match="Only a STEM result"):
        profile_grid(st.kmeans(table))


def test_dollar_signs_stay_text_and_the_users_style_is_left_alone(table):
    before = dict(mpl.rcParams)
    figure = st.kmeans(table.rename_axis(columns=r"cost $\nonsense$"), n_clusters=2).plot()
    figure.savefig(BytesIO())
    assert dict(mpl.rcParams) == before
