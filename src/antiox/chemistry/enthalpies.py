"""Measured gas-phase enthalpies of formation, in kcal/mol."""

HYDROGEN_ATOM = 52.102
PROTON = 365.7
ELECTRON = 0.752
