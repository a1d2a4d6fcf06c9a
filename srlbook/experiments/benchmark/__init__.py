"""Measurements of time and memory, for the notebooks that report them."""
