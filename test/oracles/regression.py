"""Writes regression.json: what R's pls package and LIBSVM (through scikit-learn) give on small generated inputs.

    python test/oracles/regression.py        (needs Rscript with the pls package)
"""

import json
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from sklearn.svm import SVR

R_PLS = """
suppressMessages(library(pls))
read <- function(name) as.matrix(read.table(name))
save <- function(value, name) write(format(as.vector(value), digits = 15), name, ncolumns = 1)
x <- read("x"); y <- read("y"); held <- read("held")
fit <- plsr(y ~ x, ncomp = 6, validation = "LOO")
save(predict(fit, held, ncomp = 6), "predicted")
save(coef(fit, ncomp = 6), "coefficients")
save(RMSEP(fit, estimate = "CV", intercept = FALSE)$val, "errors")
"""

rng = np.random.default_rng(1080)
amounts = rng.uniform(1, 10, (38, 3))
bands = np.exp(-(((np.arange(16) - np.array([[4], [7], [11]])) / 2.5) ** 2))
spectra = np.round(np.tanh(amounts / 12) @ bands + rng.normal(0, 0.01, (38, 16)), 4)
x, held, y = spectra[:30], spectra[30:], np.round(amounts[:30, 1], 2)

with tempfile.TemporaryDirectory() as folder:
    for name, value in {"x": x, "y": y, "held": held}.items():
        np.savetxt(Path(folder, name), value)
    subprocess.run(["Rscript", "-e", R_PLS], cwd=folder, check=True)
    pls = {name: np.loadtxt(Path(folder, name)).tolist() for name in ("predicted", "coefficients", "errors")}


def svr(kernel, cost, gamma, epsilon):
    """On features of total variance 1 and a standardised quantity."""
    size, spread = np.sqrt(x.var(0).sum()), y.std(ddof=1)
    machine = SVR(kernel=kernel, C=cost, gamma=gamma, epsilon=epsilon, tol=1e-9).fit((x - x.mean(0)) / size, (y - y.mean()) / spread)
    predicted = y.mean() + spread * machine.predict((held - x.mean(0)) / size)
    return {"settings": {"kernel": kernel, "cost": cost, "gamma": gamma, "epsilon": epsilon}, "predicted": predicted.tolist()}


machines = [svr("rbf", 0.5, 1, 0.1), svr("rbf", 30, 0.3, 0.02), svr("rbf", 3000, 0.03, 0.02), svr("linear", 10, 1, 0.05)]
found = {"x": x.tolist(), "y": y.tolist(), "held": held.tolist(), "pls": pls, "svr": machines}
Path(__file__).with_name("regression.json").write_text(json.dumps(found, separators=(",", ":")) + "\n")
