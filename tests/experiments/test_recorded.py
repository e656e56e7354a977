from dataclasses import replace

import numpy as np
import pytest

from antiox import datasets
from antiox.experiments import audit, evaluation, holdout, intervals, rankers, recorded
from antiox.experiments.map_scores import MAP_SCORES

EXPERIMENTS = [
    evaluation.FOLD_SCORES,
    holdout.SPLIT_SCORES,
    rankers.RANKER_SCORES,
    intervals.INTERVAL_SCORES,
    intervals.HELD_OUT_SCORES,
    MAP_SCORES,
    audit.CARBON_BONDS,
]
FOLD = {"seed": 0, "folds": 5, "repeat": 0, "fold": 0}


def flat(value):
    parts = list(value.values()) if isinstance(value, dict) else value
    return [x for part in parts for x in flat(part)] if isinstance(parts, list) else [value]


def shipped_jobs(experiment, candidates):
    """One shipped record of each method, with the data that made it."""
    found = {}
    for entry in recorded.shipped_entries(experiment.name).values():
        for data in candidates:
            if experiment.key(data, entry["options"]) == entry["key"]:
                found.setdefault(entry["options"].get("method"), (data, entry))
    return found.values()


def test_every_shipped_file_has_its_experiment():
    assert {path.stem for path in recorded.SHIPPED.iterdir()} == {e.name for e in EXPERIMENTS}


@pytest.mark.parametrize("experiment", EXPERIMENTS, ids=lambda experiment: experiment.name)
def test_a_record_matches_a_fresh_run(published, experiment):
    orac = datasets.paper_set("ORAC", "recomputed")
    candidates = {
        intervals.HELD_OUT_SCORES: lambda: [datasets.ghironi_set()],
        MAP_SCORES: lambda: [datasets.pooled(datasets.book_sets())],
        audit.CARBON_BONDS: lambda: audit.small_phenols(datasets.pooled([orac])).values(),
    }.get(experiment, lambda: [orac, datasets.paper_set("ORAC")])()
    jobs = shipped_jobs(experiment, candidates)
    assert jobs
    for data, entry in jobs:
        fresh = experiment.compute(entry["key"], data, entry["options"])["result"]
        if experiment is MAP_SCORES:  # a layout magnifies the last bits of another processor
            for measure in ("trustworthiness", "class agreement"):
                assert fresh[measure] == pytest.approx(entry["result"][measure], abs=0.05)
        elif experiment is rankers.RANKER_SCORES:  # those bits also break ties between twin columns
            pairs = zip(flat(fresh["errors"]), flat(entry["result"]["errors"]), strict=True)
            assert np.mean([new == pytest.approx(old, rel=0.02) for new, old in pairs]) > 0.75
        else:
            for new, old in zip(flat(fresh), flat(entry["result"]), strict=True):
                assert new == (old if isinstance(old, str) else pytest.approx(old, 0.02, 0.01))


def test_a_record_is_found_only_by_what_made_it(example, capfd):
    options = {"method": "baseline"} | FOLD
    other = replace(example, table=example.table.assign(target=2 * example.y))
    rows = evaluation.FOLD_SCORES.run(
        [(example, options), (example, options | {"seed": 77}), (other, options)]
    )
    assert rows["recorded"].tolist() == [True, False, False]
    assert rows["error"][2] == pytest.approx(2 * rows["error"][0], abs=1e-3)
    assert "are not recorded: about" in capfd.readouterr().err
    newer = evaluation.FOLD_SCORES._replace(version=evaluation.FOLD_SCORES.version + 1)
    assert not newer.run([(example, options)])["recorded"][0]
