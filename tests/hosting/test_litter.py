import gc
import weakref

from nvs_site.server.bridge import LITTER_BYTES, Litter


class Refusal:
    def __init__(self):
        self.traceback = self


def test_what_a_large_request_left_in_a_cycle_is_freed_before_the_next():
    litter = Litter()
    gc.disable()
    try:
        left = weakref.ref(Refusal())
        litter.make_room_for(100)
        litter.make_room_for(LITTER_BYTES)
        assert left()
        litter.make_room_for(100)
        assert not left()
    finally:
        gc.enable()
