"""The families of simulated graphs. Each is a function from a random generator to a `Simulation`."""
