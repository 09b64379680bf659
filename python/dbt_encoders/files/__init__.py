"""Encode CSV, Parquet and JSON Lines files with the package's macros. See docs/files.md."""
