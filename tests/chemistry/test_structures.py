from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rdkit import Chem

from antiox.chemistry.structures import skeleton, skeletons, standardize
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


@pytest.mark.parametrize(
    "smiles",
    [
        *COMPOUNDS,
        "CC(=O)Nc1ccc(O)cc1",
        "O=c1[nH]c(=O)c2[nH]c(=O)[nH]c2[nH]1",
        "Oc1cc(O)c2cc(O)c(-c3ccc(O)c(O)c3)[o+]c2c1",
    ],
)
def test_an_inchi_and_a_molecule_give_the_usual_form(smiles):
    mol = Chem.MolFromSmiles(smiles)
    assert standardize(Chem.MolToInchi(mol)).smiles == Chem.CanonSmiles(smiles)
    assert standardize(Chem.AddHs(mol)).smiles == Chem.CanonSmiles(smiles)


@pytest.mark.parametrize(
    "smiles", ["CS(=O)CCCCN=C=S", "C[S+]([O-])c1ccccc1", "C[S@](=O)CC[N+](=O)[O-]"]
)
def test_a_sulfoxide_stays_as_drawn(smiles):
    assert standardize(smiles).smiles == Chem.CanonSmiles(smiles)


@pytest.mark.parametrize(
    ("salt", "parent"),
    [
        ("OC(=O)c1ccccc1.CCO", "OC(=O)c1ccccc1"),
        ("[O-]C(=O)c1ccccc1.C[NH2+]Cc1ccccc1", "CNCc1ccccc1"),
        ("[O-]C(=O)c1ccccc1O.CC[NH+](CC)CC", "OC(=O)c1ccccc1O"),
        ("C[N+](C)(C)CCO.[O-]C(=O)C(O)C(O)C(=O)O", "C[N+](C)(C)CCO"),
        ("OC(=O)c1ccccc1.Oc1ccccc1", None),  # no base, so no salt
        ("OC(=O)c1ccccc1.CCN(CC)CC", None),  # either could be the counter-ion
        ("NCCc1ccccc1.OC(=O)c1ccccc1O", None),  # salicylate is an antioxidant itself
    ],
)
def test_a_counter_ion_is_dropped_only_where_it_is_one(salt, parent):
    if parent:
        assert standardize(salt).smiles == Chem.CanonSmiles(parent)
    else:
        with pytest.raises(RefusedStructureError, match="mixture"):
            standardize(salt)


def test_tautomers_share_a_label_and_other_isomers_do_not():
    curcumins = pd.read_csv(Path(__file__).parents[1] / "inputs/faults/tautomers.csv")["smiles"]
    assert len(set(skeletons(curcumins))) == len(curcumins) - 1
    for pair in (["CC(C)=O", "CC(O)=C"], ["CC1=NN(c2ccccc2)C(=O)C1", "Cc1cc(O)n(-c2ccccc2)n1"]):
        assert len(set(skeletons(pair))) == 1
    eugenols = ["COc1cc(CC=C)ccc1O", "COc1cc(C=CC)ccc1O"]
    assert skeletons(eugenols) == list(map(skeleton, eugenols))
