"""PM7 heats of formation and orbital energies. `book/guide/pm7.md` states the protocol."""
