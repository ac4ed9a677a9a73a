"""Seeded generators of simulated tables."""

from .counts import planted_counts
from .hill import CENTRES, add_proportional_noise, hill_groups
from .noise import NOISE_KINDS, noise_table
from .planted import add_noise, planted_clusters
