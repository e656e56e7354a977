"""The ways to write a structure down: SMILES, CXSMILES, InChI, or an RDKit molecule."""

import re
from itertools import pairwise

from rdkit import Chem, rdBase
from rdkit.Chem.MolStandardize import rdMolStandardize

from antiox.chemistry.patterns import matches
from antiox.support.errors import RefusedStructureError

MAX_LENGTH = 2000  # characters, without a CXSMILES's extension
INCHI = "InChI="
_CXSMILES = r"(\S+)(?:\s+(\|.*\|))?"
# Repeating units, link nodes, bonds of variable position and R groups stand for many compounds.
_GENERIC = r"[|,](?:Sg:(?:n|mon|mer|co|xl|mod|mix|f|any|gen|c|grf|alt|ran|blk):|LN:|m:|RG:)"


def as_text(structure: object) -> str:
    """A cell or a molecule as text; empty for anything else."""
    if isinstance(structure, Chem.Mol):
        if not structure.GetStereoGroups() and not Chem.GetMolSubstanceGroups(structure):
            return str(Chem.MolToSmiles(structure))
        fields = Chem.CXSmilesFields.CX_ENHANCEDSTEREO | Chem.CXSmilesFields.CX_POLYMER
        return str(Chem.MolToCXSmiles(structure, Chem.SmilesWriteParams(), fields))
    return structure.strip() if isinstance(structure, str) else ""


def is_notation(text: str) -> bool:
    """Whether text has the form of a structure, though it may yet be an impossible one."""
    if text.startswith(INCHI):
        return True
    if not (match := re.fullmatch(_CXSMILES, text)) or not text.isascii():
        return False
    with rdBase.BlockLogs():
        return len(match[1]) > MAX_LENGTH or Chem.MolFromSmiles(match[1], False) is not None


def parse(text: str) -> tuple[Chem.Mol, list[str]]:
    """The molecule, and notes on what its notation left open. Call it with RDKit's log blocked."""
    if len(text.split()[0]) > MAX_LENGTH:
        raise RefusedStructureError(f"too large: over {MAX_LENGTH} characters")
    if text.startswith(INCHI):
        return _from_inchi(text)
    # RDKit would stop reading at such a character and return what came before it.
    match = re.fullmatch(_CXSMILES, text)
    if not match or not (match[1].isascii() and match[1].isprintable()):
        raise RefusedStructureError("not a valid SMILES: it holds a space or a foreign character")
    if re.search(_GENERIC, match[2] or ""):
        raise RefusedStructureError("a polymer or a generic structure, not one compound")
    mol = Chem.MolFromSmiles(" ".join(filter(None, match.groups())))
    if mol is None:
        raise RefusedStructureError(f"not a valid {'CXSMILES' if match[2] else 'SMILES'}")
    kinds = {group.GetGroupType() for group in mol.GetStereoGroups()}
    notes = {
        Chem.StereoGroupType.STEREO_AND: "a racemate or mixture of stereoisomers",
        Chem.StereoGroupType.STEREO_OR: "of unknown absolute configuration",
    }
    if kinds:
        (mol := Chem.RWMol(mol)).SetStereoGroups([])
    return mol, [f"{note}: the drawn isomer was taken" for k, note in notes.items() if k in kinds]


def _from_inchi(inchi: str) -> tuple[Chem.Mol, list[str]]:
    mol = Chem.MolFromInchi(inchi, logLevel=None) if inchi.isascii() else None
    if mol is None or len(inchi.split()) > 1:
        raise RefusedStructureError("not a valid InChI")
    mol = _as_flavylium(mol)
    if "(H" not in inchi or "/f" in inchi or not matches(mol, "[#7]"):
        return mol, []
    # An InChI lets such hydrogens move, and RDKit puts an amide's on the oxygen.
    enumerator, key = rdMolStandardize.TautomerEnumerator(), Chem.MolToInchiKey(mol)
    enumerator.SetRemoveSp3Stereo(False)
    enumerator.SetRemoveBondStereo(False)
    enumerator.SetMaxTransforms(200)
    forms = (Chem.MolFromSmiles(Chem.MolToSmiles(m)) for m in enumerator.Enumerate(mol))
    same = [form for form in forms if form and Chem.MolToInchiKey(form) == key]
    best = max(same, key=enumerator.ScoreTautomer, default=mol)
    return best, ["an InChI does not fix the tautomer: the usual one was taken"] * (len(same) > 1)


def _as_flavylium(mol: Chem.Mol) -> Chem.Mol:
    """An anthocyanin comes back with its charge on a hydroxyl. Move it to the ring's oxygen."""
    if not matches(mol, "[OH+]=[#6]"):
        return mol
    Chem.Kekulize(moved := Chem.RWMol(mol), clearAromaticFlags=True)
    chains = ("[OH+]=[#6]" + "-[#6]=[#6]" * length + "-[#8X2;R]" for length in range(1, 7))
    for path in (path for chain in chains for path in matches(moved, chain)):
        for step, ends in enumerate(pairwise(path)):
            order = Chem.BondType.DOUBLE if step % 2 else Chem.BondType.SINGLE
            moved.GetBondBetweenAtoms(*ends).SetBondType(order)
            moved.GetBondBetweenAtoms(*ends).SetStereo(Chem.BondStereo.STEREONONE)
        moved.GetAtomWithIdx(path[0]).SetFormalCharge(0)
        moved.GetAtomWithIdx(path[-1]).SetFormalCharge(1)
        return Chem.MolFromSmiles(Chem.MolToSmiles(moved)) or mol
    return mol
