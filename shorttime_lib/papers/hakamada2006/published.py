"""The numbers in the text of Hakamada et al. 2006, Bioinformatics 22:843. Our copy lacks its tables."""

from .contest import BOTH, KMEANS, ONSET

N_USABLE, N_SELECTED, N_LABELLED = 5626, 1051, 428
ARTIFICIAL_RAND = {BOTH: 0.782, KMEANS: 0.676}
YEAST_RAND = {ONSET: 0.768, KMEANS: 0.702}

# Percentages of silhouettes above 0.9.
ARTIFICIAL_ABOVE = {BOTH: 91.5, KMEANS: 49.5}
GROUPED_ABOVE = {BOTH: 93}
YEAST_ABOVE = {ONSET: 87.3}
LABELLED_ABOVE = {ONSET: 94.6, KMEANS: 6.1}
