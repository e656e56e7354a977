import pytest

from antiox.datasets.curation import curate
from antiox.datasets.targets import parse_targets
from antiox.files.inputs import read_input
from antiox.files.reading import Format
from antiox.support.errors import InputError

ALCOHOLS = ["C" * n + "O" for n in range(1, 25)]


@pytest.fixture
def curated(tmp_path):
    def run(rows, log="auto"):
        lines = ["smiles,y", *(f"{smiles},{value}" for smiles, value in rows)]
        (tmp_path / "in.csv").write_text("\n".join(lines), "utf-8")
        source = read_input(str(tmp_path / "in.csv"), Format())
        return curate(source, parse_targets(list(source.table["y"]), None, None), log, None)

    return run


def test_every_change_is_reported(curated):
    extra = [("OC", 0.2), ("OCC", 21), ("c1cc", 1), ("CCN", ">100"), ("CCS.O", 3)]
    result = curated([*zip(ALCOHOLS, range(24), strict=True), *extra])
    assert {remark.row: remark.action for remark in result.remarks} == {
        **{2: "merged", 26: "merged", 3: "conflict", 27: "conflict"},
        **{28: "left out", 29: "left out", 30: "changed"},
    }
    assert [compound.target for compound in result.compounds[:3]] == [0.1, 11, 2]
    assert not result.log10


def test_values_over_many_decades_are_logged(curated):
    rows = [(smiles, 10 ** (n / 4)) for n, smiles in enumerate(ALCOHOLS)]
    assert curated(rows).compounds[8].target == pytest.approx(2)
    assert curated(rows, log="no").compounds[8].target == pytest.approx(100)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([(ALCOHOLS[n % 19], n) for n in range(40)], "at least 20 distinct"),
        ([(smiles, 3.5) for smiles in ALCOHOLS], "constant"),
        ([(smiles, int(len(smiles) < 4)) for smiles in ALCOHOLS], "each class"),
    ],
)
def test_a_hopeless_table_is_refused(curated, rows, message):
    with pytest.raises(InputError, match=message):
        curated(rows)
