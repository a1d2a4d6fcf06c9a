"""Training and scoring the models for raw text."""
