"""What `dbt-encoders encode` prints, and its exit status."""

import logging
import os
import sys
from pathlib import Path

from dbt_encoders.files.errors import JobError
from dbt_encoders.files.job import read_job
from dbt_encoders.files.pipeline import encode
from dbt_encoders.files.signals import stoppable


def run(job_file: Path) -> int:
    logger, notes = logging.getLogger("dbt_encoders"), logging.StreamHandler()
    notes.setFormatter(logging.Formatter("Note: %(message)s"))
    logger.addHandler(notes)
    with stoppable() as signals:
        try:
            written = encode(read_job(Path(os.path.expanduser(job_file))))
        except BaseException as error:
            if signals:
                return 128 + signals[0]
            if not isinstance(error, JobError | OSError):
                raise
            print(f"Error: {error}", file=sys.stderr)
            return 1
        finally:
            logger.removeHandler(notes)
    for path, rows in written.items():
        print(f"Wrote {rows:,} rows to {path}")
    return 0
