"""Writes test/fixtures/matlab with SciPy: the cohort of test/formats/tables/small-cohort.ts, as people keep it in MATLAB."""
from pathlib import Path

import numpy as np
from scipy.io import savemat

FOLDER = Path(__file__).parent.parent / "fixtures" / "matlab"
ROWS = range(24)
axis = np.arange(1000, 1120, 10)
X = np.array([[round(0.1 + 0.001 * row + 0.002 * point**2, 4) for point in range(12)] for row in ROWS])
patients = [f"P{row // 3 + 1:02}" for row in ROWS]
labels = ["case" if row // 3 % 2 else "control" for row in ROWS]
cells = lambda texts: np.array(texts, dtype=object)
is_case = np.array(labels) == "case"

for name, variables in {
    "structure": {"data": {"spectra": X, "wn": axis, "patient": cells(patients), "class": cells(labels)}, "laser": 785},
    "in-columns": {"A": X.T, "shift": axis.astype("int16"), "ids": np.array(patients), "diagnosis": np.array(labels)},
    "structure-array": {"X": X, "wn": axis, "info": np.array(list(zip(patients, labels)), [("subject", "O"), ("group", "O")])},
    "matrix-per-class": {"control": X[~is_case].T, "case": X[is_case].T, "wave_number": axis},
    "no-axis": {"X": X, "y": is_case},
}.items():
    savemat(FOLDER / f"{name}.mat", variables, do_compression=name != "in-columns")
