name: dbt_encoders
version: "0.4.0"
config-version: 2
# Earlier releases take a sqlparse that stops on a long query with an ephemeral input.
require-dbt-version: [">=1.10.17", "<3.0.0"]

# tests/ holds the Python suite, which a project that installs the package need not read.
# dbt 2 takes an empty list for the default, so this names a folder that does not exist.
test-paths: [no_tests]
