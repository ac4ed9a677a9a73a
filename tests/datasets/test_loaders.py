import numpy as np
import pytest

import shorttime_lib as st
from shorttime_lib import datasets
from shorttime_lib.core import shipped


def test_the_starvation_sample():
    table = datasets.starvation_sample()
    assert table.shape == (2992, 5)
    assert table.columns.tolist() == [0.5, 1, 2, 4, 6]
    assert (table.index.name, table.columns.name) == ("gene", "time (h)")
    assert table.isna().to_numpy().sum() == 474
    assert not (table == 0).any(axis=None)
    assert len(st.filter_flat(table, 2)) == 379


def test_the_sporulation_sample():
    table = datasets.sporulation_sample()
    assert table.columns.tolist() == [0, 0.5, 2, 5, 7, 9, 11.5]
    assert table.loc["YHR124W"].tolist() == [-0.17, -0.47, -0.79, 3.19, 4.48, 4.06, 4.57]  # NDT80
    assert len(st.filter_flat(table, 2)) == len(table) == 1006


def test_yeast_go_is_propagated_and_knows_three_kinds_of_name():
    go = datasets.yeast_go()
    assert (len(go), len(go.genes), go.note) == (5115, 6799, "")
    assert go.genes[go.locate(["YEL009C", "S000000735", "gcn4"])].tolist() == ["GCN4"] * 3
    assert {*go.genes_in("cytoplasmic translation")} < {*go.genes_in("translation")}
    assert len(go.genes_in("biological_process")) == len(go.genes)


def test_the_shipped_data_stay_small():
    assert sum(path.stat().st_size for path in shipped.DATA.glob("*.*")) < 2_000_000


def test_the_samples_agree_with_the_published_tables(published):
    sample = datasets.starvation_sample()
    original = published.gasch2000().loc[sample.index]
    assert sample.equals(original.mask(original == 0))
    assert (original == 0).to_numpy().sum() == 201
    assert datasets.sporulation_sample().corrwith(published.chu1998()).min() >= 0.998


def test_the_starvation_series(published):
    table = published.gasch2000("aa_starvation")
    assert (len(table), len(table.dropna()), len(st.filter_flat(table, 2))) == (6152, 5942, 698)
    assert table.index[:2].tolist() == ["YAL001C", "YAL002W"]
    assert table.iloc[0].to_dict() == {0.5: 0.13, 1: 0.48, 2: 0.19, 4: -0.23, 6: -0.12}


@pytest.mark.parametrize(
    ("series", "unit", "times"),
    [
        ("heat_shock_2", "min", [0, 5, 15, 30, 60]),  # one name is misspelt "030inutes"
        ("diauxic_shift", "h", [0, 9.5, 11.5, 13.5, 15.5, 18.5, 20.5]),  # one name has no unit
        ("nitrogen_depletion", "h", [0.5, 1, 2, 4, 8, 12, 24, 48, 72, 120]),  # three units
    ],
)
def test_times_come_from_the_arrays_names(published, series, unit, times):
    columns = published.gasch2000(series).columns
    assert (columns.name, columns.tolist()) == (f"time ({unit})", times)


def test_every_series_has_its_times(published):
    counts = [published.gasch2000(series).shape[1] for series in datasets.GASCH_SERIES]
    assert counts == [8, 5, 5, 3, 3, 3, 10, 9, 8, 7, 8, 7, 5, 5, 10, 7, 12, 10]


def test_repeated_times_are_averaged(published):
    assert published.gasch2000("heat_shock_2").loc["YAL001C", 0] == pytest.approx(
        np.mean([-0.6, -0.3, -0.78])
    )


def test_chu(published):
    table, genes = published.chu1998(), published.chu1998_genes()
    assert table.index.equals(genes.index)
    assert table.index.is_unique
    assert table.loc["YHR007C", 0] == pytest.approx(np.log2((3643 - 692) / (3570 - 1132)))
    assert (len(table), genes["orf"].duplicated().sum()) == (6118, 16)
    assert (genes["n_flagged"] == 0).sum() == 5626
    assert (genes["temporal_class"].count(), genes["temporal_class"].nunique()) == (477, 7)
    assert genes["failed_pcr"].sum() == 364
    assert genes.loc[["YOL076W", "YLR348C"], "gene"].tolist() == ["DEC1", "DIC1"]


def test_harbison(published):
    sets = published.harbison2004()
    assert (len(sets), len(sets.genes), sets.membership.nnz) == (204, 6229, 10897)
    assert "YER060W-A" in sets.genes
    assert len(sets.genes_in("FHL1")) == 228
    assert "YBL072C" in sets.genes_in("FHL1")  # RPS8A


@pytest.mark.parametrize("name", ["starvation_sample", "sporulation_sample", "chu1998", "diamide"])
def test_tables_are_independent_copies(published, name):
    table = datasets.load(name)
    table.iloc[:] = 99.0
    table.columns.name = table.index.name = "changed"
    again = datasets.load(name)
    assert not (again == 99).any(axis=None)
    assert "changed" not in (again.columns.name, again.index.name)


def test_gene_sets_are_independent_copies():
    go = datasets.yeast_go()
    go.membership.data[:] = False
    go.names.iloc[0] = "changed"
    assert datasets.yeast_go().membership.data.all()
    assert datasets.yeast_go().names.iloc[0] != "changed"


def test_load_reads_a_file():
    assert datasets.load(shipped.DATA / "sporulation_sample.tsv").equals(datasets.sporulation_sample())


def test_an_unknown_name_gets_the_list_of_names():
    with pytest.raises(st.InputError, match=r"neither a file nor a data set.*starvation_sample.*diamide"):
        datasets.load("starvation")
    with pytest.raises(st.InputError, match="aa_starvation"):
        datasets.gasch2000("starvation")
