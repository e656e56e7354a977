import pytest
from hypothesis import given
from hypothesis import strategies as st
from rdkit import Chem

from antiox.chemistry.structures import skeleton, standardize
from antiox.support.errors import RefusedStructureError

COMPOUNDS = [
    "OC(=O)/C=C/c1ccc(O)c(O)c1",
    "Oc1cc(O)c2C[C@H](O)[C@H](Oc2c1)c1ccc(O)c(O)c1",
    "OC[C@H](O)[C@H]1OC(=O)C(O)=C1O",
    "O=c1cccc[nH]1",
    "Oc1ccc(cc1)[N+](=O)[O-]",
]


@given(
    st.sampled_from(COMPOUNDS),
    st.integers(1, 10_000),
    st.tuples(st.booleans(), st.booleans(), st.booleans()),
    st.sampled_from(["", ".O", ".O.O", ".Cl"]),
)
def test_every_spelling_has_one_standard_form(smiles, seed, flags, extra):
    kekule, hydrogens, mapped = flags
    mol = Chem.AddHs(Chem.MolFromSmiles(smiles)) if hydrogens else Chem.MolFromSmiles(smiles)
    for atom in mol.GetAtoms() if mapped else []:
        atom.SetAtomMapNum(atom.GetIdx() + 1)
    (spelling,) = Chem.MolToRandomSmilesVect(mol, 1, seed, kekuleSmiles=kekule)
    assert standardize(spelling + extra).smiles == standardize(smiles).smiles


def test_stereoisomers_stay_distinct_but_share_a_skeleton():
    left, right = "C[C@H](N)C(=O)O", "C[C@@H](N)C(=O)O"
    assert standardize(left).smiles != standardize(right).smiles
    assert skeleton(left) == skeleton(right)


@given(st.text("CcNnO()[]=#12+-.@/ *é", max_size=12))
def test_any_text_is_refused_or_has_a_stable_form(text):
    try:
        smiles = standardize(text).smiles
    except RefusedStructureError as error:
        assert str(error)
    else:
        assert standardize(smiles).smiles == smiles


@pytest.mark.parametrize("value", [None, float("nan"), 7, " "])
def test_what_is_not_text_is_no_structure(value):
    with pytest.raises(RefusedStructureError, match="no structure"):
        standardize(value)
