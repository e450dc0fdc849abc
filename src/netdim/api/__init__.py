"""The public functions: they take anything graph-like, check the settings and call down."""
