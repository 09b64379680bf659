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
  - Start here: [choosing.md, frames.md, peers.md]
  - Guides: [time.md, events.md, derived.md, numbers.md, scorecards.md, predictions.md, nightly.md, scheduled.md, sums.md, judging.md, serving.md, files.md]
  - Reference: [reference.md, levels.md, counts.md, targets.md, splits.md, errors.md, engines.md, quality.md, speed.md]
  - For contributors: [architecture.md, stored.md]
