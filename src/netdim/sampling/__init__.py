"""How random graphs are drawn. `netdim.generate` is the public face of this package."""
