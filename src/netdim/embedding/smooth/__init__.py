"""Rows averaged over neighbours, for classification and clustering."""
