import pytest

from rules.core.frozen import replace
from tests.rules.helpers import a_character


def test_a_copy_works_out_its_own_values_and_leaves_the_original_alone():
    akira = a_character()
    assert akira.effective["str"] == 4
    assert (replace(akira, base_str=9).effective["str"], akira.effective["str"]) == (9, 4)


def test_a_misspelt_field_is_an_error():
    with pytest.raises(TypeError, match="haa"):
        replace(a_character(), haa=1)
