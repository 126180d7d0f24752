"""These values say what a search checked, and which property a submission broke."""

from dataclasses import dataclass, replace


@dataclass(frozen=True, kw_only=True)
class Checked:
    """A search held a submission to this, on so many inputs."""

    name: str
    """This is a property's name, or that of a check such as `limits` or `determinism`."""
    description: str
    inputs: int
    skipped: str = ""
    """If a stated property applied to no input, this says why it did not to the first."""

    def plus(self, other: "Checked") -> "Checked":
        inputs = self.inputs + other.inputs
        return replace(self, inputs=inputs, skipped="" if inputs else self.skipped or other.skipped)


@dataclass(frozen=True, kw_only=True)
class PropertyRun:
    """A property had the submission run on this input. Both texts may be cut at the end."""

    label: str
    input: str
    output: str
    input_cut: int = 0
    output_cut: int = 0
    input_file: str | None = None


@dataclass(frozen=True, kw_only=True)
class BrokenProperty:
    name: str
    runs: tuple[PropertyRun, ...]
    """The first is on the failure's own input."""
