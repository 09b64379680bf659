"""Runs dbt with this script's arguments, and holds each model still just after it has deleted a summary's old rows.

It prints the model's name then, so that a test can kill the process at a known point.
"""

import sys
import threading

from dbt.cli.main import dbtRunner

thread = threading.local()


def stall_after_delete(event):
    if event.info.name == "SQLQuery":
        thread.is_deleting = "delete from" in event.data.sql.lower()
    elif event.info.name == "SQLQueryStatus" and thread.is_deleting:
        sys.stdout.write(f"{event.data.node_info.node_name}\n")
        sys.stdout.flush()
        threading.Event().wait()


if __name__ == "__main__":
    dbtRunner(callbacks=[stall_after_delete]).invoke(sys.argv[1:])
