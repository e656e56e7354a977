"""Scoring methods against each other, and the records that spare readers the wait."""
