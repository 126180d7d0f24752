"""This module reads a YAML file, so that any damage gets a short message."""

from pathlib import Path

from propjudge._model.errors import InputError
from propjudge._storage.files import read_text


def read_mapping(path: Path) -> dict[object, object]:
    """Give the file's mapping, with every scalar as text. A missing or empty file sets nothing."""
    if not path.exists() and not path.is_symlink():
        return {}
    import yaml

    class Loader(yaml.SafeLoader):
        """Guesses no types, which would turn a flag such as `010` or `no` into something else."""

    Loader.yaml_implicit_resolvers = {
        first: [pair for pair in pairs if pair[0].endswith((":null", ":merge"))]
        for first, pairs in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }
    text = read_text(path, limit_mib=4).encode("utf-8", "replace")
    try:
        value = yaml.load(text, Loader)
    except yaml.MarkedYAMLError as error:
        line = f"line {error.problem_mark.line + 1}: " if error.problem_mark else ""
        raise InputError(f"{path} is not valid YAML: {line}{error.problem}") from None
    except (yaml.YAMLError, ValueError, LookupError, AttributeError, RecursionError) as error:
        cause = str(error).partition("\n")[0]
        raise InputError(f"{path} is not valid YAML: {cause}") from None
    if not isinstance(value, dict | None):
        raise InputError(f"{path} must hold `key: value` lines")
    return value or {}
