# The examples' own warehouse: one DuckDB file, relative to the folder that dbt is run from.
dbt_encoders:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: ../../build/examples.duckdb
      threads: 2
