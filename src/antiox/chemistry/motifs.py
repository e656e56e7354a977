"""The groups that chemists know to matter for antioxidant activity, and their counts."""

from collections.abc import Iterable

import pandas as pd
from rdkit import Chem

from antiox.chemistry.patterns import matches

_DONOR = "[$([OX2]),$([NX3;!$(N[C,S]=O);!$([N+])])]"
MOTIFS = {
    "phenolic OH": "[OX2H]c",
    "catechol": "[OX2H]cc[OX2H]",
    "pyrogallol": "[OX2H]cc([OX2H])c[OX2H]",
    "resorcinol": "[OX2H]cac[OX2H]",
    "hydroquinone": "[OX2H]c1aac([OX2H])aa1",
    "guaiacol": "[OX2H]cc[OX2][CX4]",
    "syringol": "[$([OX2H]c(c[OX2][CX4])c[OX2][CX4])]",
    "para-alkoxy phenol": "[$([OX2H]c1aac([OX2H0])aa1)]",
    "aminophenol": "[$([OX2H]cc[NX3;!$([N+])]),$([OX2H]c1aac([NX3;!$([N+])])aa1)]",
    "activated OH": f"[$([OX2H]cc{_DONOR}),$([OX2H]c1aac({_DONOR})aa1)]",
    "OH with an OH partner": "[$([OX2H]cc[OX2H]),$([OX2H]c1aac([OX2H])aa1)]",
    "ortho-alkyl phenol": "[OX2H]cc[CX4]",
    "hindered phenol": "[$([OX2H]c(c[CX4])c[CX4])]",
    "para-alkyl phenol": "[$([OX2H]c1aac([CX4])aa1)]",
    "vinyl phenol": "[$([OX2H]ccC=C),$([OX2H]c1aac(C=C)aa1)]",
    "chelated OH": "[$([OX2H]cc[#6]=O)]",
    "para-acyl phenol": "[$([OX2H]c1aac([#6]=O)aa1)]",
    "free phenol": "[$([OX2H]c);!$([OX2H]cc[#6]=O);!$([OX2H]c1aac([#6]=O)aa1)]",
    "phenolic ring": "[$(c[OX2H])]1aaaaa1",
    "flavonol 3-OH": "[$([OX2H]c(c=O)c(o)-c)]",
    "enol": "[OX2H][CX3]=[CX3]",
    "aryl ether": "[$([OX2H0;!a](c)[CX4])]",
    "alcohol": "[OX2H][CX4]",
    "sugar ring": "[$([OX2;R]([CX4;R][OX2])[CX4;R])]",
    "carboxylic acid": "[CX3](=O)[OX2H]",
    "ketone or aldehyde": "[$([#6X3](=O)([#6])[#6]),$([CX3H]=O)]",
    "alkene": "C=C",
    "diene": "C=CC=C",
    "thiol or thione": "[$([SX2H]),$([SX1]=[#6])]",
    "sulfide or selenide": "[SX2H0,SeX2]",
    "aryl amine": "[$([NX3;!H0]c);!$(NC=O)]",
    "alkyl amine": "[NX3;!$(N[!C]);!$(NC=*)]",
    "hydrazine NH": "[NX3;!H0][#7]",
}


def motif_counts(mol: Chem.Mol) -> list[int]:
    """How often each of `MOTIFS` occurs."""
    return [len(matches(mol, smarts)) for smarts in MOTIFS.values()]


def motif_table(smiles: Iterable[str]) -> pd.DataFrame:
    """The motif counts of each SMILES."""
    return pd.DataFrame([motif_counts(Chem.MolFromSmiles(s)) for s in smiles], columns=[*MOTIFS])
