"""These are the checks that a run is held to. Properties add their own."""

from propjudge._model.checks import Checked


def _check(name: str, description: str) -> Checked:
    return Checked(name=name, description=description, inputs=1)


LIMITS = _check("limits", "it did not crash, and kept within the limits")
REFERENCE = _check("reference", "its output agreed with the reference's")
SAMPLES = _check("samples", "its output agreed with the sample's answer")
STORED_ANSWERS = _check("answers", "its output agreed with the stored answer")
CHECKER = _check("checker", "the checker accepted its output, with no answer to go by")
SANITIZERS = _check("sanitizers", "they found no undefined behaviour")
PYPY = _check("pypy", "it passed under PyPy, on inputs that may be too costly for CPython")
