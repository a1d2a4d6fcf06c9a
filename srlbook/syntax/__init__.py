"""What a tree says: clauses, phrases and their heads."""
