"""Plots, and progress on a terminal."""
