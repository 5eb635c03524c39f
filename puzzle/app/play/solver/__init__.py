"""Help from the solver."""
