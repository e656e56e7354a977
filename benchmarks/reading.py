"""Reading a file, at the usual size and at ten times that, beside the plain call to a library.

The plain call only parses. It finds no header or column, and checks nothing.

    python benchmarks/reading.py
"""

import subprocess
import sys
import tempfile
import time
from contextlib import chdir
from pathlib import Path

import pandas as pd
from commands import library
from rdkit import Chem
from rdkit.Chem import PandasTools

from antiox.chemistry.names.tables import PHENOL_EXPLORER, small_tables
from antiox.files.inputs import read_input
from antiox.files.reading import Format

PLAIN = {
    "csv": pd.read_csv,
    "smi": lambda path: pd.read_csv(path, sep=" "),
    "xlsx": lambda path: pd.read_excel(path, engine="openpyxl"),
    "sdf": lambda path: PandasTools.LoadSDF(str(path), smilesName="smiles", molColName=None),
}


def seconds(function, *arguments, **options):
    began = time.perf_counter()
    function(*arguments, **options)
    return time.perf_counter() - began


def write(table, path):
    if path.suffix == ".xlsx":
        table.to_excel(path, index=False)
    elif path.suffix == ".sdf":
        blocks = {
            text: Chem.MolToMolBlock(Chem.MolFromSmiles(text)) for text in set(table["smiles"])
        }
        records = (f"{blocks[text]}> <y>\n{y}\n\n$$$$\n" for text, y in table.to_numpy())
        path.write_text("".join(records), "utf-8")
    else:
        table.to_csv(path, index=False, sep=" " if path.suffix == ".smi" else ",")


def describe(source):
    command = [sys.executable, "-m", "antiox", "describe", source, "--no-pm7"]
    return min(seconds(subprocess.run, command, capture_output=True) for _ in range(3))


def main():
    some = pd.read_csv(library(1000))
    for ending, plain in PLAIN.items():
        for copies in (5, 50):
            write(pd.concat([some] * copies), path := Path(f"{copies}.{ending}"))
            ours, theirs = seconds(read_input, str(path), Format()), seconds(plain, path)
            print(
                f"{ending:5}{1000 * copies:7} rows{ours:7.2f} s, plain{theirs:7.2f} s", flush=True
            )

    names = [entry.names[0] for _, entry in small_tables() if entry.source == PHENOL_EXPLORER]
    pd.DataFrame({"name": names[:100]}).to_csv("names.csv", index=False)
    cases = {"a SMILES": "Oc1ccccc1", "a name": "vanillin", "an unknown name": "vanilin"}
    for label, source in (cases | {"100 names": "names.csv"}).items():
        print(f"describe, {label:16}{describe(source):6.2f} s", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        main()
