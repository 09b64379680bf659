"""Reads the last step of a pipeline."""

import json
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from dbt_encoders.predicting.model import Floats, Model, Slope, Split, Term, kind_of, link_of, refuse

AS_NUMBERS = "Let FrameEncoder encode those columns, and train on numbers alone"
LIGHTGBM_LINKS = {
    "identity": "regression regression_l1 huber fair quantile mape",
    "exp": "poisson gamma tweedie",
    "logistic": "binary cross_entropy",
    "softmax": "multiclass",
}
XGBOOST_LINKS = {
    "identity": "reg:squarederror reg:squaredlogerror reg:pseudohubererror reg:absoluteerror reg:quantileerror",
    "exp": "count:poisson reg:gamma reg:tweedie",
    "logistic": "binary:logistic reg:logistic",
    "softmax": "multi:softprob multi:softmax",
}
SKLEARN_LINKS = {"identity": "IdentityLink", "exp": "LogLink", "logistic": "LogitLink", "softmax": "MultinomialLogit"}
# LightGBM reads a number that is no further from 0 as 0.
LIGHTGBM_ZERO = float(np.float32(1e-35))


def lightgbm(step: Any) -> Model:
    dump = step.booster_.dump_model()
    objective, *settings = dump.get("objective", "custom").split(" ")
    link = link_of(step, objective, LIGHTGBM_LINKS)
    if "sqrt" in settings:
        refuse(step, "reg_sqrt", "Train without it")
    count = dump["num_tree_per_iteration"]
    factor = math.prod(float(each.removeprefix("sigmoid:")) for each in settings if each.startswith("sigmoid:"))
    factor /= len(dump["tree_info"]) / count if dump["average_output"] else 1

    def tree(node: dict[str, Any]) -> Split | float:
        if "leaf_const" in node:
            refuse(step, "linear_tree", "Train without it")
        if "leaf_value" in node:
            return float(node["leaf_value"] * factor)
        if node["decision_type"] != "<=":
            refuse(step, "categorical splits", AS_NUMBERS)
        if node["missing_type"] == "Zero":
            refuse(step, "zero_as_missing", "Train without it")
        # Where training had no NULL, one counts as 0. The dump gives an infinite threshold as 1e300.
        threshold = math.inf if node["threshold"] >= 1e300 else node["threshold"]
        null_goes_left = node["default_left"] if node["missing_type"] == "NaN" else threshold >= 0
        return Split(
            node["split_feature"], threshold, null_goes_left, tree(node["left_child"]), tree(node["right_child"])
        )

    def goes_left(values: Floats, thresholds: Floats) -> Any:
        return np.where(abs(values) <= LIGHTGBM_ZERO, 0, values) <= thresholds

    trees: list[Term] = [tree(each["tree_structure"]) for each in dump["tree_info"]]
    return Model([trees[score::count] for score in range(count)], link, goes_left)


def xgboost(step: Any) -> Model:
    learner = json.loads(step.get_booster().save_raw("json"))["learner"]
    booster, sizes = learner["gradient_booster"], learner["learner_model_param"]
    link = link_of(step, "custom" if callable(step.objective) else learner["objective"]["name"], XGBOOST_LINKS)
    if booster["name"] != "gbtree":
        refuse(step, f"the booster {booster['name']}", "Allowed: gbtree")
    if int(sizes["num_target"]) > 1:
        refuse(step, "several targets", "Train a pipeline for each")
    if step.missing is not None and not np.isnan(step.missing):
        refuse(step, f"missing={step.missing}", "Make those values NULL instead")

    def tree(nodes: dict[str, Any], at: int = 0) -> Split | float:
        # The shortest digits that give the 32-bit float.
        number = float(nodes["split_conditions"][at])
        if nodes["left_children"][at] < 0:
            return number
        if nodes["split_type"][at]:
            refuse(step, "categorical splits", AS_NUMBERS)
        left, right = (tree(nodes, nodes[side][at]) for side in ("left_children", "right_children"))
        return Split(nodes["split_indices"][at], number, bool(nodes["default_left"][at]), left, right)

    def goes_left(values: Floats, thresholds: Floats) -> Any:
        return values.astype(np.float32) < thresholds.astype(np.float32)

    base = np.broadcast_to(json.loads(sizes["base_score"]), max(int(sizes["num_class"]), 1)).astype(np.float32)
    starts = np.log(base) if link == "exp" else -np.log(1 / base - 1) if link == "logistic" else base
    scores: list[list[Term]] = [[float(start)] for start in starts]
    model = booster["model"]
    end = model["iteration_indptr"][int(learner["attributes"].get("best_iteration", -2)) + 1]
    for nodes, score in zip(model["trees"][:end], model["tree_info"], strict=False):
        if int(nodes["tree_param"]["size_leaf_vector"]) > 1:
            refuse(step, "multi_output_tree", "Train without it")
        scores[score].append(tree(nodes))
    return Model(scores, link, goes_left, bits=32)


