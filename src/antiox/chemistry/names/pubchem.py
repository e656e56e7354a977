"""Asking PubChem for a name. Nothing comes here unless the user has said `--online`."""

import datetime
import os
import time
from typing import Any

from antiox.chemistry.names import spelling as spell
from antiox.chemistry.names.lookup import Candidate, distinct
from antiox.support import cache
from antiox.support.errors import AntioxError
from antiox.support.keys import key_of
from antiox.support.network import cause_of, patiently

ADDRESS = "https://pubchem.ncbi.nlm.nih.gov/rest/pug"
PAUSE = 0.25  # seconds between requests; PubChem allows five a second
TIMEOUT = 35  # seconds; PubChem gives up after 30


class PubChemDownError(AntioxError):
    """PubChem gave no answer, so the name is still open."""


def ask(text: str) -> list[Candidate]:
    """What PubChem takes a name or CAS number to mean, if that is no stray synonym of it."""
    if not (spell.CAS.fullmatch(text) or spell.is_a_name(text)):
        return []
    found = _answer(text, "property/SMILES,Title").get("PropertyTable", {}).get("Properties", [])
    return distinct(
        [
            Candidate(row["SMILES"], row.get("Title", text), f"PubChem CID {row['CID']}")
            for row in found
            if "SMILES" in row and _is_its_name(text, row)
        ]
    )


def _is_its_name(text: str, compound: dict[str, Any]) -> bool:
    spelt = spell.spelling(text)
    if spell.CAS.fullmatch(text) or spell.is_systematic(text):
        return True
    if spelt == spell.spelling(compound.get("Title", "")):
        return True
    lists = _answer(text, "synonyms").get("InformationList", {}).get("Information", [])
    return any(
        spell.spelling(synonym) == spelt and spell.is_trusted_synonym(synonym, position)
        for each in lists
        if each["CID"] == compound["CID"]
        for position, synonym in enumerate(each.get("Synonym", [])[: spell.FIRST_SYNONYMS])
    )


def _answer(name: str, operation: str) -> dict[str, Any]:
    import requests

    url = f"{os.environ.get('ANTIOX_PUBCHEM') or ADDRESS}/compound/name/{operation}/JSON"

    def post() -> dict[str, Any]:
        time.sleep(PAUSE)
        response = requests.post(url, {"name": name}, timeout=TIMEOUT)
        if response.status_code in (400, 404):  # it knows no such name
            return {}
        response.raise_for_status()
        return dict(response.json())

    # PubChem grows and corrects itself, so an answer is trusted until the month ends.
    key = key_of("PubChem", url, name, f"{datetime.date.today():%Y-%m}")
    try:
        return cache.load_or_make(key, lambda: patiently(post, "A request to PubChem"))
    except requests.RequestException as error:
        raise PubChemDownError(f"PubChem did not answer ({cause_of(error)})") from error
