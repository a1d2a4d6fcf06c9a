"""The book's workshop: reproductions, benchmarks, and the training of the shipped models."""
