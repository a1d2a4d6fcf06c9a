"""The numbers that the reproduced works printed."""

import pandas as pd

from srlbook.resources import project_path


def published(name: str) -> pd.DataFrame:
    """A table such as ``castilho-neto-2016/table18``, indexed by its first column."""
    return pd.read_csv(project_path("data", "published", f"{name}.csv"), comment="#", index_col=0)