def histogram_boosting(step: Any) -> Model:
    if step.is_categorical_ is not None:
        refuse(step, "categorical splits", AS_NUMBERS)

    def tree(nodes: Any, at: int = 0) -> Split | float:
        node = nodes[at]
        if node["is_leaf"]:
            return float(node["value"])
        left, right = tree(nodes, node["left"]), tree(nodes, node["right"])
        return Split(
            int(node["feature_idx"]), float(node["num_threshold"]), bool(node["missing_go_to_left"]), left, right
        )

    scores: list[list[Term]] = [
        [float(start), *(tree(trees[score].nodes) for trees in step._predictors)]
        for score, start in enumerate(np.ravel(step._baseline_prediction))
    ]
    return Model(scores, link_of(step, type(step._loss.link).__name__, SKLEARN_LINKS))


def linear(step: Any) -> Model:
    slopes = np.atleast_2d(step.coef_)
    if hasattr(step, "classes_"):
        if not hasattr(step, "predict_proba") or getattr(step, "loss", "log_loss") != "log_loss":
            refuse(step, f"the loss {step.loss}", "Allowed: log_loss")
        link = "logistic" if len(slopes) == 1 else "softmax"
    elif len(slopes) > 1:
        refuse(step, "several targets", "Train a pipeline for each")
    else:
        name = type(step._base_loss.link).__name__ if hasattr(step, "_base_loss") else "IdentityLink"
        link = link_of(step, name, SKLEARN_LINKS)
    scores: list[list[Term]] = [
        [float(start), *(Slope(column, float(slope)) for column, slope in enumerate(own) if slope)]
        for start, own in zip(np.broadcast_to(step.intercept_, len(slopes)), slopes, strict=True)
    ]
    return Model(scores, link, takes_nulls=False)


LINEAR = """LinearRegression Ridge RidgeCV Lasso LassoCV ElasticNet ElasticNetCV Lars LarsCV LassoLars LassoLarsCV
    LassoLarsIC BayesianRidge ARDRegression HuberRegressor QuantileRegressor TheilSenRegressor SGDRegressor
    PoissonRegressor GammaRegressor TweedieRegressor LogisticRegression LogisticRegressionCV SGDClassifier"""
READERS: dict[str, Callable[[Any], Model]] = {
    **{f"lightgbm.LGBM{task}": lightgbm for task in ("Regressor", "Classifier")},
    **{f"xgboost.XGB{forest}{task}": xgboost for forest in ("", "RF") for task in ("Regressor", "Classifier")},
    **{f"sklearn.HistGradientBoosting{task}": histogram_boosting for task in ("Regressor", "Classifier")},
    **{f"sklearn.{name}": linear for name in LINEAR.split()},
}


def model_of(step: Any) -> Model:
    if kind_of(step) not in READERS:
        allowed = "LightGBM, XGBoost, scikit-learn's histogram gradient boosting, or a linear or logistic model"
        refuse(step, "", f"Allowed as the last step: {allowed}")
    return READERS[kind_of(step)](step)
