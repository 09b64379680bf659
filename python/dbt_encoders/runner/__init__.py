"""Runs the macros' SQL on DuckDB, for frames and files alike."""
