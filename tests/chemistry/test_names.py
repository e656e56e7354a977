import json
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs

import pytest
from rdkit import Chem

import antiox
from antiox import datasets
from antiox.chemistry.names import tables
from antiox.chemistry.names.isomers import compatible
from antiox.chemistry.names.lookup import candidates
from antiox.chemistry.names.spelling import signatures, spelling
from antiox.chemistry.structures import inchikey, skeleton
from antiox.datasets.published import book_sets
from antiox.support import network


def described(names, **options):
    return antiox.describe(names, pm7=False, **options).set_axis(names)


def test_ordinary_plant_compounds_are_known(published):
    formulas = {
        "rosmarinic acid": "C18H16O8",
        "hydroxytyrosol": "C8H10O3",
        "epicatechin": "C15H14O6",
        "rutin": "C27H30O16",
        "oleuropein": "C25H32O13",
        "carnosic acid": "C20H28O4",
        "Cyanidin 3-glucoside": "C21H21O11+",
        "Vitamin C": "C6H8O6",
        "maltol": "C6H6O3",
        "egcg": "C22H18O11",
        "3,4-Dihydroxycinnamic acid": "C9H8O4",
    }
    rows = described(list(formulas))
    found = (
        rows["standard_smiles"].map(Chem.MolFromSmiles).map(Chem.rdMolDescriptors.CalcMolFormula)
    )
    assert found.to_dict() == formulas
    assert rows["note"].str.contains("was looked up as").all()


@pytest.mark.parametrize(
    "spellings",
    [
        ["β-carotene", "Beta Carotene", "ß-carotene", "b-carotene", "β‐Carotene"],
        ["Quercetin 4'-O-glucoside", "quercetin-4′-glucoside", "QUERCETIN 4’ O GLUCOSIDE"],
        ["kaempferol 3-glucoside", "Kaempferol-3-O-β-D-glucopyranoside"],
        ["catechin", "(+)-Catechin hydrate"],
        ["(-)-epicatechin", "(−)-Epicatechin", "(–) epicatechin"],
        ["2,6-di-tert-butylphenol", "2, 6-Di-tert-Butyl phenol"],
    ],
)
def test_spelling_does_not_matter(published, spellings):
    (structure,) = set(described(spellings)["standard_smiles"])
    assert structure
    assert all(signatures(s.encode()) == signatures(spelling(s).encode()) for s in spellings)


@pytest.mark.parametrize(
    "names",
    [
        ["(+)-epicatechin", "(-)-epicatechin"],
        ["3-methylcatechol", "3-O-methylcatechol"],
        ["3-O-methylquercetin", "3'-O-methylquercetin"],
        ["1,2-diol", "12-diol"],
    ],
)
def test_what_changes_the_compound_does(names):
    assert spelling(names[0]) != spelling(names[1])


def test_labels_trade_names_and_mixtures_are_no_compounds(published):
    labels = "Control|Blank|Sample|Standard|Extract|Total|Mean|Green tea|Clove oil|Balance|VC|AA|A1"
    assert set(described(labels.split("|"))["status"]) == {"failed"}


def test_an_unknown_name_gets_its_nearest_spellings():
    assert "(the nearest: 'quercetin'" in described(["quercetn"])["note"].iloc[0]


def test_where_tables_disagree_both_structures_are_shown(published):
    row = described(["Pebrellin"]).iloc[0]
    assert row["status"] == "failed"
    assert "Phenol-Explorer) or " in row["note"] or "FooDB) or " in row["note"]


def test_a_glycoside_never_gets_its_aglycones_structure(published):
    names = ["Naringenin fructoside", "Luteolin 7-(caffeoylglucoside)"]
    assert set(described(names)["status"]) == {"failed"}


def test_our_own_table_agrees_with_the_others(published):
    ours = [entry for _, entry in tables.small_tables() if entry.source == tables.OURS]
    others = tables.by_skeleton({skeleton(entry.structure) for entry in ours})
    unattested = {
        entry.names[0]: Chem.MolFromSmiles(entry.structure)
        for entry in ours
        if not any(
            other.source != tables.OURS
            and inchikey(tables.notation(other)) == inchikey(entry.structure)
            for other in others[skeleton(entry.structure)]
        )
    }
    # These are an attested compound less one atom, with the same stereochemistry.
    parents = {"epicatechin gallate": "EGCG", "γ-tocopherol": "α-tocopherol"}
    assert set(unattested) <= set(parents)
    for name, mol in unattested.items():
        parent = Chem.MolFromSmiles(described([parents[name]])["standard_smiles"].iloc[0])
        assert parent.GetNumAtoms() == mol.GetNumAtoms() + 1
        assert parent.HasSubstructMatch(mol, useChirality=True)
    names = [name for entry in ours for name in entry.names]
    assert described(names)["note"].str.contains("(our table)", regex=False).all()


