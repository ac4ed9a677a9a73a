import pytest
from matplotlib.figure import Figure

import shorttime_lib as st
from tests.experiments import simulated_samples

EXPERIMENT = st.read_experiment(simulated_samples(("wt", "ko")))
RESULT = st.stem(EXPERIMENT.table("wt"))
TERMS = st.enrich(RESULT, st.GeneSets.from_dict({"first": [f"g{n}" for n in range(40)]}))
PLOTS = {
    "heat_map": (RESULT,),
    "profile_grid": (RESULT,),
    "dot_plot": (TERMS,),
    "tf_heat_map": (TERMS,),
    "gene_panels": (EXPERIMENT, "G0"),
    "moves_grid": (st.compare_conditions(EXPERIMENT, "stem"),),
}


@pytest.mark.parametrize("name", PLOTS)
def test_a_single_panel_goes_into_the_callers_axes_and_nowhere_else(name):
    figure = Figure()
    ours, other = figure.subplots(1, 2)
    assert getattr(st.plots, name)(*PLOTS[name], ax=ours) is figure
    assert ours.has_data() and ours.get_title()
    assert not (other.has_data() or figure.get_suptitle() or figure.legends)


def test_chosen_genes_show_every_sample():
    figure = st.plots.gene_panels(EXPERIMENT, ["g0", "g70"])
    assert (
        figure.axes[1].lines[0].get_ydata().tolist()
        == EXPERIMENT.values.loc["g70"].filter(like="wt").tolist()
    )
