"""A program written against any release keeps working."""

import pytest

from reference import surface


def test_the_surface_keeps_all_that_was_promised_and_promises_all_that_it_has():
    promised, current = surface.promised(), surface.current()
    assert surface.breaks(promised, current) == [], "Programs rely on these. Put them back."
    added = [name for name in current if current[name] != promised.get(name)]
    assert not added, "The surface has grown. If that is meant to last, run `nox -s generate`."


@pytest.mark.parametrize(
    ("new", "breaks"),
    [
        ({"f": ["0:a", "1:b", "c"], "g": ["x!"]}, []),
        ({}, ["f is gone"]),
        ({"f": ["0:a!"]}, ["f has lost 1:b"]),
        ({"f": ["0:a!", "1:c", "2:b"]}, ["f has lost 1:b"]),
        ({"f": ["0:a!", "1:b!", "c!"]}, ["f now needs 1:b!", "f now needs c!"]),
    ],
)
def test_what_counts_as_a_break(new, breaks):
    assert surface.breaks({"f": ["0:a!", "1:b"]}, new) == breaks
