"""The descriptors by name: the lists that the paper and our models use, and their units."""

# Table 2 of the paper.
FEATURE_CLASSES = {
    "Energy": ["LUMO", "gap", "BDE", "IP", "PA"],
    "Polarity": ["TPSA", "MolLogP", "dipole", "MaxPartialCharge", "MinPartialCharge"],
    "Structure and bonds": [
        "FpDensityMorgan2",
        "BertzCT",
        "BalabanJ",
        "HallKierAlpha",
        "MaxEStateIndex",
        "MinEStateIndex",
    ],
    "Steric properties": ["LabuteASA", "FractionCSP3"],
}
PAPER_18 = [name for names in FEATURE_CLASSES.values() for name in names]
QUANTUM = ["HOMO", "LUMO", "gap", "dipole", "BDE", "IP", "PDE", "PA", "ETE"]
RDKIT_12 = [name for name in PAPER_18 if name not in QUANTUM]
UNITS = {
    **dict.fromkeys(["HOMO", "LUMO", "gap"], "eV"),
    **dict.fromkeys(["Hf", "BDE", "IP", "PDE", "PA", "ETE"], "kcal/mol"),
    **dict.fromkeys(["TPSA", "LabuteASA"], "Å²"),
    **dict.fromkeys(["MaxPartialCharge", "MinPartialCharge"], "e"),
    "dipole": "D",
}

