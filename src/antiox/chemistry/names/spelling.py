"""When two spellings are one name, and when a synonym can be trusted to be a name at all."""

import re
import unicodedata

CAS = re.compile(r"0*(\d{2,7}-\d\d-\d)")
MIN_LETTERS = 5  # anything shorter is an abbreviation, which only our own table may explain
FIRST_SYNONYMS, SYSTEMATIC_SYNONYMS = 3, 10  # further down, a list holds other compounds too
_GREEK = {"α": "alpha", "β": "beta", "ß": "beta", "γ": "gamma", "δ": "delta", "ω": "omega"}
_MARKS = {
    **dict.fromkeys("‐‑‒–—−", "-"),
    **dict.fromkeys("′’‘´`ʹ", "'"),
    **dict.fromkeys('″”“"', "''"),
    "‴": "'''",
}
_TRANSLATION = str.maketrans(_GREEK | _MARKS)
_SIGNS = {"(+/-)": "±", "(+-)": "±", "(±)": "±", "(+)": "+", "(-)": "~"}
# In "quercetin 3-O-glucoside" the O goes without saying. In "3-O-methylcatechol" it does not.
_NEEDLESS_O = re.compile(
    r"(?<=[\d'])[- ]o[- ](?!\(?(di|tri)?-?(meth|eth|prop|but|pren|geran|benz|phen|all)yl)"
    r"(?=.*(ide|ate|acid)\)?$)"
)
_USUAL_ANOMER = r"(?<=[ -])(beta-?d-?(?=gluc|galact|xyl)|alpha-?l-?(?=rhamn))"
_STEREO_PREFIX = re.compile(
    r"^((\((\+/?-|[-+±]|(\d+[a-z]?'*)?[rsez]\*?(, ?(\d+[a-z]?'*)?[rsez]\*?)*|rs)\)"
    r"|all|cis|trans|dl|[dl]|meso|rac|endo|exo)[-,] ?)+",
    re.IGNORECASE,
)
_STEREO_INSIDE = re.compile(r"\b(cis|trans|(\d+[a-z]?)?[rsez](,\d*[rsez])*\))", re.IGNORECASE)
_CHEMICAL_ENDING = re.compile(r"(acid|ol|ole|one|ine?|ate|ide|ene|ane|ose|al|ether|ester|yde)$")
_LOWER_CASE = bytes(range(256)).lower()
# The letters of alpha, beta, gamma, delta, omega and O are left out.
_NOT_IN_A_SIGNATURE = bytes(
    b for b in range(256) if _LOWER_CASE[b] not in b"\t0123456789cfijknqrsuvwxyz"
)
_CATALOGUE_CODE = re.compile(
    r"[a-z]\d|\d{3}|[_#%;:?]|\bgrade\b|solution|\boil\b|extract|polymer|(one|ol|in)s$"
)


def spelling(name: str) -> str:
    """What is left of a name without its case, its punctuation and its choice of characters."""
    text = unicodedata.normalize("NFKC", name.lower().translate(_TRANSLATION)).strip()
    text = re.sub(r"\b([ab])-", lambda m: "alpha-" if m[1] == "a" else "beta-", text)
    text = re.sub(_USUAL_ANOMER, "", text)
    for sign, mark in _SIGNS.items():
        text = text.replace(sign, mark)
    text = re.sub(r"(?<=[\d'])[^\w'+~±]+(?=\d)", ",", _NEEDLESS_O.sub("-", text))
    return re.sub(r"[^\w'+~±,]|_|(?<![\d']),|,(?!\d)", "", text)


def plainer(name: str) -> str:
    """A name less what a catalogue adds to it: its water, and the size of its sugar's ring."""
    water = r"[ ,]+\(?((mono|di|tri|hemi|sesqui)?hydrate|anhydrous)\)?$"
    return re.sub(rf"{water}|(?<=o)pyrano(?=s)", "", name, flags=re.IGNORECASE)


def signatures(text: bytes) -> bytes:
    """Lower case, less all that `spelling` may change. It sifts a whole table in one pass."""
    return text.translate(_LOWER_CASE, _NOT_IN_A_SIGNATURE)


def without_stereo_prefix(name: str) -> str:
    """`4-octene` from `cis-4-octene`."""
    return _STEREO_PREFIX.sub("", name)


def claims_stereochemistry(name: str) -> bool:
    """Whether a name picks out one stereoisomer."""
    prefix = name.removesuffix(without_stereo_prefix(name)).lower()
    racemic = prefix.startswith(("dl", "rac", "(±", "(+/-", "(+-", "(rs"))
    return (bool(prefix) and not racemic) or bool(_STEREO_INSIDE.search(name))


def is_a_name(text: str) -> bool:
    """Whether a table's own name for a compound is one, and not a code or an abbreviation."""
    return sum(map(str.isalpha, text)) >= MIN_LETTERS and not _CATALOGUE_CODE.search(text.lower())


def is_systematic(text: str) -> bool:
    """Whether a name spells a structure out, with the positions of its groups."""
    has_position = re.search(r"\d'*-[a-z(\[]", text.lower())
    return bool(has_position) and sum(map(str.isalpha, text)) >= 8 and is_a_name(text)


def is_trusted_synonym(text: str, position: int) -> bool:
    """Lists of synonyms hold trade names such as `Control`, mixtures, and other isomers."""
    if is_systematic(text):
        return position < SYSTEMATIC_SYNONYMS
    chemical = is_a_name(text) and len(text) >= 7 and _CHEMICAL_ENDING.search(text.lower())
    return position < FIRST_SYNONYMS and bool(chemical)
