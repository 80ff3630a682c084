"""Writes steps.json: what SciPy, scikit-learn and pybaselines give on small generated inputs.

    python test/oracles/steps.py
"""

import json
from itertools import combinations
from pathlib import Path

import numpy as np
from pybaselines import Baseline
from scipy import ndimage, signal, stats
from scipy.spatial.distance import cdist
from sklearn import metrics, preprocessing
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import Ridge
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier

rng = np.random.default_rng(1650)
POINTS = 60
even = 1000 + 2.0 * np.arange(POINTS)
uneven = 1000 + np.cumsum(rng.integers(1, 4, POINTS)).astype(float)


def spectrum():
    t = np.linspace(0, 1, POINTS)
    bands = sum(rng.uniform(0.5, 1.5) * np.exp(-(((t - at) / 0.04) ** 2)) for at in (0.25, 0.5, 0.8))
    return bands + rng.uniform(0.2, 1) + rng.uniform(0, 1) * t**2 + rng.normal(0, 0.01, POINTS)


spectra = np.array([spectrum() for _ in range(3)]).round(5)
each = lambda f: np.array([f(y) for y in spectra])


def local_polynomial(y, window, order, derivative):
    starts = np.clip(np.arange(POINTS) - window // 2, 0, POINTS - window)
    fit = lambda s: np.polynomial.Polynomial.fit(uneven[s : s + window], y[s : s + window], order)
    return [fit(s).deriv(derivative)(x) for s, x in zip(starts, uneven)]


def scatter_corrected(y, degree):
    trend = np.vander(even - even.mean(), degree + 1)
    fit = np.linalg.lstsq(np.c_[spectra.mean(0), trend], y)[0]
    return (y - trend @ fit[1:]) / fit[0]


def dense_airpls(y, x, lam, solves, anchor):
    """The published algorithm with dense matrices; `anchor` is the end weight of the author's MATLAB code."""
    steps = np.diff(x) / np.diff(x).mean()
    slopes = np.diff(np.eye(POINTS), axis=0) / steps[:, None]
    second = np.diff(slopes, axis=0) / np.sqrt((steps[1:] + steps[:-1]) / 2)[:, None]
    ends = (np.arange(1, POINTS + 1) <= np.ceil(POINTS / 10)) | (np.arange(1, POINTS + 1) >= np.floor(0.9 * POINTS))
    w = np.ones(POINTS)
    for t in range(1, solves + 1):
        d = y - np.linalg.solve(np.diag(w) + lam * second.T @ second, w * y)
        deficit = -d[d < 0].sum()
        if deficit < 0.001 * abs(y).sum() or (d < 0).sum() < 2:
            break
        w = np.where(d < 0, np.exp(t * abs(d) / deficit), anchor * ends)
    return d


def moments(x, order):
    q, r = np.linalg.qr(np.polynomial.legendre.legvander((x - x.mean()) / np.ptp(x) * 2, order))
    return spectra @ (q * np.sign(np.diag(r)))


def step(source, spec, expected, axis="even"):
    return {"source": source, "spec": spec, "axis": axis, "expected": expected}


steps = [
    *(step("SciPy", {"type": "savitzky-golay", "window": w, "order": o, "derivative": d}, signal.savgol_filter(spectra, w, o, d, delta=2))
      for w, o, d in ((9, 2, 0), (9, 2, 1), (15, 4, 2))),
    step("SciPy", {"type": "savitzky-golay", "spacing": "even"}, signal.savgol_filter(spectra, 9, 2), "uneven"),
    *(step("NumPy", {"type": "savitzky-golay", "order": 3, "derivative": d}, each(lambda y: local_polynomial(y, 9, 3, d)), "uneven")
      for d in (0, 2)),
    step("pybaselines", {"type": "airpls", "lambda": 1e3}, each(lambda y: y - Baseline(even).airpls(y, lam=1e3)[0])),
    step("NumPy", {"type": "airpls", "lambda": 1e3}, each(lambda y: dense_airpls(y, uneven, 1e3, 51, 0)), "uneven"),
    step("NumPy", {"type": "airpls", "lambda": 1e4, "ends": "anchored", "iterations": 19}, each(lambda y: dense_airpls(y, even, 1e4, 20, 0.05))),
    step("pybaselines", {"type": "modpoly", "degree": 4}, each(lambda y: y - Baseline(uneven).modpoly(y, 4, use_original=True)[0]), "uneven"),
    step("pybaselines", {"type": "rubber-band"}, each(lambda y: y - Baseline(uneven).rubberband(y)[0]), "uneven"),
    step("NumPy", {"type": "msc"}, each(lambda y: scatter_corrected(y, 0))),
    step("NumPy", {"type": "emsc", "degree": 2}, each(lambda y: scatter_corrected(y, 2))),
    step("SciPy", {"type": "snv"}, stats.zscore(spectra, axis=1, ddof=1)),
    step("NumPy", {"type": "offset"}, each(lambda y: y - y.min())),
    step("scikit-learn", {"type": "normalise", "method": "vector"}, preprocessing.normalize(spectra)),
    step("NumPy", {"type": "normalise", "method": "mean"}, each(lambda y: y / y.mean())),
    step("NumPy", {"type": "normalise", "method": "area"}, each(lambda y: y / np.trapezoid(y, uneven)), "uneven"),
    step("NumPy", {"type": "normalise", "method": "band", "band": [1050, 1070]}, each(lambda y: y / y[25:36].max())),
    step("SciPy", {"type": "scale", "method": "unit"}, stats.zscore(spectra, ddof=1)),
    step("NumPy", {"type": "scale", "method": "pareto"}, (spectra - spectra.mean(0)) / spectra.std(0, ddof=1) ** 0.5),
    step("scikit-learn", {"type": "scale", "method": "range"}, preprocessing.minmax_scale(spectra)),
    step("NumPy", {"type": "range", "ranges": [[1100, 1090], [1000, 1004]]}, spectra[:, [0, 1, 2, *range(45, 51)]]),
    step("NumPy", {"type": "resample", "step": 2.5}, each(lambda y: np.interp(np.arange(uneven[0], uneven[-1] + 1e-9, 2.5), uneven, y)), "uneven"),
    step("NumPy", {"type": "tchebichef", "order": 20}, moments(even, 20)),
    step("NumPy", {"type": "tchebichef", "order": 20}, moments(uneven, 20), "uneven"),
]


def slopes(reach):
    smooth = lambda y: ndimage.gaussian_filter1d(y, 2, order=1, truncate=reach)
    return smooth(spectra) / smooth(even)[POINTS // 2]


among = lambda x, metric, **options: cdist(x, x, metric, **options)
running = np.cumsum(spectra / spectra.sum(1, keepdims=True), 1)
measures = {
    "euclidean": among(spectra, "euclidean"),
    "manhattan": among(spectra, "cityblock"),
    "minkowski": among(spectra, "minkowski", p=5),
    "shape": among(slopes(4), "cityblock"),
    "dshape": among(slopes(3) / slopes(3).max(1, keepdims=True), "cityblock"),
    "correlation": among(spectra, "correlation"),
    "spearman": 1 - stats.spearmanr(spectra.T).statistic,
    "cosine": among(spectra, "cosine"),
    "spectral-angle": np.arccos(1 - among(spectra, "cosine")),
    "kolmogorov-smirnov": among(running, "chebyshev"),
    "bray-curtis": among(spectra, "braycurtis"),
    "chi-squared": -metrics.pairwise.additive_chi2_kernel(spectra),
    "derivative-correlation": among(slopes(4), "correlation"),
    "earth-mover": among(spectra, lambda u, v: stats.wasserstein_distance(range(POINTS), range(POINTS), u, v)),
}

# Three overlapping classes. Variable 0 is a noisy sum of 1 and 2, so stepwise selection enters it and later removes it.
labels = np.arange(90) % 3
features = rng.normal(size=(90, 12))
features[:, 2] -= 0.7 * features[:, 1]
features[:, 1:3] += labels[:, None] * 0.7
features[:, 3] += labels == 1
features[:, 0] = features[:, 1] + features[:, 2] + 0.9 * features[:, 0]
features = features.round(4)
TRAINING = 60
x, y, held = features[:TRAINING], labels[:TRAINING], features[TRAINING:]


def stepwise(x, y):
    """Every candidate model refitted from scratch, by Wilks' lambda."""
    classes = len(set(y))
    within = x - np.array([x[y == k].mean(0) for k in y])
    wilks = lambda s: np.linalg.det(within[:, s].T @ within[:, s]) / np.linalg.det((x - x.mean(0))[:, s].T @ (x - x.mean(0))[:, s])

    def p_value(others, j):
        freedom = len(y) - classes - len(others)
        return stats.f.sf((wilks(others) / wilks(others + [j]) - 1) * freedom / (classes - 1), classes - 1, freedom)

    chosen, removed = [], []
    while True:
        p, j = min((p_value(chosen, j), j) for j in range(x.shape[1]) if j not in chosen)
        if p < 0.05:
            chosen.append(j)
            continue
        p, j = max((p_value([k for k in chosen if k != j], j), j) for j in chosen)
        if p <= 0.1:
            return {"columns": sorted(chosen), "removed": removed}
        chosen.remove(j)
        removed.append(j)


def lda(count):
    return LinearDiscriminantAnalysis(solver="lsqr", shrinkage=0.1, priors=[1 / 3] * 3).fit(x[:count], y[:count]).predict_proba(held)


def max_t(first, second):
    """Exact, over every way of dividing the rows."""
    largest = lambda a, b: abs(stats.ttest_ind(a, b).statistic).max()
    both = np.r_[first, second]
    null = np.array([largest(both[list(c)], np.delete(both, c, 0)) for c in combinations(range(len(both)), len(first))])
    t = stats.ttest_ind(first, second).statistic
    return {"first": first, "second": second, "t": t, "pValues": (null[:, None] >= abs(t) - 1e-9).mean(0)}


def ridge_without_each_patient():
    """Refitted for each patient, on the linear and on a radial kernel, at 0.1 of the mean squared distance from the centre."""
    patients, targets = np.arange(20) * 2 // 3, np.eye(3)[y[:20]] - 1 / 3
    weights = 20 / 3 / np.bincount(y[:20])[y[:20]]
    result = {"patients": patients, "targets": targets, "weights": weights}
    for name, kernel in (("linear", x[:20] @ x[:20].T), ("radial", metrics.pairwise.rbf_kernel(x[:20], gamma=0.02))):
        values, vectors = np.linalg.eigh(kernel)
        z = vectors * np.sqrt(values.clip(0))
        size = np.average(((z - np.average(z, 0, weights)) ** 2).sum(1), weights=weights)
        fit = lambda rows: Ridge(0.1 * size).fit(z[rows], targets[rows], weights[rows])
        # Less what a fit with no features would predict, which is the tilt in the classes that leaving a patient out causes.
        held_out = [fit(patients != p).predict(z[[i]])[0] - np.average(targets[patients != p], 0, weights[patients != p]) for i, p in enumerate(patients)]
        result[name] = {"kernel": kernel, "fitted": fit(patients >= 0).predict(z), "errors": np.array(held_out) - targets}
    return result


pca = PCA(3).fit(x)
scores = (rng.random((40, 3)) + 0.4 * np.eye(3)[truth := rng.choice(3, 40, p=[0.5, 0.3, 0.2])]).round(1)
called, dummy = scores.argmax(1), np.eye(3)[truth]
precision, recall, f1, _ = metrics.precision_recall_fscore_support(truth, called, average="macro")
false_rate, true_rate, _ = metrics.roc_curve(truth == 0, scores[:, 0], drop_intermediate=False)

oracle = {
    "axes": {"even": even, "uneven": uneven}, "spectra": spectra, "steps": steps, "measures": measures,
    "table": {"features": features, "labels": labels, "training": TRAINING},
    "pca": {"scores": pca.transform(held), "explained": pca.explained_variance_ratio_},
    "stepwise": {"threeClasses": stepwise(features, labels), "twoClasses": stepwise(features[labels != 1], labels[labels != 1])},
    "lda": {"tall": lda(59), "wide": lda(10)},
    "tTests": max_t(x[y == 2][:7], x[y == 0][:5]),
    "ridge": ridge_without_each_patient(),
    "knn": KNeighborsClassifier(5).fit(x, y).predict_proba(held),
    "naiveBayes": GaussianNB().fit(x, y).predict_joint_log_proba(held),
    "randomForest": RandomForestClassifier(2000, random_state=0).fit(x, y).predict_proba(held),
    "merit": {
        "truth": truth, "scores": scores, "confusion": metrics.confusion_matrix(truth, called),
        "roc": {"falsePositiveRate": false_rate[1:], "recall": true_rate[1:]},
        "figures": {
            "accuracy": metrics.accuracy_score(truth, called), "balancedAccuracy": metrics.balanced_accuracy_score(truth, called),
            "precision": precision, "recall": recall, "f1": f1,
            "specificity": np.mean([metrics.recall_score(truth != k, called != k) for k in range(3)]),
            "auroc": metrics.roc_auc_score(dummy, scores), "auprc": metrics.average_precision_score(dummy, scores),
        },
    },
}
plain = lambda array: np.vectorize(lambda v: float(f"{v:.11g}"))(array).tolist() if array.dtype == float else array.tolist()
Path(__file__).with_suffix(".json").write_text(json.dumps(oracle, default=plain, separators=(",", ":")) + "\n")
