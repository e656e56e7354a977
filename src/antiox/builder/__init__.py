"""From notebooks to a site: run the chapters, dress them, render them and put the result in place."""
