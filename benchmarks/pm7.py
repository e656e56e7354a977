"""PM7 on one core: antiox beside the plain approach, on phenolics that it was not tuned on.

The plain approach gives MOPAC's own optimiser one embedded conformer, or the eight lowest MMFF
conformers of 200, and tries every phenolic O-H. As in antiox, a run that changes a bond is void.

    python benchmarks/pm7.py [COMPOUNDS.csv] 2> /dev/null
"""

import os

from antiox.support.processes import ONE_THREAD

os.environ.update(ONE_THREAD)  # before any numerical library loads

import contextlib
import sys
import tempfile
import time
import uuid
from pathlib import Path

import numpy as np
import pandas as pd
from mopactools import api
from rdkit import Chem
from rdkit.Chem import AllChem

from antiox.chemistry.structures import standardize
from antiox.pm7.coordinates import Topology
from antiox.pm7.protocol import compute

SPECIES = ["parent", "cation", "radical", "anion"]


def optimise(topology, xyz, keywords):
    job = Path(f"{uuid.uuid4().hex}.mop")
    rows = [
        f"{n} {x:f} 1 {y:f} 1 {z:f} 1" for n, (x, y, z) in zip(topology.numbers, xyz, strict=True)
    ]
    job.write_text("\n".join([f"PM7 AUX THREADS=1 {keywords}", "", "", *rows, ""]), "utf-8")
    api.from_file(str(job))
    aux = job.with_suffix(".aux").read_text("utf-8")
    if "ATOM_X_OPT" not in aux:
        return np.inf, xyz
    heat = aux.rpartition("HEAT_OF_FORMATION:KCAL/MOL=")[2].split()[0].replace("D", "E")
    block = aux.partition("ATOM_X_OPT")[2].partition("=")[2].split()
    relaxed = np.array(block[: xyz.size], float).reshape(xyz.shape)
    return (float(heat), relaxed) if topology.holds(relaxed) else (np.inf, xyz)


def plain(smiles, conformers):
    mol = Chem.AddHs(Chem.MolFromSmiles(smiles))
    AllChem.EmbedMultipleConfs(mol, 200 if conformers > 1 else 1, randomSeed=1)
    energies = [energy for _, energy in AllChem.MMFFOptimizeMoleculeConfs(mol, maxIters=2000)]
    _, distinct = np.unique(np.round(energies, 2), return_index=True)
    hydrogens = [match[0] for match in mol.GetSubstructMatches(Chem.MolFromSmarts("[#1][OX2]c"))]
    heats = []
    for index in distinct[:conformers].tolist():
        xyz = mol.GetConformer(index).GetPositions()
        topology = Topology.of(mol, xyz)
        parent, xyz = optimise(topology, xyz, "")
        cation = optimise(topology, xyz, "UHF CHARGE=1")[0]
        for hydrogen in hydrogens:
            rest = topology.without(hydrogen, xyz), np.delete(xyz, hydrogen, axis=0)
            heats.append([parent, cation, *(optimise(*rest, k)[0] for k in ("UHF", "CHARGE=-1"))])
    return np.min(heats, axis=0)


def ours(smiles):
    record = compute(standardize(smiles).smiles, every_site=False)
    radical, anion = record.best_site("radical").radical, record.best_site("anion").anion
    return np.array([record.parent, record.cation, radical, anion], float)


def main():
    source = sys.argv[1] if len(sys.argv) > 1 else Path(__file__).with_name("phenolics.csv")
    methods = {"eight": lambda s: plain(s, 8), "one": lambda s: plain(s, 1), "antiox": ours}
    compounds, rows = pd.read_csv(source), []
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name, smiles in zip(compounds["name"], compounds["smiles"], strict=True):
            for method, run in methods.items():
                began = time.process_time()
                heats = run(smiles)
                rows.append([method, name, time.process_time() - began, *heats])
    table = pd.DataFrame(rows, columns=["method", "name", "seconds", *SPECIES])
    table = table.set_index(["method", "name"])
    print(table.round(2).to_string())
    for method in methods:
        excess = (table.loc[method] - table.loc["eight"])[SPECIES].to_numpy()
        print(
            f"{method}: {table.loc[method, 'seconds'].sum():.0f} s of CPU;"
            f" {(excess <= 1).sum()} of {excess.size} heats at most 1 kcal/mol above eight's,"
            f" the worst by {excess[np.isfinite(excess)].max():.2f};"
            f" {(excess < -1).sum()} over 1 below; {(~np.isfinite(excess)).sum()} missing"
        )


if __name__ == "__main__":
    main()
