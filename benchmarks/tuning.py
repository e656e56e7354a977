"""Tuning the five assays on one core: antiox beside Optuna over `cross_val_score`.

Both get the same space, 50 trials and inner folds. Each is scored on five outer folds.

    python benchmarks/tuning.py
"""

import time

import optuna
import pandas as pd
from sklearn.model_selection import GroupKFold, cross_val_score
from threadpoolctl import threadpool_limits
from xgboost import XGBClassifier, XGBRegressor

from antiox import datasets
from antiox.datasets.published import book_sets
from antiox.experiments import ratio
from antiox.models import Plan, boosting, scores, split

TRIALS = 50


def plain(train, X, new):
    kind = XGBClassifier if train.classify else XGBRegressor
    options = {
        "cv": GroupKFold(boosting.INNER_FOLDS, shuffle=True, random_state=0),
        "groups": train.skeletons,
        "scoring": "neg_log_loss" if train.classify else "neg_mean_absolute_error",
    }

    def objective(trial):
        model = kind(**boosting.search_space(trial), n_jobs=1)
        return -cross_val_score(model, X.to_numpy(), train.y, **options).mean()

    study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=0))
    study.optimize(objective, n_trials=TRIALS)
    model = kind(**study.best_params, n_jobs=1).fit(X, train.y)
    return model.predict_proba(new)[:, 1] if train.classify else model.predict(new)


def ours(train, X, new):
    model = boosting.TunedXGBoost(train.classify, TRIALS)
    return model.fit(X, train.y, train.skeletons).predict(new)


def main():
    rows = []
    for data in datasets.labelled(book_sets()):
        for fold in Plan(seed=1, repeats=1).each_fold():
            train, test = split(data, **fold)
            X, new = (part.columns(data.paper_features) for part in (train, test))
            for method in (plain, ours):
                began = time.process_time()
                predicted = method(train, X, new)
                row = {"set": data.name, "method": method.__name__} | fold
                row["seconds"] = time.process_time() - began
                rows.append(row | scores(test.y, predicted, test.classify))
    table = pd.DataFrame(rows)
    print(table.pivot_table(["seconds", "error"], "set", "method", sort=False).round(3))
    seconds = table.groupby("method")["seconds"].sum()
    print(f"{seconds['plain'] / seconds['ours']:.1f} times as fast", end=", ")
    print(f"with {ratio(table, 'ours', 'plain'):.2f} times the error")


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
