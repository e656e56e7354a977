"""`describe`: from what a user typed to a structure's row of descriptors, sites or geometries."""

import lazy_loader

# What notebooks may use. `book/guide/notebooks.md` describes each name.
__getattr__, __dir__, __all__ = lazy_loader.attach(
    __name__, submod_attrs={"site_table": ["bond_energies"]}
)
