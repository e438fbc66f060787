import pytest

from featroll.core.errors import InvalidInput
from featroll.core.tables import check_ranges


@pytest.mark.parametrize(
    ("second", "fault"), [((7, 9), "leaves a gap after"), ((5, 9), "overlaps"), ((6, 4), "runs backward")]
)
def test_ranges_must_meet_exactly(second, fault):
    check_ranges({"first": (1, 5), "second": (6, None)})
    with pytest.raises(InvalidInput, match=fault) as raised:
        check_ranges({"first": (1, 5), "second": second})
    assert raised.value.field == "second"
