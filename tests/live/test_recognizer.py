"""The whole pipeline, on a real match that the playbooks have not seen."""

import json
import re
from collections import Counter
from functools import cache

import pytest

from playtell.games.soccer import Soccer
from playtell.games.tanks import Tanks
from playtell.live.recognizer import Recognizer
from playtell.models.errors import PlaytellError
from playtell.offline.learning import MatchLearner
from tests.support.commands import of_type
from tests.support.data import MATCH, demo_playbooks, soccer_match, text_log, truth_rows
from tests.support.soccer import rotate, select

GAME = Soccer()


def stream(match, playbooks=None, **options):
    playbooks = demo_playbooks() if playbooks is None else playbooks
    recognizer = Recognizer(GAME, playbooks, learner=MatchLearner(GAME), **options)
    return [message for frame in match.frames() for message in recognizer.update(frame)], recognizer.close()


@cache
def whole():
    said, closing = stream(soccer_match())
    return said + closing


def test_the_envelope_counts_and_never_goes_back():
    counts = Counter()
    for before, message in zip(whole(), whole()[1:], strict=False):
        counts[before["type"]] += 1
        assert message["seq"] == counts[message["type"]]
        assert message["frame"] >= before["frame"] and message["time"] >= before["time"]
    assert set(counts) == {"status", "action", "forecast", "play", "segments", "strategy", "identity", "routes"}
    assert (whole()[-1]["state"], whole()[-1]["score"]) == ("ended", [2, 1])
    assert json.loads(json.dumps(whole(), allow_nan=False)) == whole()


def test_the_forecast_names_most_receivers():
    forecasts = {(message["side"], message["time"]): message for message in of_type(whole(), "forecast")}
    pairs = [(forecasts[row["side"], int(row["time"])]["receivers"], row["receiver"]) for row in truth_rows("pass")]
    assert sum(max(chances, key=chances.get) == receiver for chances, receiver in pairs) > 0.75 * len(pairs)
    assert all(0.9 < sum(message["receivers"].values()) < 1.001 for message in forecasts.values())


def test_strategies_name_groups_and_do_not_flicker():
    said = of_type(whole(), "strategy", side="l")
    assert 30 < len(said) <= 120
    assert set(said[-1]["tendencies"]) == {"formation", "flank", "line", "pressing"}
    assert sum(map(int, said[-1]["tendencies"]["formation"].split("-"))) == 10
    groups = [group for message in of_type(whole(), "strategy") for group in message["groups"]]
    assert any(re.fullmatch(r"[\d, ]+ and \d+ overloading the \w+ wing since \d+", group["name"]) for group in groups)
    assert {group["run"] for group in groups} > {None}


@pytest.mark.parametrize("size", [123_457, 3_000_001, 5_432_100])
def test_a_cut_log_gives_a_prefix(size):
    said, _ = stream(GAME.parse(text_log(MATCH)[:size], "cut"))
    assert said == whole()[: len(said)]
    assert whole()[len(said)]["frame"] > said[-1]["frame"]


def turned(value, name=""):
    if name in ("from", "to", "centre", "at"):
        return [0 - number for number in value]
    if name == "route":
        return [[time, 0 - x, 0 - y] for time, x, y in value]
    if name == "objects":
        return [turned(route, "route") for route in value]
    if name in ("teams", "score"):
        return value[::-1]
    if isinstance(value, dict):
        return {key: turned(item, key) for key, item in value.items()}
    if isinstance(value, list):
        return [turned(item) for item in value]
    return {"l": "r", "r": "l"}.get(value, value)


def test_turning_the_match_round_turns_the_messages():
    def plain(messages):
        """Within a frame the left side speaks first, and a group lists it first."""
        for group in (group for message in of_type(messages, "segments") for group in message["groups"]):
            group["members"].sort()
        texts = (json.dumps(message | {"seq": 0, "match": ""}) for message in messages)
        return sorted(re.sub(r"-0\.0\b", "0.0", text) for text in texts)

    match = select(soccer_match(), slice(1500))
    assert plain(turned(stream(rotate(match))[0])) == plain(stream(match)[0])


def test_hidden_teams_are_known_by_their_play():
    said, _ = stream(select(soccer_match(), slice(300)), anonymous=True)
    assert of_type(said, "status")[-1]["teams"] == ["", ""]
    for side, team in zip("lr", soccer_match().teams, strict=True):
        assert of_type(said, "identity", side=side)[-1]["candidates"][team] > 0.6


def test_a_team_with_no_playbook_is_unknown_and_its_plays_are_learned():
    said, _ = stream(soccer_match(), demo_playbooks()[:1], sides="l")
    assert of_type(said, "identity")[-1]["candidates"]["unknown"] > 0.6
    assert len(of_type(said, "play", state="completed")) >= 8
    assert any("(seen " in call["text"] for call in of_type(said, "play", state="announced"))
    assert {message.get("side") for message in said} == {None, "l"}


def test_a_playbook_of_another_game_is_refused():
    with pytest.raises(PlaytellError, match="is for soccer, not tanks"):
        Recognizer(Tanks(), demo_playbooks())
