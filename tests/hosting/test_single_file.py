import threading
from concurrent.futures import ThreadPoolExecutor, wait

from nvs_site.database.single_file import SingleFile

NEVER = 60


def test_a_job_waits_for_the_one_before_it():
    file = SingleFile(overtaken_after_s=NEVER)

    def first():
        second = pool.submit(file.run, lambda: "done")
        assert not wait([second], 0.05).done
        return second

    with ThreadPoolExecutor(1) as pool:
        assert file.run(first).result(5) == "done"


def test_one_that_is_stuck_is_overtaken():
    file, overtaken = SingleFile(overtaken_after_s=0.01), threading.Event()
    with ThreadPoolExecutor(1) as pool:
        assert file.run(lambda: pool.submit(file.run, overtaken.set) and overtaken.wait(5))


def test_one_that_waits_for_the_disk_lets_the_next_pass_and_then_takes_its_place_again():
    file = SingleFile(overtaken_after_s=NEVER)

    def first():
        with file.stepping_aside():
            assert pool.submit(file.run, lambda: "done").result(5) == "done"
        assert not wait([pool.submit(file.run, list)], 0.05).done

    with ThreadPoolExecutor(1) as pool:
        file.run(first)
