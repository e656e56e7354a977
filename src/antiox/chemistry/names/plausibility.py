"""A check on the food tables, which give some glycosides and esters another's structure."""

import re

from rdkit import Chem

from antiox.chemistry.patterns import matches
from antiox.chemistry.structures import standardize
from antiox.support.errors import RefusedStructureError

# For each such word in a name, the structure must have one such part.
_PARTS = {
    r"(gluc|galact|rhamn|arabin|xyl|fruct|api|rutin)(opyran|ofuran)?os|glucuron": (
        "[$([OX2;R]([CX4;R])[CX4;R][CX4;R]O)]"
    ),
    r"(?<!dihydro)(caffe|ferul|coumar|sinap)oyl": "cC=CC=O",
    r"malonyl": "C(=O)[CH2]C(=O)",
    r"(?<!phen)acetyl": "[CH3]C=O",
}
_HEXOSES = {
    r"gluco(pyrano)?s": "C1O[C@H](CO)[C@@H](O)[C@H](O)[C@H]1O",
    r"galacto(pyrano)?s": "C1O[C@H](CO)[C@H](O)[C@H](O)[C@H]1O",
}


def fits_its_name(structure: str, name: str) -> bool:
    """Whether a structure has the sugars and esters that its name speaks of."""
    try:
        mol, name = Chem.MolFromSmiles(standardize(structure).smiles), name.lower()
    except RefusedStructureError:
        return False
    if any(len(re.findall(word, name)) > len(matches(mol, part)) for word, part in _PARTS.items()):
        return False
    centres = Chem.FindMolChiralCenters(mol, includeUnassigned=True, includeCIP=False)
    return any(kind == "?" for _, kind in centres) or all(
        mol.HasSubstructMatch(Chem.MolFromSmiles(sugar), useChirality=True)
        for word, sugar in _HEXOSES.items()
        if re.search(word, name)
    )
