"""Linear support vector machines, made for large sparse matrices."""
