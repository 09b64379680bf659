# docs/reference.md has every spec key and option.
macros:
  - name: fit
    description: >
      A select of what a spec learns from training rows: the table that `transform`, `mapping`, `export` and `drift` read.
      Store it as a table. Training rows are encoded by `fit_transform`.
    arguments:
      - &training
        name: relation
        type: any
        description: The training rows, as a ref, a source or a CTE's name. It must give the same rows each time it is read.
      - &spec
        name: spec
        type: dict[str, any]
        description: A dict with `encoders`, and keys such as `target` and `row_id`.
      - &as_of
        name: as_of
        type: optional[str]
        description: >
          A SQL expression for a time. Every method then learns only from the rows before it, and `past_only` and
          `history` hold what a training row at that time would get.
      - &events
        name: events
        type: optional[dict[str, any]]
        description: A relation for each table that the spec's `events` name.
      - &previous
        name: previous
        type: any
        description: >
          Under `codes: kept`, the fitted table whose codes are kept: `this` for a fit, and the fit for `fit_transform`.
          Or the list of codes that `write_dbt` wrote.
      - &sums
        name: sums
        type: any
        description: The table that `sums` gave for these rows and this spec. The rows are then not summed again.

  - name: fit_transform
    description: >
      A select of every training row with its encodings. A target method gives (s + m * p) / (n + m) over the rows
      that a row may see: n and s are its level's count and target sum, p is the mean of all levels and m the
      smoothing. It differs from `fit` then `transform`, where each row would see its own target.
    arguments: [*training, *spec, *events, *previous, *sums]

  - name: sums
    description: >
      A select of the counts and sums that `fit` and `fit_transform` both start from. Store it as a table, and pass it
      to each as `sums`. They stop if it was made from other rows or with another spec.
    arguments: [*training, *spec]

  - name: transform
    description: A select of every validation, test or live row with the values of a fitted table.
    arguments:
      - &rows
        name: relation
        type: any
        description: The rows to encode, as a ref, a source or a CTE's name.
      - *spec
      - &fitted
        name: fitted
        type: any
        description: The table that `fit` or `fit_from_summary` gave for this spec.
      - *events
      - name: allow_leak
        type: bool
        description: Lets it encode labelled training rows, and rows from the fit's own past, which otherwise stop it.

  - name: mapping
    description: >
      A select of the look-up that `transform` applies, to read or to load elsewhere: `encoding`, `lookup_key`, `level`,
      `is_unseen`, `train_rows`, `value`, `n` and `mean`.
    arguments: [*fitted, *spec]

  - name: fit_info
    description: A select of one row that says which fit a fitted table holds, with `as_of`, `train_rows` and `fit_id`.
    arguments: [*fitted]

  - name: export
    description: >
      A select of all that serving needs, the spec's meaning included. The Python class `dbt_encoders.Encoder` reads
      its rows, and gives what `transform` gives. docs/stored.md describes its layout.
    arguments: [*fitted, *spec]

  - name: outputs
    description: A Jinja list of the spec's outputs in order, each a dict of `name`, `data_type` and `description`.
    arguments: [*spec]

  - name: features
    description: A Jinja list of the names that the model reads, in order. Those are the spec's `keep`, and then its outputs.
    arguments: [*spec]

  - name: generate_yaml
    description: >
      For `dbt run-operation generate_yaml`. Prints the spec's outputs as a model's `columns`, for its docs or contract.
    arguments:
      - name: model
        type: str
        description: The name of the model that holds the outputs.
      - name: spec
        type: any
        description: A spec, or the name of a var that holds one.

  - name: propose
    description: >
      For `dbt run-operation propose`. Reads a model, and prints a spec for it as YAML, with a comment on each choice and
      on each column that is left out.
    arguments:
      - name: model
        type: str
        description: The name of the model that holds the training rows.
      - name: target
        type: str
        description: The column to predict.
      - name: time
        type: optional[str]
        description: The column of each row's time. With it, later rows are judged, and `history` is proposed.
      - name: delay
        type: any
        description: How long after its time a row's target is known. With it, `past_only` is proposed.
      - name: row_id
        type: any
        description: The column, or columns, that identify a row. By default, one that differs in every row.
      - name: exclude
        type: any
        description: Columns to leave out.
      - name: max_outputs
        type: int
        description: The most outputs that the spec may have. By default 100, or two for each column.
      - name: group_by
        type: any
        description: The column, or columns, of groups such as patients, where new rows come from new groups.
      - name: kinds
        type: any
        description: A mapping of columns to what they are taken for, which is number, category, tags, text, date or id.
      - name: events
        type: any
        description: Tables of events, as in a spec. Each may also name its `model`, and columns to `exclude`.

  - name: drift
    description: A select of one row per output, with how far the rows' levels are from training, as `unseen_share` and `psi`.
    arguments:
      - name: relation
        type: any
        description: The rows to compare with training, as a ref, a source or a CTE's name.
      - *spec
      - *fitted
      - *events

  - name: compare
    description: >
      A select of one row per output, with how far its values are from those in another table: `encoding`, `psi`,
      `null_share`, `reference_null_share`, `mean` and `reference_mean`.
    arguments:
      - name: relation
        type: any
        description: Rows that hold the outputs, such as tonight's scored rows.
      - *spec
      - &reference
        name: reference
        type: any
        description: Other rows that hold the outputs, such as last week's.

  - name: recent
    description: >
      A select of the outputs in the last periods of a log that come before tonight's, as the reference of
      `stable_values`. An output that the log lacks is NULL.
    arguments:
      - name: relation
        type: any
        description: Tonight's rows, with their outputs.
      - *spec
      - name: log
        type: str
        description: The name of the model that keeps the nights that passed. It need not be built yet.
      - name: period
        type: str
        description: The column that says which night a row is of.
      - name: periods
        type: int
        description: How many periods to take. 7 by default.

  - name: predict
    description: A select of each row's id and prediction. `write_dbt` writes the calls of it.
    arguments:
      - name: relation
        type: any
        description: What `transform` gave, or else the part before this one.
      - *spec
      - name: estimator
        type: dict[str, any]
        description: The model's row id, outputs and link, and its inputs with what each meant in training.
      - name: terms
        type: list[list[str]]
        description: For each score, the SQL of the trees or products that add up to it.
      - name: part
        type: int
        description: Which of the dbt models this is, where the terms are too long for one.
      - name: parts
        type: int
        description: How many of those there are.

  - name: point_in_time
    description: >
      A select of every row once, with what a row of the events would get from `fit_transform` at that row's time and
      levels. For `past_only` and `history` entries alone.
    arguments:
      - name: relation
        type: any
        description: The rows to encode. Only their encoded columns, partition and time are read.
      - *spec
      - name: events
        type: any
        description: The rows that are looked back on, or a relation for each table that the spec's `events` name.

  - name: labels
    description: >
      A select of each entity at each cut-off of a question about the future, with `known_at` and the targets. Where
      the horizon has not ended the targets are NULL: those are the rows to score.
    arguments:
      - name: events
        type: any
        description: The events that make an entity active, and that the targets count.
      - name: question
        type: dict[str, any]
        description: Its `entity`, `time`, `cut_offs`, `horizon` and `targets`, and any of `active`, `where`, `until` and `quote`.

  - name: cross_validation
    description: >
      A select of every row once per fold, with `cv_fold`, `is_validation`, and encodings fitted inside that fold.
    arguments:
      - *training
      - *spec
      - &folds
        name: folds
        type: int
        description: How many folds, from 2 to 1000. 5 by default.
      - name: group_by
        type: any
        description: A column, or list of columns, whose rows share a fold. By default rows are folded by `row_id`.
      - name: fold_column
        type: optional[str]
        description: A column with your own folds, in place of `folds` and `group_by`.

  - name: summarize
    description: >
      A select of mergeable statistics for each period, for an incremental model. Its one public column is `period`.
    arguments:
      - *training
      - *spec
      - &period
        name: period
        type: str
        description: The column, such as a day, by whose values the rows are summarised and later replaced.

  - name: fit_from_summary
    description: The table that `fit` gives on the summarised rows, without reading them.
    arguments:
      - name: summary
        type: any
        description: The table that `summarize` keeps.
      - *spec
      - *as_of
      - *previous

  - name: report
    description: >
      A select of one row per output, to show which are worth keeping: `encoding`, `levels`, `singleton_share`,
      `null_share`, `holdout_r2` and `information_value`.
    arguments: [*training, *spec, *events]

  - name: split
    description: An expression for the name of a row's part. It is the same on every run and engine.
    arguments:
      - &by
        name: by
        type: any
        description: A column, or list of columns. Rows that share it stay together.
      - name: fractions
        type: dict[str, float]
        description: Each part's name and share, summing to 1.
      - &seed
        name: seed
        type: int
        description: Another seed gives another draw. 0 by default.
      - &quote
        name: quote
        type: bool
        description: Takes each name exactly as it is written, such as a mixed-case name on Postgres. False by default.

  - name: fold
    description: An expression for a row's fold, from 0 to folds - 1. It is the same on every run and engine.
    arguments: [*by, *folds, *seed, *quote]

  - name: leave_one_out
    description: >
      A window expression for the mean target of a level's other rows, or of all other rows where it has none.
      Tree models can read a row's target back from it: for those, use the method `out_of_fold`.
    arguments:
      - name: column
        type: any
        description: The column of levels, or a list of columns for a cross.
      - name: target
        type: str
        description: A numeric or boolean column.
      - *quote

  - name: check_warehouse
    description: >
      For `dbt run-operation dbt_encoders.check_warehouse`. Tries levels, hashes, values and guards on your warehouse,
      prints a line for each check, and fails if any does. It only runs selects over twelve rows of its own.

  - name: test_unseen_share
    description: Fails, with one row per encoding, where too many of the rows to score have an unseen or NULL level.
    arguments:
      - &model
        name: model
        type: any
        description: The tested table, which dbt passes.
      - *spec
      - *fitted
      - name: max
        type: float
        description: The largest share of rows with an unseen level that passes.
      - name: max_null
        type: optional[float]
        description: The same for NULL levels. Not checked by default.
      - *events

  - name: test_stable
    description: Fails, with one row per encoding, where the population stability index of its levels is too high.
    arguments:
      - *model
      - *spec
      - *fitted
      - &max_psi
        name: max_psi
        type: any
        description: The largest index that passes, or a mapping of those by output, with `default`. 0.2 by default.
      - *events

  - name: test_stable_values
    description: Fails, with one row per output, where the population stability index of its values is too high.
    arguments:
      - *model
      - *spec
      - *reference
      - *max_psi
      - name: period
        type: optional[str]
        description: A column of the reference. An output may move as much as it does between those periods.

  - name: test_disjoint
    description: Fails where a key stands in this table and in another, such as in training and in validation.
    arguments:
      - *model
      - name: column_name
        type: any
        description: The key's column, in both tables.
      - name: other
        type: any
        description: The other table.

  - name: test_summary_matches
    description: Fails, with one row per period, where a summary's counts or sums differ from its source's.
    arguments:
      - *model
      - name: source
        type: any
        description: The rows that were summarised.
      - *spec
      - *period
