"""A reader's backlog, on a made-up clock."""

from playtell.live.streams.backlog import Backlog


def stream(cycles):
    """What a match publishes in each tenth of a second."""
    for cycle in range(cycles):
        kinds = [("forecast", "l"), ("forecast", "r")]
        kinds += [("segments", None), ("routes", "l"), ("routes", "r")] * (cycle % 5 == 0)
        kinds += [("status", None), ("action", "l")] * (cycle % 10 == 0) + [("play", "l")] * (cycle % 40 == 0)
        yield cycle, [{"type": kind, "side": side, "time": cycle} for kind, side in kinds]


def read(cycles, every, fresh_for=0.5):
    """Each message that a reader gets, with its age in cycles."""
    backlog, got = Backlog(fresh_for), []
    for cycle, messages in stream(cycles):
        for message in messages:
            backlog.add(message, cycle / 10)
        while (not every or cycle % every == 0) and (message := backlog.take(cycle / 10)):
            got.append((message, cycle - message["time"]))
            if every:
                break
    return got


def test_a_reader_that_keeps_up_gets_everything_in_order():
    assert [message for message, _ in read(200, 0)] == [one for _, messages in stream(200) for one in messages]


def test_a_slow_reader_gets_fresh_forecasts_and_every_event_and_falls_no_further_behind():
    got = read(6000, every=4)
    forecasts = [age for message, age in got if message["type"] == "forecast"]
    assert len(forecasts) > 200 and max(forecasts) == 0
    assert {message["type"] for message, _ in got[-30:]} == {
        "forecast",
        "segments",
        "routes",
        "status",
        "action",
        "play",
    }
    actions = [message["time"] for message, _ in got if message["type"] == "action"]
    assert actions == list(range(0, 10 * len(actions), 10)) and len(actions) >= 594
    assert max(age for _, age in got) <= 60


def test_news_in_a_status_is_never_replaced():
    backlog, states = Backlog(0.5), ["live", "live", "silent", "live", "live", "ended"]
    for second, state in enumerate(states):
        backlog.add({"type": "status", "state": state, "time": second}, second)
    assert [message["time"] for message in iter(lambda: backlog.take(9), None)] == [1, 2, 4, 5]
