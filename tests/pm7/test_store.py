import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from rdkit import Chem

import antiox
from antiox.builder.recording import bundled_structures
from antiox.descriptors import QUANTUM
from antiox.errors import AntioxError
from antiox.pm7.search import STRONGEST, STRONGEST_PHENOL
from antiox.pm7.sites import hydroxyl_sites
from antiox.pm7.store import Store, bundled


def test_bundled_results_match_a_fresh_calculation():
    small = ["Oc1ccccc1", "COc1ccccc1O", "Oc1cccc(O)c1O", "Cc1ccc(O)cc1"]
    assert all(bundled(smiles) for smiles in antiox.describe(small, pm7=False)["standard_smiles"])
    shipped, fresh = (antiox.describe(small, cache=cache)[QUANTUM] for cache in (True, False))
    assert fresh.to_numpy() == pytest.approx(shipped.to_numpy(), abs=0.1)


def test_every_structure_of_the_book_has_values_or_a_reason(published):
    for smiles in bundled_structures():
        record = bundled(smiles)
        assert record, smiles
        assert record.notes or all(value == value for value in record.descriptors().values())


def test_no_shipped_radical_is_in_an_excited_state(published):
    for smiles in bundled_structures():
        record = bundled(smiles)
        limit = STRONGEST_PHENOL if hydroxyl_sites(Chem.MolFromSmiles(smiles)) else STRONGEST
        assert not [site for site in record.sites if record.bde(site) > limit], smiles


def test_a_store_of_format_1_opens(tmp_path):
    with closing(sqlite3.connect(path := tmp_path / "pm7.sqlite")) as database:
        script = Path(__file__).parents[1] / "inputs" / "store_format_1.sql"
        database.executescript(script.read_text("utf-8"))
    with closing(Store(path)) as store:
        record = store.get("CO")
    assert record.descriptors()["Hf"] == pytest.approx(-48.9, abs=0.1)
    assert set(record.geometries) == {"parent", "cation", "radical", "anion"}


def test_a_later_or_damaged_store_is_left_alone(tmp_path):
    with closing(sqlite3.connect(path := tmp_path / "pm7.sqlite")) as database:
        database.execute("PRAGMA user_version = 2")
    with pytest.raises(AntioxError, match="later antiox"):
        Store(path)
    path.write_bytes(b"not a database" * 100)
    with pytest.raises(AntioxError, match="cannot be read"):
        Store(path)
    assert path.read_bytes() == b"not a database" * 100
