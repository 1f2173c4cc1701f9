"""Prints pip's default package index, which is the widget's default too."""

from pip._internal.models.index import PyPI

print(PyPI.simple_url)
