"""From a standard SMILES to its record. Runs inside a worker process."""

from rdkit import Chem

from antiox.chemistry import sites
from antiox.pm7.conformers import with_geometry
from antiox.pm7.engine import CalculationError, frontier_orbitals
from antiox.pm7.record import Record, Site
from antiox.pm7.relaxation import Relaxation
from antiox.pm7.search import Search
from antiox.support.errors import RefusedStructureError


def compute(smiles: str, every_site: bool) -> Record:
    """Relax all four species. With `every_site`, take every X-H instead of the reactive ones."""
    try:
        search = Search(smiles)
    except RefusedStructureError as error:
        return Record(notes=[str(error)], refused=True)
    except CalculationError as error:
        return Record(notes=[f"PM7 failed for the parent: {error}"])
    parent = search.parent
    record = Record(parent=round(parent.point.heat, 3), dipole=round(parent.point.dipole, 3))
    record.geometries["parent"] = _mol_block(search, parent, "parent")
    try:
        record.homo, record.lumo = frontier_orbitals(search.numbers, parent.xyz, search.charge)
        cation = search.cation()
        record.cation = round(cation.point.heat, 3)
        record.geometries["cation"] = _mol_block(search, cation, "cation")
    except CalculationError as error:
        record.notes.append(f"no IP or PDE: {error}")

    atoms = list(sites.site_kinds(search.mol)) if every_site else sites.reactive_sites(search.mol)
    if not atoms:
        record.notes.append("no hydrogen, so no BDE, PDE, PA or ETE")
        return record
    twin = sites.representatives(search.mol)
    starts = search.stripped(sorted({twin[atom] for atom in atoms}))
    radicals, anions = (_heats(search, kind, starts[kind], record) for kind in ("radical", "anion"))
    missing = (None, False)
    record.sites = [
        Site(atom, *radicals.get(twin[atom], missing), *anions.get(twin[atom], missing))
        for atom in atoms
    ]
    return record


def _heats(
    search: Search, species: str, starts: list[Relaxation], record: Record
) -> dict[int, tuple[float, bool]]:
    """Each atom's lowest heat and whether it is relaxed; notes and geometry go into `record`."""
    alive = sorted((start for start in starts if not start.failure), key=lambda s: s.point.heat)
    for reason in sorted({start.failure for start in starts} - {""}):
        record.notes.append(f"{species}: {'a' if alive else 'every'} start was dropped ({reason})")
    if not alive:
        return {}
    record.geometries[species] = _mol_block(search, alive[0], species)
    lowest = alive[0].point.heat
    heats: dict[int, tuple[float, bool]] = {}
    for start in [alive[0], *sorted(alive[1:], key=lambda s: s.estimate)]:
        heat = start.point.heat if start.converged else max(start.estimate, lowest)
        heats.setdefault(search.stripper.holder(start.site), (round(heat, 3), start.converged))
    return heats


def _mol_block(search: Search, relaxed: Relaxation, species: str) -> str:
    mol = Chem.RWMol(search.mol)
    Chem.Kekulize(mol, clearAromaticFlags=True)
    if relaxed.site >= 0:
        atom = mol.GetAtomWithIdx(search.stripper.holder(relaxed.site))
        atom.SetNoImplicit(True)
        atom.SetNumRadicalElectrons(int(species == "radical"))
        atom.SetFormalCharge(atom.GetFormalCharge() - (species == "anion"))
        mol.RemoveAtom(relaxed.site)
    mol.UpdatePropertyCache(strict=False)
    return str(Chem.MolToMolBlock(with_geometry(mol, relaxed.xyz)))
