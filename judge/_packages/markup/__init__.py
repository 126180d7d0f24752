"""This package turns Markdown into TeX and back, for the statements of packages."""
