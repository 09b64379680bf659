# Every target installs what it needs into .venv, and can be run again.
PYTHON ?= python3
ENGINE ?= duckdb
VENV := .venv
PY := $(VENV)/bin/python

export DBT_SEND_ANONYMOUS_USAGE_STATS := false
# Paths reach Python through the environment, so neither make nor the shell reads them as code.
override JOB := $(value JOB)
override CSV := $(value CSV)
override TARGET := $(value TARGET)
export JOB CSV TARGET

.PHONY: run test release-check encode bench quality lint docs
.PRECIOUS: $(VENV)/%.installed

run: $(VENV)/run.installed
	@$(PY) -m tools.examples

test: $(VENV)/test.installed $(VENV)/$(ENGINE).installed
	$(PY) -m tools.engines $(ENGINE) $(PY) -m pytest -n 2 $(ARGS)

# What is too slow for every change: other versions of dbt and DuckDB, and every option in every dialect.
release-check: $(VENV)/test.installed
	$(PY) -m tools.engines duckdb $(PY) -m pytest -n 2 -m release $(ARGS)

encode: $(VENV)/duckdb.installed
	@PYTHONPATH=python $(PY) -m dbt_encoders encode -- "$$JOB"

bench: $(VENV)/bench.installed $(VENV)/featuretools/installed
	$(PY) -m benchmarks.speed $(ARGS)

quality: $(VENV)/quality.installed $(if $(findstring --events,$(ARGS)),$(VENV)/fastdfs/installed) \
		$(if $(findstring --tables,$(ARGS)),$(VENV)/autogluon/installed)
	$(PY) -m benchmarks.quality $(ARGS)

lint: $(VENV)/lint.installed
	$(VENV)/bin/ruff check .
	$(VENV)/bin/ruff format --check .
	$(VENV)/bin/mypy
	$(PY) -m tools.lint_sql

docs: $(VENV)/docs.installed
	$(PY) -m mkdocs build

$(PY):
	$(PYTHON) -m venv $(VENV)

$(VENV)/%.installed: requirements/%.txt $(wildcard requirements/*.txt) | $(PY)
	$(PY) -m pip install --quiet --requirement $<
	@touch $@

$(VENV)/%/installed: requirements/%.txt
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet --requirement $<
	@touch $@
