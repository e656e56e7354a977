"""What every part needs: errors, progress, the one cache and its keys, and downloads."""
