"""From notebooks to a site: find the book, run its chapters, then render and publish them."""
