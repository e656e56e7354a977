"""Our own models: features, learners, the public estimators and their intervals."""
