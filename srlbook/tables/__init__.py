"""Tables as people have them: CSV, TSV, workbooks, JSON Lines and frames, read and written."""
