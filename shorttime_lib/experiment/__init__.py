"""Samples, their scales and their noise, wherever the numbers came from."""