@pytest.mark.parametrize(
    ("smiles", "name"),
    [
        ("Oc1cc(O)c2c(c1)O[C@H](c1ccc(O)c(O)c1)[C@@H](O)C2", "catechin"),
        ("Oc1cc(O)c2c(c1)O[C@H](c1ccc(O)c(O)c1)[C@H](O)C2", "epicatechin"),
        ("Oc1cc(O)c2c(c1)OC(c1ccc(O)c(O)c1)C(O)C2", "catechin or epicatechin*"),
        ("OCC(O)C1OC(=O)C(O)=C1O", "ascorbic acid*"),
        ("CCC/C=C/CCC", "4-octene*"),
        ("CCC/C=C\\CCC", "cis-4-octene"),
        ("Oc1c(F)c(Cl)c(Br)c(I)c1C#N", "C7HBrClFINO #"),
    ],
)
def test_a_structure_goes_by_its_common_name(published, smiles, name):
    assert datasets.name_of(smiles)[0].rstrip("0123456789abcdef" * name.endswith("#")) == name


def test_the_books_names_lead_back_to_their_structures(published):
    named = datasets.names(datasets.pooled(book_sets()))
    labels = named[named["matched"] == "not at all"]
    assert len(named) - len(labels) >= 650
    assert labels["name"].nunique() == labels["smiles"].map(inchikey).nunique()
    meanings = candidates(named["name"].str.removesuffix("*"))
    for name, smiles in zip(named["name"].str.removesuffix("*"), named["smiles"], strict=True):
        assert not meanings[name] or any(compatible(m.structure, smiles) for m in meanings[name])


class PubChem(BaseHTTPRequestHandler):
    """Answers as PUG REST does. Each name's title, SMILES and synonyms:"""

    KNOWN = {
        "madeupanol": ("Madeupanol", "OCC1CC1F", []),
        "oldmadeupine": ("Newmadeupine", "NCC1CC1F", ["Newmadeupine", "Oldmadeupine"]),
        "Control": (
            "Chlordiazepoxide",
            "CN",
            ["Chlordiazepoxide", "Librium", "Elenium", "Control"],
        ),
    }

    def do_POST(self):
        (name,) = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())["name"]
        self.server.asked.append((time.monotonic(), name))
        code, answer = 404, {"Fault": {"Code": "PUGREST.NotFound"}}
        if self.server.busy > 0:
            code, self.server.busy = 503, self.server.busy - 1
        elif name in self.KNOWN:
            code, (title, smiles, synonyms) = 200, self.KNOWN[name]
            answer = {
                "/compound/name/property/SMILES,Title/JSON": {
                    "PropertyTable": {"Properties": [{"CID": 7, "SMILES": smiles, "Title": title}]}
                },
                "/compound/name/synonyms/JSON": {
                    "InformationList": {"Information": [{"CID": 7, "Synonym": synonyms}]}
                },
            }[self.path]
        self.send_response(code)
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())


@pytest.fixture
def pubchem(monkeypatch, tmp_path):
    with HTTPServer(("127.0.0.1", 0), PubChem) as server:
        server.asked, server.busy = [], 0
        monkeypatch.setattr(network, "PAUSES", (0,))
        monkeypatch.setenv("ANTIOX_PUBCHEM", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("ANTIOX_CACHE", str(tmp_path))
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_pubchem_is_asked_only_on_request_for_unknown_names_slowly_and_once(pubchem):
    names = [*PubChem.KNOWN, "nosuchanol", "phenol", "VC", "Oc1ccccc1C(F)(", "CCO"]
    assert described(names)["status"].tolist().count("ok") == 2 and not pubchem.asked
    pubchem.busy = 1
    rows = described(names, online=True)
    assert list(rows.index[rows["status"] == "ok"]) == [*names[:2], "phenol", "CCO"]
    assert "looked up as Newmadeupine (PubChem CID 7)" in rows["note"]["oldmadeupine"]
    times, asked = zip(*pubchem.asked, strict=True)
    assert set(asked) == set(names[:4])
    assert all(later - earlier >= 1 for earlier, later in zip(times, times[5:], strict=False))
    assert described(names, online=True).equals(rows) and len(pubchem.asked) == len(asked)


def test_when_pubchem_is_down_the_rows_say_so_and_nothing_is_cached(pubchem):
    pubchem.busy = 2
    rows = described(["madeupanol", "nosuchanol", "phenol"], online=True)
    assert rows["note"].str.contains("PubChem did not answer (503)", regex=False).sum() == 2
    assert described(["madeupanol"], online=True)["status"].iloc[0] == "ok"
