"""Softmax regression in NumPy, written to be read."""

from . import datasets
from .conformal import class_thresholds, conformal_threshold
from .derivatives import gradient, hessian, numerical_gradient
from .encoding import one_hot
from .generative import fit_discriminant, fit_naive_bayes
from .inference import (
    likelihood_ratio_test,
    parameter_covariance,
    probability_interval,
    standard_errors,
)
from .information import cross_entropy, entropy, kl_divergence, self_information
from .loss import cross_entropy_loss, objective
from .metrics import (
    Reliability,
    accuracy,
    accuracy_interval,
    confusion_matrix,
    expected_calibration_error,
    fit_temperature,
    reliability,
)
from .model import log_softmax, logits, logsumexp, predict, predict_proba, softmax
from .network import hidden_features, network_gradient, random_network
from .optimize import Path, gradient_descent, sgd
from .ordinal import OrdinalModel, fit_ordinal, ordinal_log_proba
from .priors import shift_prior
from .sampling import top_k, top_p
from .solver.fitting import ConvergenceWarning, Model, fit
from .solver.iteration import Progress

__all__ = [
    "ConvergenceWarning",
    "Model",
    "OrdinalModel",
    "Path",
    "Progress",
    "Reliability",
    "accuracy",
    "accuracy_interval",
    "class_thresholds",
    "conformal_threshold",
    "confusion_matrix",
    "cross_entropy",
    "cross_entropy_loss",
    "datasets",
    "entropy",
    "expected_calibration_error",
    "fit",
    "fit_discriminant",
    "fit_naive_bayes",
    "fit_ordinal",
    "fit_temperature",
    "gradient",
    "gradient_descent",
    "hessian",
    "hidden_features",
    "kl_divergence",
    "likelihood_ratio_test",
    "log_softmax",
    "logits",
    "logsumexp",
    "network_gradient",
    "numerical_gradient",
    "objective",
    "one_hot",
    "ordinal_log_proba",
    "parameter_covariance",
    "predict",
    "predict_proba",
    "probability_interval",
    "random_network",
    "reliability",
    "self_information",
    "sgd",
    "shift_prior",
    "softmax",
    "standard_errors",
    "top_k",
    "top_p",
]
