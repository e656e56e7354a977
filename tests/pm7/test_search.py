import numpy as np
import pytest
from rdkit import Chem

from antiox.chemistry.structures import standardize
from antiox.pm7 import batch, conformers
from antiox.pm7.annealing import ConformerAnnealer
from antiox.pm7.coordinates import Topology
from antiox.pm7.density import with_turned_orbitals
from antiox.pm7.engine import SelfConsistentField

# Parent, cation, radical and anion, from the eight-conformer script of benchmarks/pm7.py.
# The ions have their sugar in a boat, which no turn of a bond reaches from the chair.
GLUCOSIDES = {
    "OC[C@H]1O[C@@H](Oc2ccc(O)cc2)[C@H](O)[C@@H](O)[C@@H]1O": [-281.8, -103.9, -255.0, -319.2],
    "OC[C@H]1O[C@@H](OCCc2ccc(O)cc2)[C@H](O)[C@@H](O)[C@@H]1O": [-294.3, -108.4, -265.1, -341.3],
}
MANGIFERIN = "O=c1c2cc(O)c(O)cc2oc2cc(O)c([C@@H]3O[C@H](CO)[C@@H](O)[C@H](O)[C@H]3O)c(O)c12"


def computed(smiles):
    standard = standardize(smiles).smiles
    return batch.records([standard], batch.Options(reuse=False, store=False), geometries=True)[
        standard
    ]


def embedded(smiles):
    mol = Chem.AddHs(Chem.MolFromSmiles(smiles))
    return mol, conformers.lowest(conformers.force_field_minima(mol))[0]


@pytest.mark.parametrize("smiles", GLUCOSIDES, ids=["arbutin", "salidroside"])
def test_a_glucoside_reaches_the_heats_of_eight_conformers(smiles):
    record = computed(smiles)
    stripped = [getattr(record.best_site(species), species) for species in ("radical", "anion")]
    heats = np.array([record.parent, record.cation, *stripped])
    assert (heats - GLUCOSIDES[smiles]).max() < 3


@pytest.mark.parametrize("smiles", ["CC(O)C(O)c1ccc(O)cc1", "OC1CC(O)C(c2ccc(O)cc2)OC1"])
def test_all_species_share_one_stereoisomer_where_the_input_leaves_it_open(smiles):
    flat = Chem.MolFromSmiles(standardize(smiles).smiles)
    centres = [atom for atom, _ in Chem.FindMolChiralCenters(flat, includeUnassigned=True)]
    configurations = set()
    for block in computed(smiles).geometries.values():
        mol = Chem.MolFromMolBlock(block, removeHs=False)
        xyz = mol.GetConformer().GetPositions()
        handedness = []
        for centre in centres:
            near = sorted(atom.GetIdx() for atom in mol.GetAtomWithIdx(centre).GetNeighbors())
            handedness.append(np.linalg.det(xyz[near[:3]] - xyz[centre]) > 0)
        configurations.add(tuple(handedness))
    assert len(centres) >= 2
    assert len(configurations) == 1


def test_no_phenoxyl_radical_of_mangiferin_stays_in_an_excited_state():
    record = computed(MANGIFERIN)
    bdes = sorted(record.bde(site) for site in record.sites)
    assert bdes[:2] == pytest.approx([78.5, 78.5], abs=4)  # the two of the catechol
    assert bdes[-1] < 103


def test_a_density_follows_two_hydrogens_that_swap_their_numbers():
    mol, xyz = embedded("OCc1ccccc1")
    topology, swapped = Topology.of(mol, xyz), xyz.copy()
    pair = list(mol.GetSubstructMatch(Chem.MolFromSmarts("[#1]C[#1]"))[::2])
    swapped[pair] = xyz[pair[::-1]]
    before, after = (
        SelfConsistentField(topology.numbers, 0),
        SelfConsistentField(topology.numbers, 0),
    )
    before(xyz, 1)
    after(swapped, 1)
    guess = with_turned_orbitals(before.density, topology.numbers, topology.bonded, xyz, swapped)
    assert guess[0] == pytest.approx(after.density[0], abs=0.15)


@pytest.mark.parametrize("seed", range(3))
def test_the_folding_gradient_is_that_of_the_score(seed):
    random = np.random.default_rng(seed)
    mol, xyz = embedded("OCC(O)c1ccccc1O")
    annealer = ConformerAnnealer(mol, Topology.of(mol, xyz), xyz, random.normal(0, 0.3, len(xyz)))
    xyz, nudge = xyz + random.normal(0, 0.05, xyz.shape), random.normal(0, 1e-6, xyz.shape)
    change = (annealer.score(xyz + nudge) - annealer.score(xyz - nudge)) / 2
    assert annealer(xyz, 1).gradient @ nudge.ravel() == pytest.approx(change, rel=1e-2)
