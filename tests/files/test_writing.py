import openpyxl
import pandas as pd
import pytest

from antiox.cli.main import main
from antiox.support.atomic import replacing

FILE = "id,smiles,status,TPSA\n007,CCO,=1+1,NA\n-5,nonsense,<b>x</b>,\n"


@pytest.fixture
def source(tmp_path):
    (tmp_path / "in.csv").write_text(FILE, "utf-8")
    return tmp_path / "in.csv"


def describe(source, out):
    return main(["describe", str(source), "--no-pm7", "-o", str(out)])


def test_a_csv_keeps_the_users_columns_and_runs_no_formula(source, tmp_path):
    assert describe(source, tmp_path / "out.csv") == 0
    table = pd.read_csv(tmp_path / "out.csv", dtype=str, na_filter=False)
    assert table.iloc[0, :4].tolist() == ["007", "CCO", "'=1+1", "NA"]
    assert table["id"][1] == "-5"
    assert table["antiox_status"].tolist() == ["ok", "failed"]
    assert float(table["antiox_TPSA"][0]) == pytest.approx(20.23)


def test_a_workbook_keeps_text_as_text(source, tmp_path):
    describe(source, tmp_path / "out.xlsx")
    cells = openpyxl.load_workbook(tmp_path / "out.xlsx").active[2][:4]
    assert [cell.value for cell in cells] == ["007", "CCO", "=1+1", "NA"]
    assert {cell.data_type for cell in cells} == {"s"}


def test_the_input_is_never_overwritten(source):
    assert describe(source, source.parent / "." / source.name) == 2
    assert source.read_text("utf-8") == FILE


def test_a_failed_write_leaves_the_old_file(source):
    with pytest.raises(KeyboardInterrupt), replacing(source) as scratch:
        scratch.write_text("half", "utf-8")
        raise KeyboardInterrupt
    assert [path.read_text("utf-8") for path in source.parent.iterdir()] == [FILE]


def test_the_exit_code_is_not_zero_if_no_row_has_values(capfd):
    assert main(["describe", "c1cc", "--no-pm7"]) == 1
    assert "not a valid SMILES" in capfd.readouterr().out
