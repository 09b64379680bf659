"""Writes a fitted pipeline as dbt files. The libraries of its steps are read, and never imported."""
