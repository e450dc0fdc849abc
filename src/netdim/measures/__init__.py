"""Measurements that several methods need."""
