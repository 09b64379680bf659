"""Tables with one effect that trees find hard, among idle columns, for tests of search."""

import numpy as np
import pandas as pd
import yaml

from dbt_encoders import FrameEncoder


def idle(rng, rows, columns):
    """Numbers and categories by turns."""
    return pd.DataFrame(
        {f"idle{n}": rng.choice(list("abcde"), rows) if n % 2 else rng.normal(size=rows) for n in range(columns)}
    )


def ratio(rng, rows):
    debt, income = rng.lognormal(size=(2, rows))
    return {"debt": debt, "income": income}, debt / income * rng.lognormal(0, 0.05, rows) > 1.3


def beside_group(rng, rows):
    town, own = rng.integers(40, size=rows), rng.normal(size=rows)
    area = rng.normal(50, 4, 40)[town] + own
    return {
        "town": [f"town_{chr(65 + each // 8)}{chr(65 + each % 8)}" for each in town],
        "area": area,
    }, own + rng.normal(0, 0.3, rows)


def cross(rng, rows):
    """No column tells anything alone, and no pair does."""
    codes = rng.integers(4, size=(3, rows))
    columns = {name: np.array(list("wxyz"))[each] for name, each in zip("abc", codes, strict=True)}
    return columns, (codes.sum(axis=0) % 4 < 2) ^ (rng.random(rows) < 0.1)


def table(planted, rows=600, columns=2):
    rng = np.random.default_rng(1)
    found, y = planted(rng, rows)
    return idle(rng, rows, columns).assign(**found), y


def fit(X, y, search=True, weights=None, **propose):
    encoder = FrameEncoder(search=search, propose=propose).fit(X, y, weights)
    written = yaml.safe_load(encoder.proposal_)
    if not isinstance(np.asarray(y)[0], np.integer):  # whose classes the fit itself adds
        assert all(written.get(key) == encoder.spec_.get(key) for key in ("keep", "derive", "encoders", "combine"))
    return encoder
