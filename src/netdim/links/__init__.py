"""The likeliest missing links."""
