"""In yardsticks, for a median."""

SHEET = 5
SHEET_WITH_100_ITEMS = 10
BOARD_OF_6 = 5
BOARD_OF_60 = 20
ACTION = 8  # with the updated sheet in its reply
API_ACTION = 5
SKIP_FOR_ONE = 10
SKIP_FOR_SIX = 20
ATTACK = 12  # in a fight of up to 20
