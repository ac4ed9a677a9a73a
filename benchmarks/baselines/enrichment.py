"""GO enrichment by goatools, on the shipped annotations."""

import gzip
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

from goatools.go_enrichment import GOEnrichmentStudy
from goatools.obo_parser import GODag

from shorttime_lib.core import shipped


def goatools_study(background):
    """goatools' own reading and propagation of the shipped files. This is set-up, and is not timed."""
    annotations, wanted = {}, set(background)
    with gzip.open(shipped.DATA / "yeast_process.gaf.gz", "rt", encoding="utf-8") as file:
        for row in (line.split("\t") for line in file if not line.startswith("!")):
            if "NOT" not in row[3]:
                for gene in wanted.intersection([row[2], *row[10].split("|")]):
                    annotations.setdefault(gene, set()).add(row[4])
    with TemporaryDirectory() as folder, redirect_stdout(StringIO()):
        obo = Path(folder) / "go.obo"
        obo.write_bytes(gzip.decompress((shipped.DATA / "go_process.obo.gz").read_bytes()))
        dag = GODag(str(obo), optional_attrs={"relationship"}, prt=None)
        return GOEnrichmentStudy(
            wanted, annotations, dag, relationships={"part_of"}, methods=["bonferroni"], log=None
        )


def goatools_enrich(study, result):
    """Each cluster's records, as a user of goatools gets them: two-sided tests of every term.

    Bonferroni is its cheapest correction, and the only kind that needs no statsmodels.
    """
    clusters = result.members.groupby("cluster", sort=False)["gene"]
    return {cluster: study.run_study(set(genes), prt=None) for cluster, genes in clusters}