_SURFACE_BINS = {"PEOE_VSA": 14, "SMR_VSA": 10, "SlogP_VSA": 12, "EState_VSA": 11, "VSA_EState": 10}
LOCAL_SURFACE = [f"{name}{i}" for name, bins in _SURFACE_BINS.items() for i in range(1, bins + 1)]
# The real-valued descriptors of the paper's RDKit, by name because RDKit's own list grows.
RDKIT_104 = [
    *(f"{end}{form}EStateIndex" for form in ("", "Abs") for end in ("Max", "Min")),
    *("qed", "MolWt", "HeavyAtomMolWt", "ExactMolWt"),
    *(f"{end}{form}PartialCharge" for form in ("", "Abs") for end in ("Max", "Min")),
    *(f"FpDensityMorgan{radius}" for radius in (1, 2, 3)),
    *(f"BCUT2D_{n}" for n in ("MWHI", "MWLOW", "CHGHI", "CHGLO")),
    *(f"BCUT2D_{n}" for n in ("LOGPHI", "LOGPLOW", "MRHI", "MRLOW")),
    *("BalabanJ", "BertzCT", "Chi0", "Chi1"),
    *(f"Chi{order}{form}" for order in range(5) for form in "nv"),
    *("HallKierAlpha", "Ipc", "Kappa1", "Kappa2", "Kappa3", "LabuteASA"),
    *LOCAL_SURFACE,
    *("TPSA", "FractionCSP3", "MolLogP", "MolMR"),
]
# RDKit's own list as of 2026, in its order. A later release cannot then change a model's inputs.
RDKIT_ALL = """
MaxAbsEStateIndex MaxEStateIndex MinAbsEStateIndex MinEStateIndex qed SPS MolWt HeavyAtomMolWt
ExactMolWt NumValenceElectrons NumRadicalElectrons MaxPartialCharge MinPartialCharge
MaxAbsPartialCharge MinAbsPartialCharge FpDensityMorgan1 FpDensityMorgan2 FpDensityMorgan3
BCUT2D_MWHI BCUT2D_MWLOW BCUT2D_CHGHI BCUT2D_CHGLO BCUT2D_LOGPHI BCUT2D_LOGPLOW BCUT2D_MRHI
BCUT2D_MRLOW AvgIpc BalabanJ BertzCT Chi0 Chi0n Chi0v Chi1 Chi1n Chi1v Chi2n Chi2v Chi3n Chi3v
Chi4n Chi4v HallKierAlpha Ipc Kappa1 Kappa2 Kappa3 LabuteASA PEOE_VSA1 PEOE_VSA10 PEOE_VSA11
PEOE_VSA12 PEOE_VSA13 PEOE_VSA14 PEOE_VSA2 PEOE_VSA3 PEOE_VSA4 PEOE_VSA5 PEOE_VSA6 PEOE_VSA7
PEOE_VSA8 PEOE_VSA9 SMR_VSA1 SMR_VSA10 SMR_VSA2 SMR_VSA3 SMR_VSA4 SMR_VSA5 SMR_VSA6 SMR_VSA7
SMR_VSA8 SMR_VSA9 SlogP_VSA1 SlogP_VSA10 SlogP_VSA11 SlogP_VSA12 SlogP_VSA2 SlogP_VSA3 SlogP_VSA4
SlogP_VSA5 SlogP_VSA6 SlogP_VSA7 SlogP_VSA8 SlogP_VSA9 TPSA EState_VSA1 EState_VSA10 EState_VSA11
EState_VSA2 EState_VSA3 EState_VSA4 EState_VSA5 EState_VSA6 EState_VSA7 EState_VSA8 EState_VSA9
VSA_EState1 VSA_EState10 VSA_EState2 VSA_EState3 VSA_EState4 VSA_EState5 VSA_EState6 VSA_EState7
VSA_EState8 VSA_EState9 FractionCSP3 HeavyAtomCount NHOHCount NOCount NumAliphaticCarbocycles
NumAliphaticHeterocycles NumAliphaticRings NumAmideBonds NumAromaticCarbocycles
NumAromaticHeterocycles NumAromaticRings NumAtomStereoCenters NumBridgeheadAtoms NumHAcceptors
NumHDonors NumHeteroatoms NumHeterocycles NumRotatableBonds NumSaturatedCarbocycles
NumSaturatedHeterocycles NumSaturatedRings NumSpiroAtoms NumUnspecifiedAtomStereoCenters Phi
RingCount MolLogP MolMR fr_Al_COO fr_Al_OH fr_Al_OH_noTert fr_ArN fr_Ar_COO fr_Ar_N fr_Ar_NH
fr_Ar_OH fr_COO fr_COO2 fr_C_O fr_C_O_noCOO fr_C_S fr_HOCCN fr_Imine fr_NH0 fr_NH1 fr_NH2 fr_N_O
fr_Ndealkylation1 fr_Ndealkylation2 fr_Nhpyrrole fr_SH fr_aldehyde fr_alkyl_carbamate
fr_alkyl_halide fr_allylic_oxid fr_amide fr_amidine fr_aniline fr_aryl_methyl fr_azide fr_azo
fr_barbitur fr_benzene fr_benzodiazepine fr_bicyclic fr_diazo fr_dihydropyridine fr_epoxide
fr_ester fr_ether fr_furan fr_guanido fr_halogen fr_hdrzine fr_hdrzone fr_imidazole fr_imide
fr_isocyan fr_isothiocyan fr_ketone fr_ketone_Topliss fr_lactam fr_lactone fr_methoxy
fr_morpholine fr_nitrile fr_nitro fr_nitro_arom fr_nitro_arom_nonortho fr_nitroso fr_oxazole
fr_oxime fr_para_hydroxylation fr_phenol fr_phenol_noOrthoHbond fr_phos_acid fr_phos_ester
fr_piperdine fr_piperzine fr_priamide fr_prisulfonamd fr_pyridine fr_quatN fr_sulfide fr_sulfonamd
fr_sulfone fr_term_acetylene fr_tetrazole fr_thiazole fr_thiocyan fr_thiophene fr_unbrch_alkane
fr_urea
""".split()  # noqa: SIM905
# What our models add to the paper's twelve: all the rest but the slow and the huge.
_SKIPPED = ("BCUT2D", "qed", "Ipc", "AvgIpc", "SPS", "Chi3", "Chi4", "MaxAbs", "MinAbs")
OTHER_RDKIT = [n for n in RDKIT_ALL if n not in RDKIT_12 and not n.startswith(_SKIPPED)]
RDKIT_FAST = RDKIT_12 + OTHER_RDKIT


def with_unit(name: str) -> str:
    """An axis label."""
    return f"{name} ({UNITS[name]})" if name in UNITS else name
