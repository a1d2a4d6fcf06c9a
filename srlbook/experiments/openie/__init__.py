"""Souza and Claro's method, and the training and scoring of the judge."""
