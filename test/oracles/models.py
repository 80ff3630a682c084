"""Writes models.json: what R's pls package, LIBSVM (through scikit-learn) and SciPy give on small generated inputs.

    python test/oracles/models.py        (needs Rscript with the pls package)
"""

import json
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.spatial.distance import cdist
from scipy.special import log_softmax
from sklearn.svm import SVC

rng = np.random.default_rng(1540)
COMPONENTS = 4

R_PLS = """
suppressMessages(library(pls))
read <- function(name) as.matrix(read.table(name))
save <- function(value, name) write.table(format(unclass(value), digits = 15), name, quote = FALSE, row.names = FALSE, col.names = FALSE)
x <- read("x"); y <- read("y"); held <- read("held"); count <- %d
nipals <- plsr(y ~ x, ncomp = count, method = "oscorespls", validation = "LOO", tol = 1e-14, maxit = 10000)
save(predict(nipals, held, ncomp = count)[, , 1], "predicted")
save(apply(nipals$residuals^2, 3, sum), "rss")
save(colSums(nipals$validation$PRESS), "press")
save(nipals$loading.weights, "weights")
save(nipals$Yloadings, "y_loadings")
save(nipals$scores, "scores")
save(nipals$projection, "projection")
save(predict(plsr(y ~ x, ncomp = count, method = "simpls"), held, type = "scores"), "simpls")
"""


def draw(labels, width):
    centres = np.random.default_rng(width).normal(0, 0.7, (3, width))
    mixing = np.random.default_rng(0).normal(0, 0.4, (width, width)) + np.eye(width)
    return ((centres[labels] + rng.normal(size=(len(labels), width))) @ mixing).round(4)


def pls(labels):
    x, held, y = draw(labels, 12), draw(labels[:5], 12), np.eye(labels.max() + 1)[labels]
    with tempfile.TemporaryDirectory() as folder:
        for name, value in {"x": x, "y": y, "held": held}.items():
            np.savetxt(Path(folder) / name, value)
        subprocess.run(["Rscript", "-e", R_PLS % COMPONENTS], cwd=folder, check=True)
        r = {path.name: np.loadtxt(path) for path in Path(folder).iterdir()}
    total = ((y - y.mean(0)) ** 2).sum()
    falls = r["y_loadings"] ** 2 * (r["scores"] ** 2).sum(0)
    unit_weights = r["weights"] / np.linalg.norm(r["weights"], axis=0)
    parts = np.abs(r["projection"][:, None, :] * r["y_loadings"][None])
    importance = (parts * (falls / falls.sum(1, keepdims=True))).sum(2)
    return {
        "x": x, "labels": labels, "held": held, "predicted": r["predicted"], "simpls": r["simpls"],
        "r2": 1 - r["rss"] / total, "q2": 1 - r["press"] / total,
        "vip": np.sqrt(x.shape[1] * (unit_weights**2 @ falls.sum(0)) / falls.sum()),
        "coefficient": (100 * (importance - importance.min()) / np.ptp(importance)).mean(1),
    }


def svm():
    labels = np.repeat([0, 1, 2], [9, 14, 18])
    x, held = draw(labels, 4) / 2, draw(labels[::6], 4) / 2
    fit = lambda rows, target, **settings: SVC(tol=1e-9, **settings).fit(rows, target)
    settings = {"rbf": {"gamma": 0.4}, "linear": {}, "poly": {"gamma": 0.3, "degree": 3, "coef0": 1}, "sigmoid": {"gamma": 0.02, "coef0": -0.2}}
    left_out = lambda row, k: fit(np.delete(x, row, 0), np.delete(labels == k, row), C=5, gamma=0.4).decision_function(x[[row]])[0]
    return {
        "x": x, "labels": labels, "held": held,
        "againstRest": {
            kernel: np.transpose([fit(x, labels == k, C=5, kernel=kernel, class_weight="balanced", **given).decision_function(held) for k in range(3)])
            for kernel, given in settings.items()
        },
        "pairwise": -fit(x, labels, C=5, gamma=0.4, decision_function_shape="ovo").decision_function(held),
        "leftOut": [[left_out(row, k) for k in range(3)] for row in range(len(x))],
    }


def kennard_stone():
    x = draw(np.zeros(20, int), 5)
    distances = cdist(x, x)
    chosen = sorted(np.unravel_index(distances.argmax(), distances.shape))
    while len(chosen) < 13:
        chosen.append(distances[chosen].min(0).argmax())
    return {"x": x, "chosen": np.array(chosen)}


def calibration():
    """The penalised likelihood that docs/validation.md describes, minimised by BFGS."""
    truth = np.repeat([0, 1, 2], [8, 15, 25])
    scores = (1.5 * np.eye(3)[truth] + rng.normal(size=(len(truth), 3)) + [0.5, 0, 0]).round(4)
    centred = scores - scores.mean(1, keepdims=True)
    reach = 4 * np.median(np.abs(centred).max(1))
    tamed, sizes = centred / np.hypot(1, centred / reach), np.bincount(truth)[truth][:, None]
    targets = np.where(np.eye(3)[truth] == 1, (sizes + 1) / (sizes + 2), 1 / (2 * (sizes + 2)))
    logs = lambda p: log_softmax(p[0] * tamed + p[1:], axis=1)
    loss = lambda p: -(len(truth) / (3 * sizes) * targets * logs(p)).sum() + (p[1:] ** 2).sum() / (2 * 0.25**2)
    return {"truth": truth, "scores": scores, "probabilities": np.exp(logs(minimize(loss, np.zeros(4), tol=1e-10).x))}


expected = {
    "pls": {"two classes": pls(np.arange(24) % 2), "three classes": pls(np.arange(27) % 3)},
    "svm": svm(),
    "kennardStone": kennard_stone(),
    "calibration": calibration(),
}
text = json.dumps(expected, default=lambda value: np.round(value, 10).tolist(), separators=(",", ":"))
Path(__file__).with_name("models.json").write_text(text + "\n")
