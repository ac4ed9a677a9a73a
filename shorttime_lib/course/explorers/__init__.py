"""The lessons' own explorers."""
