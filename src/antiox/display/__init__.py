"""What people look at: the chapters' tables and figures, the map and the report."""
