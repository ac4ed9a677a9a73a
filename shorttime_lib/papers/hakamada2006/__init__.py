"""Hakamada et al. 2006, the paper of MMBC. Notebook 11 shows the results."""

from . import artificial, contest, figures, published, yeast
from .claims import Reproduction
