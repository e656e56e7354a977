"""A result is found only by what made it. `book/test_records.py` checks the shipped ones."""

from dataclasses import replace

import numpy as np
import pytest

from antiox import datasets
from antiox.chemistry import descriptors
from antiox.experiments import cross_validate, methods, record_keys, recorded
from antiox.experiments.record_keys import data_key
from antiox.models import Plan, boosting, ensemble

PLAN = Plan(repeats=1)


def with_table(data, **columns):
    return replace(data, table=data.table.assign(**columns))


def test_a_record_is_found_only_by_its_data_and_options(example, capfd):
    doubled = with_table(example, target=2 * example.y)
    rows = cross_validate([example, doubled], ["baseline"], PLAN)
    assert rows["recorded"].tolist() == [True] * 5 + [False] * 5
    assert rows["error"][5:].tolist() == pytest.approx(2 * rows["error"][:5], abs=1e-3)
    assert "are not recorded: about" in capfd.readouterr().err
    assert not cross_validate([example], ["baseline"], PLAN._replace(seed=77))["recorded"].any()
    capfd.readouterr()
    assert cross_validate([example, doubled], ["baseline"], PLAN).equals(rows)
    assert not capfd.readouterr().err


def test_every_input_of_a_set_is_in_its_key(example):
    smiles, record = next(iter(example.records.items()))
    site = record.sites[0]

    def with_record(**changes):
        return replace(example, records=example.records | {smiles: replace(record, **changes)})

    variants = [
        example,
        with_table(example, target=1e-9 * example.y),
        with_table(example, target=1e-9 * example.y[::-1]),
        with_table(example, target=np.nextafter(example.y, 0)),
        with_table(example, BDE=example.table["BDE"] + 1e-9),
        with_table(example, TPSA=example.table["TPSA"] + 1),
        with_table(example, smiles=example.table["smiles"].replace(smiles, "CCO")),
        with_record(parent=record.parent + 0.001),
        with_record(sites=[site._replace(radical=site.radical + 0.001), *record.sites[1:]]),
        replace(example, stated_linear_inputs=("TPSA",)),
    ]
    assert len(set(map(data_key, variants))) == len(variants)


def test_our_pm7_values_count_for_a_set_that_shows_the_published_ones(published):
    orac = datasets.load("ORAC")
    smiles = orac.table["smiles"][0]
    record = datasets.load("ORAC", "recomputed").records.copy().popitem()[1]
    other = replace(orac, records={smiles: replace(record, sites=[])})
    found = [cross_validate([data], ["baseline"], PLAN)["recorded"].all() for data in (orac, other)]
    assert found == [True, False]


def test_the_last_bits_of_another_platform_are_not_in_the_key(example, monkeypatch):
    def elsewhere(smiles, names):
        return np.nextafter(descriptors.rdkit_table(smiles, names), np.inf)

    here = data_key(example)
    monkeypatch.setattr(record_keys, "rdkit_table", elsewhere)
    there = with_table(example, **elsewhere(example.table["smiles"], record_keys.RDKIT_12))
    assert data_key(there) == here


@pytest.mark.parametrize(
    ("module", "name", "value", "stale"),
    [
        (ensemble, "TREES", 100, {"antiox"}),
        (boosting, "INNER_FOLDS", 4, {"XGBoost", "XGBoost, wide"}),
        (methods, "WIDE_CORRELATION", 0.9, {"XGBoost, wide"}),
    ],
)
def test_a_setting_is_in_the_key_of_the_methods_that_read_it(
    monkeypatch, module, name, value, stale
):
    def keys():
        names = ("linear", "XGBoost", "XGBoost, wide", "antiox")
        return {(each, record_keys.method_key(methods.METHODS[each])) for each in names}

    before = keys()
    monkeypatch.setattr(module, name, value)
    assert {method for method, _ in keys() - before} == stale


def test_a_readers_own_function_is_cached_by_what_it_encloses(example):
    def scaled_by(factor):
        def mean(data):
            return {"mean": factor * data.y.mean()}

        return recorded(mean, [(example, {})])["mean"][0]

    assert scaled_by(2) == pytest.approx(2 * scaled_by(1), abs=1e-3)
