"""A folder a paper: its published values, our reconstructions, figures and claims."""

from . import hakamada2006, tchagang2009
from .ledger import KEY, show_ledger, tally_sentence
