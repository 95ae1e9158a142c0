"""Commands that are told to stop."""

import os
import signal
import sys
import time

import psutil
import pytest

from playtell.live.subscriber import Subscriber
from playtell.models.playbook import Playbook
from tests.support.commands import PATIENCE, refusal, running
from tests.support.data import MATCH, SYNCH
from tests.support.sockets import free_address, wait_until

LOG = SYNCH / "match.rcg.xz"


def test_a_terminated_watch_says_its_last_status_and_saves_what_it_learned(tmp_path):
    options = "--side=l", "--speed=30", "--no-dashboard", "--save-learned", tmp_path
    with (
        Subscriber(free_address()) as subscriber,
        running("watch", MATCH, *options, "--publish", subscriber.address) as watch,
    ):
        wait_until(lambda: subscriber.status and subscriber.status["time"] > 500, PATIENCE)
        watch.terminate()
        assert watch.wait(PATIENCE) == 128 + signal.SIGTERM
        wait_until(lambda: subscriber.ended)
    assert subscriber.status["time"] < 6000
    assert Playbook.load(tmp_path / "HELIOS2015.playbook").matches[0].actions


@pytest.mark.skipif(sys.platform != "linux", reason="needs a folder that not even root can write to")
def test_a_folder_that_cannot_be_written_is_found_before_the_match():
    assert "/proc: cannot hold the learned playbooks" in refusal("watch", LOG, "--save-learned", "/proc")


@pytest.mark.parametrize(("ending", "delay"), [(signal.SIGINT, 0), (signal.SIGTERM, 0.5), (signal.SIGKILL, 0.5)])
def test_a_stopped_training_leaves_no_worker(tmp_path, ending, delay):
    """Ctrl-C goes to the whole process group, here while the workers are still starting."""
    options = "--team=CYRUS_base", "--jobs=2", "--no-cache", "-o", tmp_path / "a.playbook"
    with running("train", MATCH, LOG, *options, start_new_session=True) as train:
        parent = psutil.Process(train.pid)
        wait_until(lambda: any("LokyProcess" in " ".join(child.cmdline()) for child in parent.children()), PATIENCE)
        time.sleep(delay)
        family = parent.children(recursive=True)
        (os.killpg if ending == signal.SIGINT else os.kill)(train.pid, ending)
        complaints = train.communicate(timeout=60)[1]
    wait_until(lambda: all(not child.is_running() or child.status() == psutil.STATUS_ZOMBIE for child in family))
    assert ending == signal.SIGKILL or complaints == ""
    assert not list(tmp_path.iterdir())
