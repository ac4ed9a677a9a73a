"""The forms of notebook 12."""
