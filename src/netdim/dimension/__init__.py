"""Estimators of dimension."""
