from importlib import metadata

import numpy as np
from rdkit import Chem

import antiox
from antiox.build.recording import shipped_structures
from antiox.chemistry.descriptor_names import QUANTUM
from antiox.chemistry.identity import portable_key
from antiox.chemistry.sites import hydroxyl_sites
from antiox.paths import BUNDLE
from antiox.pm7.search import STRONGEST, STRONGEST_PHENOL
from antiox.pm7.shipped import shipped_record


def test_shipped_results_match_a_fresh_calculation():
    small = ["Oc1ccccc1", "COc1ccccc1O", "Oc1cccc(O)c1O", "Cc1ccc(O)cc1"]
    assert all(map(shipped_record, small))
    shipped, fresh = (antiox.describe(small, cache=cache)[QUANTUM] for cache in (True, False))
    # Another release of RDKit embeds other starts, from which the search may miss a minimum.
    release = ".".join(metadata.version("rdkit").split(".")[:2])
    as_pinned = f"rdkit=={release}." in (BUNDLE / "constraints.txt").read_text("utf-8")
    differences = np.abs(fresh - shipped).to_numpy()
    assert (differences > 0.1).sum() <= (0 if as_pinned else 2)
    assert differences.max() < 1.5


def test_every_structure_of_the_book_has_values_or_a_reason(published):
    for smiles in shipped_structures():
        record = shipped_record(smiles)
        assert record, smiles
        assert record.notes or all(value == value for value in record.descriptors().values())


def test_no_shipped_radical_is_in_an_excited_state(published):
    for smiles in shipped_structures():
        record = shipped_record(smiles)
        limit = STRONGEST_PHENOL if hydroxyl_sites(Chem.MolFromSmiles(smiles)) else STRONGEST
        assert not [site for site in record.sites if record.bde(site) > limit], smiles


def test_any_spelling_finds_the_record_with_each_site_on_its_own_atom(published):
    def sites(smiles):
        ranks = list(Chem.CanonicalRankAtoms(Chem.MolFromSmiles(smiles), breakTies=False))
        return sorted((ranks[site.atom], str(site[1:])) for site in shipped_record(smiles).sites)

    for smiles in shipped_structures():
        (spelling,) = Chem.MolToRandomSmilesVect(Chem.MolFromSmiles(smiles), 1, randomSeed=1)
        assert sites(spelling) == sites(smiles), smiles


def test_tautomers_and_stereoisomers_have_keys_of_their_own():
    forms = [
        "Oc1ccccn1",
        "O=c1cccc[nH]1",
        "C/C=C/CO",
        "C/C=C\\CO",
        "CC=CCO",
        "C[C@H](N)CO",
        "CC(N)CO",
    ]
    assert len(set(map(portable_key, forms))) == len(forms)
