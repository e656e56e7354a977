"""What a user would write instead: RDKit's descriptors and Extra Trees, with no intervals.

python benchmarks/plain_model.py TRAINING.csv [NEW.csv]
"""

import sys

import pandas as pd
from rdkit import Chem
from rdkit.Chem import Descriptors
from sklearn.ensemble import ExtraTreesRegressor


def descriptors(table):
    rows = [Descriptors.CalcMolDescriptors(Chem.MolFromSmiles(s)) for s in table["smiles"]]
    return pd.DataFrame(rows).fillna(0).clip(-1e30, 1e30)


training, *new = map(pd.read_csv, sys.argv[1:])
model = ExtraTreesRegressor(200, n_jobs=-1).fit(descriptors(training), training["target"])
for table in new:
    print(table.assign(predicted=model.predict(descriptors(table))).to_csv())
