site_name: dbt_encoders
site_dir: build/site
strict: true
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn
nav:
  - Home: index.md
  - Main jobs: [frames.md, models.md, choosing.md, predictions.md, nightly.md, events.md, serving.md]
  - Guides: [time.md, derived.md, numbers.md, scorecards.md, judging.md, files.md, scheduled.md, sums.md, peers.md]
  - Reference: [reference.md, levels.md, counts.md, targets.md, splits.md, errors.md, engines.md, quality.md, speed.md]
  - For contributors: [architecture.md, stored.md]
