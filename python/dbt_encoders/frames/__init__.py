"""The macros on data frames: DuckDB runs their SQL inside a scikit-learn transformer."""
