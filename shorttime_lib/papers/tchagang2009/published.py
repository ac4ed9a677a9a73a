"""The numbers printed in Tchagang, Bui, McGinnis and Benos 2009, BMC Bioinformatics."""

import pandas as pd

N_GENES = 698
ASTRO_SIZES = {"A1": 70, "B1": 86, "C1": 25, "D1": 74, "E1": 33, "F1": 26}
MIMESR_SIZES = {"A2": 246, "B2": 66, "C2": 133, "D2": 80, "E2": 109, "F2": 60, "G2": 94}

# The paper gives names, some of which GO has since changed; the identifiers are our reading of them.
CELLULAR_BIOSYNTHESIS, BIOSYNTHESIS, MACROMOLECULES = "GO:0044249", "GO:0009058", "GO:0009059"
TRANSLATION, EXPRESSION = "GO:0006412", "GO:0010467"
RIBOSOME, RIBONUCLEOPROTEIN = "GO:0042254", "GO:0022613"
SULFUR, SULFUR_AMINO_ACID = "GO:0006790", "GO:0000096"
AMINO_ACID_TRANSPORT, AMINE_TRANSPORT = "GO:0006865", "GO:0015837"


def _table(*rows: tuple[str, str, int, float]) -> pd.DataFrame:
    return pd.DataFrame(rows, columns=["cluster", "set", "paper_overlap", "paper_p"])


# Tables 1 and 2: each cluster's two best GO terms.
TABLE_1 = _table(
    ("A1", CELLULAR_BIOSYNTHESIS, 41, 7.0e-16),
    ("A1", BIOSYNTHESIS, 42, 2.5e-13),
    ("B1", TRANSLATION, 55, 1.5e-33),
    ("B1", MACROMOLECULES, 55, 1.5e-27),
    ("C1", RIBOSOME, 14, 9.8e-15),
    ("C1", RIBONUCLEOPROTEIN, 14, 9.6e-10),
    ("D1", RIBOSOME, 44, 2.6e-34),
    ("D1", RIBONUCLEOPROTEIN, 44, 4.6e-31),
    ("E1", SULFUR, 6, 9.0e-05),
    ("E1", SULFUR_AMINO_ACID, 4, 2.4e-03),
    ("F1", AMINO_ACID_TRANSPORT, 4, 1.4e-03),
    ("F1", AMINE_TRANSPORT, 4, 3.6e-03),
)
TABLE_2 = _table(
    ("A2", RIBOSOME, 103, 2.0e-64),
    ("A2", EXPRESSION, 167, 1.0e-49),
    ("B2", SULFUR, 13, 1.2e-12),
    ("B2", SULFUR_AMINO_ACID, 8, 4.4e-08),
    ("C2", RIBOSOME, 82, 1.7e-68),
    ("C2", RIBONUCLEOPROTEIN, 84, 5.6e-65),
    ("D2", TRANSLATION, 62, 1.5e-46),
    ("D2", MACROMOLECULES, 66, 1.9e-45),
    ("E2", RIBOSOME, 73, 1.7e-64),
    ("E2", RIBONUCLEOPROTEIN, 73, 8.1e-59),
    ("F2", RIBOSOME, 42, 1.6e-37),
    ("F2", RIBONUCLEOPROTEIN, 42, 2.2e-34),
    ("G2", TRANSLATION, 76, 3.1e-60),
    ("G2", MACROMOLECULES, 77, 5.2e-53),
)

# Tables 3 and 4: the cells that are filled.
TABLE_3 = _table(
    ("A1", "ARO80", 2, 5e-02),
    ("A1", "FHL1", 25, 3e-20),
    ("A1", "GCR2", 3, 2e-02),
    ("A1", "SFP1", 6, 1e-05),
    ("B1", "ARO80", 3, 7e-02),
    ("B1", "FHL1", 43, 3e-42),
    ("B1", "SFP1", 13, 2e-14),
    ("C1", "FHL1", 3, 1e-02),
    ("C1", "SFP1", 3, 1e-02),
    ("D1", "CHA4", 4, 9e-03),
    ("D1", "FHL1", 19, 1e-11),
    ("D1", "SFP1", 8, 5e-08),
    ("E1", "BAS1", 1, 8e-02),
    ("E1", "CBF1", 5, 1e-02),
    ("E1", "GCN4", 3, 7e-02),
    ("E1", "MET31", 1, 7e-02),
    ("E1", "MET32", 4, 6e-12),
    ("E1", "MET4", 1, 7e-02),
    ("F1", "ARO80", 1, 4e-02),
    ("F1", "DAL81", 1, 4e-03),
)
TABLE_4 = _table(
    ("A2", "CBF1", 10, 1e-02),
    ("A2", "FHL1", 86, 3e-20),
    ("A2", "SFP1", 30, 1e-08),
    ("B2", "CBF1", 9, 3e-03),
    ("B2", "MET32", 4, 9e-03),
    ("C2", "ARO80", 4, 3e-02),
    ("C2", "FHL1", 27, 7e-14),
    ("C2", "SFP1", 4, 1e-02),
    ("D2", "FHL1", 48, 1e-52),
    ("D2", "GCR2", 4, 5e-03),
    ("D2", "MET32", 3, 9e-02),
    ("D2", "SFP1", 17, 1e-21),
    ("E2", "CBF1", 3, 1e-02),
    ("E2", "FHL1", 5, 1e-02),
    ("F2", "FHL1", 3, 7e-02),
    ("G2", "FHL1", 62, 2e-70),
    ("G2", "SFP1", 19, 1e-20),
)

FIGURE_4_SEED = (2, 4, 6, 3)
