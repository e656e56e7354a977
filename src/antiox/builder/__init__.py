"""From notebooks to a site: run the chapters, then dress, render and publish them."""
