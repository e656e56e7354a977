"""Standard structures, names, motifs, reactive sites and RDKit's descriptors."""

import lazy_loader

# What notebooks may use. `book/guide/notebooks.md` describes each name.
__getattr__, __dir__, __all__ = lazy_loader.attach(
    __name__,
    submod_attrs={
        "descriptor_names": ["FEATURE_CLASSES", "QUANTUM", "RDKIT_12", "RDKIT_FAST", "with_unit"],
        "descriptors": ["rdkit_table"],
        "enthalpies": ["ELECTRON", "HYDROGEN_ATOM", "PROTON"],
        "motifs": ["motif_table"],
        "structures": ["scaffold"],
    },
)
