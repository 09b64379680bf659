from tools import PACKAGE  # which also puts this checkout's dbt_encoders on the path

BUILD = PACKAGE / "build"
