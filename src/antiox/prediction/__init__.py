"""`predict`: the trained model of each assay or study, its table, and what explains a value."""
