"""Matplotlib figures of results. Those with one panel take `ax=`."""

from .clusters import cluster_panels, family_panels, heat_map
from .comparison import gene_maps
from .conditions import moves_grid
from .enrichment import dot_plot, tf_heat_map
from .genes import gene_panels
from .mimesr import stability_plot
from .samples import sample_map
from .stem import profile_grid
