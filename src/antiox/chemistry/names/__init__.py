"""From a name to its structure and back, by tables that are checked against each other."""
