from dataclasses import replace

from rules.body.menu_import import plan_menu
from rules.core.menu import STARTER_MENU, MenuItem

ONIGIRI, DANGO, MISO = MENU = STARTER_MENU[:3]
RAMEN = MenuItem(name="Ramen", kind="dish", hea=7, price=3)


def test_a_plan_says_what_is_added_changed_removed_and_left():
    dearer = replace(ONIGIRI, price=9, sample=False)
    plan = plan_menu(MENU, [RAMEN, replace(MISO, sample=False), dearer], replace_all=True)
    assert plan.added == [replace(RAMEN, slot=1)]
    assert plan.unchanged == [replace(MISO, slot=2)]
    assert plan.changed == [(ONIGIRI, replace(dearer, slot=3))]
    assert plan.removed == [DANGO]


def test_a_sample_that_is_only_taken_off_sale_stays_a_sample():
    plan = plan_menu(MENU, [replace(DANGO, on_sale=False, sample=False)], replace_all=False)
    assert plan.menu == (ONIGIRI, replace(DANGO, on_sale=False), MISO)
