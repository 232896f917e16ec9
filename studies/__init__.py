"""The long computations behind data/. `make data` runs them all; none is public API."""
