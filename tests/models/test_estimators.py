import pickle

import numpy as np
import pytest
from rdkit import Chem, DataStructs
from sklearn.base import clone
from sklearn.model_selection import KFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

import antiox
from antiox.chemistry.motifs import motif_table
from antiox.models import gaussian_process
from antiox.models.features import featurize
from antiox.models.fingerprints import KINDS, generator


@pytest.mark.parametrize("quantum", [True, False])
def test_the_regressor_works_in_scikit_learn(example, quantum):
    smiles, model = example.table["smiles"], antiox.ActivityRegressor(quantum=quantum)
    pipeline = make_pipeline(FunctionTransformer(), clone(model))
    folds = KFold(3, shuffle=True, random_state=0)
    assert cross_val_score(pipeline, smiles.to_frame(), example.y, cv=folds).mean() > 0.5
    copy = pickle.loads(pickle.dumps(model.fit(smiles, example.y)))
    assert np.array_equal(copy.predict(smiles), model.predict(list(smiles)))


def test_the_classifier_takes_any_two_labels(example):
    labels = np.where(example.y > np.median(example.y), "fast", "slow")
    model = antiox.ActivityClassifier(quantum=False)
    assert cross_val_score(model, example.table["smiles"], labels, cv=3).mean() > 0.6
    probabilities = model.fit(example.table["smiles"], labels).predict_proba(["CCO", "C"])
    assert list(model.classes_) == ["fast", "slow"]
    assert probabilities.sum(axis=1) == pytest.approx(1)
    assert probabilities.min() >= 0


def test_it_learns_from_its_targets_alone(example):
    model = antiox.ActivityRegressor().fit(example.table["smiles"], np.full(len(example.y), -3))
    assert model.predict(["Oc1ccccc1"]) == pytest.approx([-3])


def test_a_refused_structure_names_its_row():
    with pytest.raises(ValueError, match="Row 1 .*not a valid SMILES"):
        antiox.ActivityRegressor(quantum=False).fit(["CCO", "c1cc"], [1, 2])


def test_a_gap_is_announced(example):
    model = antiox.ActivityRegressor(quantum=False).fit(example.table["smiles"], example.y)
    with pytest.warns(UserWarning, match="medians"):
        assert np.isfinite(model.predict(["C[Se]CCC(N)C(=O)O"])).all()


def test_the_linear_method_for_large_sets_is_close_to_the_exact_one(example, monkeypatch):
    smiles, model = example.table["smiles"], antiox.ActivityRegressor(quantum=False)
    exact = model.fit(smiles, example.y).predict(smiles)
    monkeypatch.setattr(gaussian_process, "MAX_EXACT", 35)
    assert np.abs(model.fit(smiles, example.y).predict(smiles) - exact).mean() < 0.1


@pytest.mark.parametrize("kind", KINDS)
def test_similarity_is_rdkits(example, kind):
    smiles = list(example.table["smiles"])
    prints = [generator(kind).GetSparseCountFingerprint(Chem.MolFromSmiles(s)) for s in smiles]
    expected = [DataStructs.BulkTanimotoSimilarity(each, prints[5:]) for each in prints[:10]]
    features = featurize(smiles, quantum=False)
    assert features[:10].similarity(features[5:], kind) == pytest.approx(
        np.array(expected), abs=0.01
    )


def test_motifs_of_gallic_acid():
    counts = motif_table(["OC(=O)c1cc(O)c(O)c(O)c1"]).iloc[0]
    assert counts[["phenolic OH", "catechol", "pyrogallol", "guaiacol"]].tolist() == [3, 2, 1, 0]
