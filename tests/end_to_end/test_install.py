"""What `pyproject.toml` installs where."""

import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]


@pytest.mark.parametrize(
    ("machine", "python", "has_window"),
    [
        ("x86_64", "3.11", True),
        ("AMD64", "3.13", True),
        ("arm64", "3.13", True),
        ("ARM64", "3.13", True),  # Windows says so even of an x64 Python
        ("aarch64", "3.12", False),
        ("x86_64", "3.14", False),
    ],
)
def test_the_window_is_left_out_only_where_it_has_no_wheel(machine, python, has_window):
    place = {"platform_machine": machine, "python_version": python}
    wanted = map(Requirement, PROJECT["dependencies"])
    names = {each.name for each in wanted if not each.marker or each.marker.evaluate(place)}
    assert python in SpecifierSet(PROJECT["requires-python"])
    assert ("arcade" in names) == has_window
