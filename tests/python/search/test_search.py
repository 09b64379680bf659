"""Search finds what was planted, adds nothing to noise, and writes a plain spec."""

import warnings

import numpy as np
import pandas as pd
import pytest
import yaml

from dbt_encoders import FrameEncoder

pytestmark = pytest.mark.duckdb_only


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
    assert all(written.get(key) == encoder.spec_.get(key) for key in ("keep", "derive", "encoders", "combine"))
    return encoder


def test_finds_a_ratio():
    spec = fit(*table(ratio, 1000, 20)).spec_
    assert any(sorted(rule.get("ratio", [])) == ["debt", "income"] for rule in spec["combine"].values())


def test_finds_a_difference_from_the_groups_mean():
    spec = fit(*table(beside_group, 1000, 20)).spec_
    assert {"difference": ["area", "town_group_mean_area"]} in spec["combine"].values()


def test_finds_a_cross_of_three():
    assert "a__b__c_mean" in fit(*table(cross, 1000, 20)).get_feature_names_out()


def test_adds_nothing_to_noise_and_says_so():
    unchanged = 0
    for seed in range(10):
        rng = np.random.default_rng(seed)
        X, y = idle(rng, 400, 5), rng.normal(size=400)
        y = y > 0 if seed % 2 else y
        with warnings.catch_warnings(record=True) as said:
            warnings.simplefilter("always")
            encoder = fit(X, y)
        if encoder.spec_ == FrameEncoder().fit(X, y).spec_:
            unchanged += 1
            assert encoder.proposal_.startswith(f"# {said[0].message}") and "nothing that helps" in encoder.proposal_
    assert unchanged >= 9
