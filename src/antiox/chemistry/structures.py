"""One standard form for every spelling of a compound, and the keys derived from it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache

from rdkit import Chem, rdBase
from rdkit.Chem import rdMolHash
from rdkit.Chem.MolStandardize import rdMolStandardize
from rdkit.Chem.Scaffolds import MurckoScaffold

from antiox.chemistry import notations
from antiox.chemistry.patterns import matches
from antiox.chemistry.salts import main_compound
from antiox.support.errors import RefusedStructureError

NON_METALS = frozenset(
    {"H", "B", "C", "N", "O", "F", "Si", "P", "S", "Cl", "Ge", "As", "Se", "Br", "Te", "I"}
)
SALT_METALS = frozenset({"Li", "Na", "K", "Rb", "Cs", "Mg", "Ca", "Sr", "Ba", "Zn"})
_METAL_CARBON_BOND = "[Li,Na,K,Rb,Cs,Mg,Ca,Sr,Ba,Zn]~[#6]"


@dataclass(frozen=True)
class Structure:
    """A compound's canonical SMILES, with what was done to the input to get it."""

    smiles: str
    notes: tuple[str, ...] = ()


def standardize(structure: object) -> Structure:
    """Drop salts, water, isotopes and atom maps, and neutralise what a proton can neutralise.

    It takes any of the `notations`. Tautomers, stereoisomers and sulfoxides stay as drawn. Raises
    `RefusedStructureError` with the reason.
    """
    if not (text := notations.as_text(structure)):
        raise RefusedStructureError("no structure")
    return _standardize(text)


@lru_cache(maxsize=20_000)
def _standardize(text: str) -> Structure:
    with rdBase.BlockLogs():
        mol, notes = notations.parse(text)
        _refuse_unless_organic(mol)
        if any(atom.GetIsotope() for atom in mol.GetAtoms()):
            notes.append("isotope labels dropped")
        for atom in mol.GetAtoms():
            atom.SetAtomMapNum(0)
            atom.SetIsotope(0)
        if any(atom.GetSymbol() in SALT_METALS for atom in mol.GetAtoms()):
            mol = rdMolStandardize.MetalDisconnector().Disconnect(mol)
        parts = Chem.GetMolFrags(_normalized(Chem.RemoveHs(mol)), asMols=True)
        neutral = [Chem.CanonSmiles(Chem.MolToSmiles(_uncharger().uncharge(p))) for p in parts]
    pairs = zip(parts, neutral, strict=True)
    smiles = main_compound({text for part, text in pairs if matches(part, "[#6]")})
    main = parts[neutral.index(smiles)]
    if any(atom.GetNumRadicalElectrons() for atom in main.GetAtoms()):
        raise RefusedStructureError("already a radical")
    others = {Chem.MolToSmiles(p) for p, s in zip(parts, neutral, strict=True) if s != smiles}
    notes += [f"{'water' if other == 'O' else other} dropped" for other in sorted(others)]
    result = Chem.MolFromSmiles(smiles)
    if charge := Chem.GetFormalCharge(result):
        notes.append(f"keeps its permanent charge of {charge:+d}")
    elif _charged_atoms(main) > _charged_atoms(result):
        notes.append("taken in its neutral form")
    return Structure(smiles, tuple(notes))


def _refuse_unless_organic(mol: Chem.Mol) -> None:
    symbols = {atom.GetSymbol() for atom in mol.GetAtoms()}
    if any(atom.GetAtomicNum() == 0 for atom in mol.GetAtoms()):
        raise RefusedStructureError("an undefined atom (*)")
    if "C" not in symbols:
        raise RefusedStructureError("no organic part")
    if symbols - NON_METALS - SALT_METALS or matches(mol, _METAL_CARBON_BOND):
        elements = ", ".join(sorted(symbols - NON_METALS))
        raise RefusedStructureError(f"neither organic nor a simple salt: it holds {elements}")


def _normalized(mol: Chem.Mol) -> Chem.Mol:
    for oxygen, _ in matches(mol, "O=[SX3]"):  # or RDKit would write a sulfoxide as [S+][O-]
        mol.GetAtomWithIdx(oxygen).SetProp("_protected", "1")
    return _normalizer().normalize(mol)


def _charged_atoms(mol: Chem.Mol) -> int:
    return sum(atom.GetFormalCharge() != 0 for atom in mol.GetAtoms())


def _flat(smiles: str) -> str:
    return str(Chem.MolToSmiles(Chem.MolFromSmiles(smiles), isomericSmiles=False))


@cache
def _normalizer() -> rdMolStandardize.Normalizer:
    return rdMolStandardize.Normalizer()


@cache
def _uncharger() -> rdMolStandardize.Uncharger:
    # Forced, so that a betaine and its hydrochloride end in the same form.
    return rdMolStandardize.Uncharger(canonicalOrder=True, force=True)


@lru_cache(maxsize=20_000)
def inchikey(smiles: str) -> str:
    """The standard InChIKey of the standard form."""
    with rdBase.BlockLogs():
        return str(Chem.MolToInchiKey(Chem.MolFromSmiles(standardize(smiles).smiles)))


def skeleton(smiles: str) -> str:
    """The connectivity block of the InChIKey, which stereoisomers, salts and hydrates share."""
    return inchikey(smiles)[:14]


def skeletons(smiles: Iterable[str]) -> list[str]:
    """The `skeleton` of each, with one label for all tautomers, such as a ketone and its enol."""
    structures, parent = list(smiles), dict[str, str]()

    def root(label: str) -> str:
        while parent.setdefault(label, label) != label:
            label = parent[label]
        return label

    first_seen: dict[str, str] = {}
    for text in structures:
        for form in _tautomer_hashes(standardize(text).smiles):
            low, high = sorted(
                map(root, (skeleton(text), first_seen.setdefault(form, skeleton(text))))
            )
            parent[high] = low
    return [root(skeleton(text)) for text in structures]


@lru_cache(maxsize=20_000)
def _tautomer_hashes(smiles: str) -> tuple[str, str]:
    """InChI's misses the enol of a plain ketone, and RDKit's that of ascorbic acid."""
    mol = Chem.MolFromSmiles(_flat(smiles))
    with rdBase.BlockLogs():
        by_inchi = Chem.MolToInchiKey(mol, "/KET /15T")[:14] or smiles
    return by_inchi, rdMolHash.MolHash(mol, rdMolHash.HashFunction.HetAtomTautomerv2)


def scaffold(smiles: str) -> str:
    """The Bemis-Murcko scaffold: rings and their linkers. Empty for a compound without a ring."""
    return str(MurckoScaffold.MurckoScaffoldSmiles(_flat(standardize(smiles).smiles)))
