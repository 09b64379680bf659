"""Search finds what was planted, adds nothing to noise, and writes a plain spec."""

import warnings

import numpy as np
import pytest
from harness.planted import beside_group, cross, fit, idle, ratio, table

from dbt_encoders import FrameEncoder

pytestmark = pytest.mark.duckdb_only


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
