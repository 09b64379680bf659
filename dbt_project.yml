name: dbt_encoders
version: "0.4.0"
config-version: 2
require-dbt-version: [">=1.10.8", "<3.0.0"]

# tests/ holds the Python suite, which a project that installs the package need not read.
test-paths: []
