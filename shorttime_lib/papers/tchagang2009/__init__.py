"""Tchagang et al. 2009, the paper of ASTRO and MiMeSR. Notebook 10 shows the results."""

from . import artificial, figures, published, yeast
from .claims import Reproduction
