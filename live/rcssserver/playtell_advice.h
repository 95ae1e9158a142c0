// A player's end of playtell: it reads the coach's advice, keeps what still holds, and says where to stand.
// docs/team/players.md tells how to use it, and advice.py is its twin in Python.
// It needs only the standard library of C++14, so copy it into your team. MIT licence.

#ifndef PLAYTELL_ADVICE_H
#define PLAYTELL_ADVICE_H

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <map>
#include <memory>
#include <set>
#include <sstream>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

namespace playtell {

// ---- The wire ----

using Pairs = std::vector<std::pair<int, int>>;

// Metres, as our players see the pitch: our goal is at x = -52.5.
struct Point {
    double x = 0, y = 0;
};

// A way to play: a name that selects one of the team's own, numbers, or both. With neither, the team's default.
struct Tactic {
    std::string name;
    std::map<std::string, double> numbers;
};

// Standing advice, or with a taker the forecast for the opponents' set play. Lists begin with the likeliest.
struct Advice {
    int cycles = 0;   // how long it holds
    int taker = 0;    // 0 in standing advice
    int danger = -1;  // the percent chance of a shot within 50 cycles, or -1
    bool has_target = false;
    int x = 0, y = 0;  // where the pass is expected. Our goal is at x = -52.5
    Pairs marks;       // our player, and the opponent to mark
    Pairs lanes;       // passes to cut: from which opponent to which
    Pairs receivers;   // an opponent, and the percent chance that the pass goes to it
    std::map<std::string, std::string> tendencies;
    std::vector<std::pair<int, Point>> places;  // our player, and where to stand
    bool has_tactic = false;
    Tactic tactic;  // it holds until the next one, whatever `cycles` is
};

namespace detail {

// The numbers in "7>-9.5". None if any is malformed, or has a fraction where they must be whole.
inline std::vector<double> numbers_in(const std::string& text, bool whole) {
    std::vector<double> numbers;
    for (const char* at = text.c_str();; ++at) {
        const char* const first = at;
        const std::size_t digits = std::strspn(at += *at == '-', "0123456789");
        at += digits;
        const std::size_t decimals = !whole && *at == '.' ? std::strspn(at + 1, "0123456789") : 0;
        if (decimals) at += 1 + decimals;
        if (digits < 1 || digits > 6 || decimals > 3 || (*at && *at != '>')) return {};
        numbers.push_back(std::strtod(first, nullptr));
        if (!*at) return numbers;
    }
}

// Reads a word such as "depth*-5" into `tactic`, if that is what it is.
inline void read_setting(const std::string& word, char sign, Tactic& tactic) {
    const std::size_t at = word.find(sign);
    const std::vector<double> value = numbers_in(word.substr(at + 1), false);
    if (value.size() == 1) tactic.numbers[word.substr(0, at)] = value[0];
}

}  // namespace detail

// Reads the item that `text` begins with. Returns its length, or 0 if it is no advice. Unknown words are skipped.
inline int decode(const char* text, Advice& advice) {
    const char* end = std::strchr(text, ')');
    if (!end || std::strncmp(text, "(tell 1", 7) != 0 || (text[7] != ' ' && text[7] != ')')) return 0;
    advice = Advice();
    std::map<char, int> singles;
    std::istringstream words(std::string(text + 7, end));
    for (std::string word; words >> word;) {
        const char tag = word[0];
        const std::size_t slash = word.find('/');
        const std::vector<double> n = detail::numbers_in(word.substr(1), true);
        if (slash != std::string::npos) {
            advice.tendencies[word.substr(0, slash)] = word.substr(slash + 1);
        } else if (tag == '*') {
            advice.has_tactic = true;
            advice.tactic = Tactic{word.substr(1), {}};
        } else if (word.find('*') != std::string::npos) {
            if (advice.has_tactic) detail::read_setting(word, '*', advice.tactic);
        } else if (n.size() == 1) {
            singles[tag] = static_cast<int>(n[0]);
        } else if (n.size() == 2 && std::strchr("mlr", tag)) {
            Pairs& list = tag == 'm' ? advice.marks : tag == 'l' ? advice.lanes : advice.receivers;
            list.emplace_back(static_cast<int>(n[0]), static_cast<int>(n[1]));
        } else if (n.size() == 3 && tag == 'p') {
            advice.places.emplace_back(static_cast<int>(n[0]), Point{n[1], n[2]});
        }
    }
    advice.has_target = singles.count('x') && singles.count('y');
    if (advice.has_target) advice.x = singles['x'], advice.y = singles['y'];
    if (singles.count('d')) advice.danger = singles['d'];
    advice.cycles = singles['t'];
    advice.taker = singles['k'];
    return static_cast<int>(end - text) + 1;
}

// A tactic as people write it, such as "low depth=-5 reach=12". A malformed number is skipped.
inline Tactic parse_tactic(const char* text) {
    std::istringstream words(text ? text : "");
    Tactic tactic;
    for (std::string word; words >> word;) {
        if (word.find('=') == std::string::npos) tactic.name = word;
        else detail::read_setting(word, '=', tactic);
    }
    return tactic;
}

// ---- A place to stand ----

// What a tactic's numbers mean, and their values where it gives none.
struct Style {
    double depth = -3;    // metres that the back line stands up (+) or back (-) from the formation's
    double width = 1;     // the backs' and midfielders' distance from the middle, as a share of the formation's
    double compact = .7;  // the midfielders' distance from the back line, as a share of the formation's
    double backs = 5;     // how many form the back line, from number 2 up
    double forwards = 3;  // how many stay up when the ball is theirs, from number 11 down
    double reach = 16;    // metres that a player strays from its place to mark. 0 is no marking
    double gap = 3;       // metres that a marker stands goal-side of its man
    double front = 0;     // metres that a marker steps towards a ball that is near our box
    double close = 1;     // how many close the ball down
    double press = 53;    // they do so while the ball's x is below this
    double push = 15;     // metres that midfielders and forwards step up when the ball is ours
    double shift = 0;     // metres that those who defend stand to our right (+) or left (-)
    double lurk = 10;     // metres that those who stay up stand higher when the ball is theirs
    double wings = .5;    // the forwards' distance from the middle when they are up, as a share of the formation's

    explicit Style(const Tactic& tactic) {
        const std::pair<const char*, double*> fields[] = {
            {"depth", &depth}, {"width", &width}, {"compact", &compact}, {"backs", &backs}, {"forwards", &forwards},
            {"reach", &reach}, {"gap", &gap},     {"close", &close},     {"press", &press}, {"push", &push},
            {"shift", &shift}, {"lurk", &lurk},   {"wings", &wings},     {"front", &front}};
        for (const auto& field : fields) {
            const auto given = tactic.numbers.find(field.first);
            if (given != tactic.numbers.end()) *field.second = given->second;
        }
    }
};

enum class Situation { open_play, their_restart, their_goal_kick, other };

// What one player believes in one cycle.
struct Glimpse {
    int cycle = 0;
    int me = 0;
    Situation situation = Situation::other;
    Point ball;                          // where it will be when somebody next reaches it
    int our_steps = 0, their_steps = 0;  // cycles until each side can reach it
    double stamina = 1;                  // as a share of the most
    std::map<int, Point> homes;          // the formation's place for each of our outfield players, `me` among them
    std::map<int, Point> ours;           // where they are. One who is left out is taken to be at home
    std::vector<std::pair<int, Point>> theirs;  // their outfield players. An unknown number is 0
};

struct Stand {
    Point place;
    bool hurry = false;  // run there at full power
    int man = -1;        // the opponent that it marks: 0 if the number is unknown, -1 if it marks nobody
};

namespace detail {

constexpr double HALF_LENGTH = 52.5, HALF_WIDTH = 34, BOX_X = 36, BOX_Y = 20.16, PI = 3.141592653589793;
constexpr Point OUR_GOAL{-HALF_LENGTH, 0};
constexpr double KEEP_AWAY = 10;      // metres from the ball at their restart: the referee's 9.15, and room for doubt
constexpr int PLAYERS = 11;
constexpr int FIRST_FORWARD = 9;      // the shirt numbers run from the back to the front
constexpr double TUCKED = .6;         // a forward who drops back keeps this share of its height and width
constexpr int CONTESTED = 2;          // the ball is ours if we reach it this many cycles before they do
constexpr int AFTER_KICK = 10;        // cycles that set-play marks outlast the kick
constexpr double DEEPEST = -49;       // the goalie's room begins here
constexpr double CUSHION = 3;         // metres that the backs keep behind the ball
constexpr double STEP_OUT = 8;        // metres ahead of the line that a back goes for the ball, twice that for a man
constexpr double LAST_THIRD = -30;    // with the ball beyond this x, the backs leave the line for their men
constexpr double TIGHT = 1.2;         // and no marker leaves a gap wider than this
constexpr double DRIBBLE_SPEED = .7;  // metres a cycle, where a defender runs 1
constexpr int LOOK_AHEAD = 40;        // cycles of a dribble
constexpr double DANGER = .5;         // a man a metre nearer our goal is worth going this much further for
constexpr double ADVISED = 3;         // metres that a player goes further for a man whom standing advice names
constexpr double LANE_SIDE = .7;      // metres that a marker leans towards the ball, twice that to cut a named lane
constexpr double SPENT = .4, FRESH = .65;  // the stamina needed to hurry in defence, and where less is at stake

inline double distance(Point a, Point b) { return std::sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y)); }

inline Point towards(Point from, Point to, double metres) {
    const double share = metres / std::max(distance(from, to), 1e-6);
    return {from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

inline Point on_pitch(Point p) {
    return {std::min(std::max(p.x, -HALF_LENGTH), HALF_LENGTH), std::min(std::max(p.y, -HALF_WIDTH), HALF_WIDTH)};
}

inline bool holds(const Pairs& pairs, int a, int b) {
    return std::find(pairs.begin(), pairs.end(), std::make_pair(a, b)) != pairs.end();
}

// A player's home moved up by `metres`, but short of their goalie's room. A forward also comes in from the wing.
inline Point stepped_up(int number, Point home, double metres, const Style& style) {
    return {std::min(home.x + metres, std::max(home.x, -DEEPEST - CUSHION)),
            number < FIRST_FORWARD ? home.y : home.y * style.wings};
}

// The whole side's defence as one player works it out. All reach the same answer if they see the same.
class Rearguard {
public:
    Rearguard(const Glimpse& glimpse, const Style& style, const Advice& standing, const Advice& set_play)
        : seen_(glimpse), style_(style), standing_(standing), set_play_(set_play) {
        take_shape();
    }

    Stand stand() {
        const Point home = free_.at(seen_.me);
        const bool threatened = is_back(seen_.me) || seen_.ball.x < LAST_THIRD / 2;
        const bool hurry = !stays_up(seen_.me) && seen_.stamina > (threatened ? SPENT : FRESH);
        const bool open_play = seen_.situation == Situation::open_play;
        for (int closing = 1; open_play && closing <= style_.close && seen_.ball.x < style_.press; ++closing) {
            const std::pair<int, Point> block = first_to_block();
            if (!block.first) break;
            if (block.first == seen_.me) return {block.second, seen_.stamina > SPENT, -1};
            free_.erase(block.first);
        }
        const int man = my_man();
        if (man < 0) return {home, hurry && home.x < where(seen_.me).x, -1};
        return {beside(seen_.theirs[man], home), hurry, seen_.theirs[man].first};
    }

private:
    bool is_back(int number) const { return number <= style_.backs + 1; }

    bool stays_up(int number) const { return number > PLAYERS - style_.forwards; }

    Point where(int number) const { return seen_.ours.count(number) ? seen_.ours.at(number) : seen_.homes.at(number); }

    // The line moves by `depth`, but gives up the edge of the box only to stay behind the ball.
    void take_shape() {
        double last = HALF_LENGTH;
        for (const auto& home : seen_.homes) last = std::min(last, home.second.x);
        line_ = std::max(last + style_.depth, std::min(last, -BOX_X));
        line_ = std::max(std::min(line_, seen_.ball.x - CUSHION), DEEPEST);
        for (const auto& home : seen_.homes) {
            const double ahead = is_back(home.first) ? 0 : (home.second.x - last) * style_.compact;
            const double share = home.first < FIRST_FORWARD ? 1 : TUCKED;
            const Point shaped{line_ + ahead * share, home.second.y * style_.width * share + style_.shift};
            const Point lurking = stepped_up(home.first, home.second, style_.lurk, style_);
            free_[home.first] = stays_up(home.first) ? lurking : shaped;
        }
    }

    // Who can first stand in the way of a dribble at our goal, and where. Nobody is 0.
    std::pair<int, Point> first_to_block() const {
        const Point aim{-HALF_LENGTH, seen_.ball.x > -BOX_X ? seen_.ball.y / 2 : 0};
        for (int step = 1; step <= LOOK_AHEAD && step * DRIBBLE_SPEED < distance(seen_.ball, aim); ++step) {
            const Point spot = towards(seen_.ball, aim, step * DRIBBLE_SPEED);
            std::pair<double, int> best{seen_.their_steps + step, 0};
            for (const auto& player : free_) {
                if (is_back(player.first) && spot.x > line_ + STEP_OUT) continue;
                best = std::min(best, {distance(where(player.first), spot), player.first});
            }
            if (best.second) return {best.second, spot};
        }
        return {0, Point{}};
    }

    // Pairs players with opponents, best pair first. Then the backs shuffle across to any who is left over.
    // An index into `theirs`, or -1.
    int my_man() const {
        const Pairs pairs = possible_pairs();
        std::map<int, int> men;  // each marker's
        const auto is_marked = [&](int man) {
            return std::any_of(men.begin(), men.end(), [=](const auto& pair) { return pair.second == man; });
        };
        for (const auto& pair : pairs) {
            if (!is_marked(pair.second)) men.insert(pair);
        }
        for (const auto& pair : pairs) {
            std::set<int> asked;
            if (is_back(pair.first) && !is_marked(pair.second)) shuffle(pairs, pair.second, men, asked);
        }
        return men.count(seen_.me) ? men[seen_.me] : -1;
    }

    // Who could mark which index into `theirs`: the set play's marks first, then the cheapest.
    Pairs possible_pairs() const {
        const int count = static_cast<int>(seen_.theirs.size());
        const auto from_ball = [this](int man) { return distance(seen_.theirs[man].second, seen_.ball); };
        int carrier = 0;
        for (int man = 1; man < count; ++man) {
            if (from_ball(man) < from_ball(carrier)) carrier = man;
        }
        std::set<std::tuple<bool, double, int, int>> ranked;
        for (const auto& player : free_) {
            for (int man = 0; man < count; ++man) {
                const Point at = seen_.theirs[man].second;
                const bool told = is_told(player.first, man);
                const double stray = distance(player.second, at);
                const double favour = ADVISED * holds(standing_.marks, player.first, seen_.theirs[man].first);
                const bool able = suits(player.first, at) && std::max(stray - favour, 0.) < style_.reach;
                if (!told && (man == carrier || !able)) continue;
                const double cost = (stray + distance(where(player.first), at)) / 2 + DANGER * distance(at, OUR_GOAL);
                ranked.emplace(!told, cost - favour, player.first, man);
            }
        }
        Pairs pairs;
        for (const auto& pair : ranked) pairs.emplace_back(std::get<2>(pair), std::get<3>(pair));
        return pairs;
    }

    bool is_told(int player, int man) const { return holds(set_play_.marks, player, seen_.theirs[man].first); }

    // A man who may run in behind the line is a back's, and one far from it is not.
    bool suits(int player, Point at) const {
        if (is_back(player)) return at.x < line_ + 2 * STEP_OUT;
        const bool on_line = at.x < line_ + STEP_OUT / 2 && seen_.ball.x > LAST_THIRD;
        return !on_line && (!stays_up(player) || seen_.situation != Situation::open_play);
    }

    // Finds a back for `man`, who may hand his own on to the next, and so on to one who has none.
    bool shuffle(const Pairs& pairs, int man, std::map<int, int>& men, std::set<int>& asked) const {
        for (const bool busy : {false, true}) {
            for (const auto& pair : pairs) {
                const int back = pair.first;
                if (pair.second != man || !is_back(back) || busy != (men.count(back) > 0)) continue;
                if (!asked.insert(back).second) continue;
                if (busy && (is_told(back, men[back]) || !shuffle(pairs, men[back], men, asked))) continue;
                men[back] = man;
                return true;
            }
        }
        return false;
    }

    // Goal-side of the man. Until the ball is near our box, a back follows him only along the line.
    Point beside(const std::pair<int, Point>& man, Point home) const {
        const bool cut = std::any_of(standing_.lanes.begin(), standing_.lanes.end(),
                                     [&](const std::pair<int, int>& lane) { return lane.second == man.first; });
        const bool near_box = seen_.ball.x <= LAST_THIRD;
        const Point behind = towards(man.second, OUR_GOAL, near_box ? std::min(style_.gap, TIGHT) : style_.gap);
        const double lean = (cut ? 2 * LANE_SIDE : LANE_SIDE) + (near_box ? style_.front : 0);
        Point place = towards(behind, seen_.ball, lean);
        if (is_back(seen_.me) && !near_box) place.x = std::max(std::min(place.x, home.x), home.x - style_.gap);
        return place;
    }

    const Glimpse& seen_;
    const Style& style_;
    const Advice &standing_, &set_play_;
    double line_ = 0;
    std::map<int, Point> free_;  // the place of each who has no job yet
};

}  // namespace detail

// A place near `place` where we may stand at their restart: on the pitch, and away from the ball.
inline Point legal_place(Point place, Point ball, bool goal_kick = false) {
    using namespace detail;
    const auto in_their_box = [=](Point p) { return goal_kick && p.x > BOX_X - 1 && std::abs(p.y) < BOX_Y + 1; };
    place = on_pitch(place);
    if (in_their_box(place)) place.x = BOX_X - 1;
    if (distance(place, ball) >= KEEP_AWAY) return place;
    const double bearing = std::atan2(place.y - ball.y, place.x - ball.x);
    for (int step = 0; step <= 36; ++step) {  // round the circle by 10 degrees, to either side in turn
        const double angle = bearing + (step + 1) / 2 * (step % 2 ? 1 : -1) * PI / 18;
        place = {ball.x + KEEP_AWAY * std::cos(angle), ball.y + KEEP_AWAY * std::sin(angle)};
        if (std::abs(place.x) <= HALF_LENGTH && std::abs(place.y) <= HALF_WIDTH && !in_their_box(place)) break;
    }
    return place;
}

// One player's memory of its coach's words, and what follows from them.
class Listener {
public:
    Tactic default_tactic;  // holds until the coach names one, and when it takes that back

    // Newer advice replaces the whole of the older of its kind.
    void keep(const Advice& advice, int cycle) {
        if (advice.has_tactic && !pinned_) named_ = advice.tactic;
        if (advice.cycles) (advice.taker ? set_play_ : standing_) = Held{advice, cycle + advice.cycles, false, false};
    }

    // Null once it has run out.
    const Advice* standing(int cycle) const { return cycle <= standing_.until ? &standing_.advice : nullptr; }
    const Advice* set_play(int cycle) const { return cycle <= set_play_.until ? &set_play_.advice : nullptr; }

    const Tactic& tactic() const { return named_.name.empty() && named_.numbers.empty() ? default_tactic : named_; }

    // Call it every cycle, since it also notices when a set play is over.
    Stand stand(const Glimpse& glimpse) {
        using namespace detail;
        const bool open_play = glimpse.situation == Situation::open_play;
        const bool late = open_play ? !set_play_.awaited : set_play_.kicked;  // it is about an earlier restart
        if (late) set_play_.until = -1;
        if (open_play) set_play_.until = std::min(set_play_.until, glimpse.cycle + AFTER_KICK);
        (open_play ? set_play_.kicked : set_play_.awaited) = true;

        const Style style(tactic());
        const Point home = glimpse.homes.at(glimpse.me);
        if (glimpse.situation == Situation::other) return {home, false, -1};
        if (open_play && glimpse.our_steps + CONTESTED <= glimpse.their_steps) {
            const double push = glimpse.me > style.backs + 1 ? style.push : 0;
            return {on_pitch(stepped_up(glimpse.me, home, push, style)), push > 0 && glimpse.stamina > FRESH, -1};
        }
        const Advice none, *general = standing(glimpse.cycle), *special = set_play(glimpse.cycle);
        Stand result = Rearguard(glimpse, style, general ? *general : none, special ? *special : none).stand();
        result.place = on_pitch(result.place);
        if (open_play) return result;
        for (const auto& given : (special ? *special : none).places) {
            if (given.first == glimpse.me) result.place = given.second;
        }
        result.place = legal_place(result.place, glimpse.ball, glimpse.situation == Situation::their_goal_kick);
        return result;
    }

private:
    struct Held {
        Advice advice;
        int until = -1;
        bool awaited = false, kicked = false;
    };
    Held standing_, set_play_;
    const char* pinned_ = std::getenv("PLAYTELL_TACTIC");  // by `playtell spar`: the coach cannot change this one
    Tactic named_ = parse_tactic(pinned_);
};

// ---- librcsc ----

// With rcsc::FreeformMessageParser as the base. `on_advice` is called with each Advice.
template <class Base, class Callback>
class Parser : public Base {
public:
    explicit Parser(Callback on_advice) : Base("tell"), on_advice_(std::move(on_advice)) {}

    int parse(const char* text) override {
        Advice advice;
        const int length = decode(text, advice);
        if (length) on_advice_(advice);
        return length ? length : -1;  // librcsc gives up on a message only for a length below 0
    }

private:
    Callback on_advice_;
};

// A parser for PlayerAgent::addFreeformMessageParser to take over. librcsc asks for a unique_ptr from version
// 20270101, and for a plain pointer before.
template <class Base>
struct Handover : std::unique_ptr<Base> {
    using std::unique_ptr<Base>::unique_ptr;
    operator Base*() && { return this->release(); }
};

template <class Base, class Callback>
Handover<Base> new_parser(Callback on_advice) {
    return Handover<Base>(new Parser<Base, Callback>(std::move(on_advice)));
}

// The listener of this process's player, and its latest answer.
inline Listener& listener() {
    static Listener only;
    return only;
}

inline Stand& last_stand() {
    static Stand only;
    return only;
}

// A parser that gives all advice to `listener()`. `world` is the player's rcsc::WorldModel.
template <class Base, class World>
Handover<Base> new_listener(const World& world) {
    return new_parser<Base>([&world](const Advice& advice) {
        listener().keep(advice, static_cast<int>(world.time().cycle()));
    });
}

template <class World>
Situation situation_of(const World& world) {
    using Mode = std::decay_t<decltype(world.gameMode())>;
    const Mode& mode = world.gameMode();
    const auto type = mode.type();
    if (type == Mode::PlayOn) return Situation::open_play;
    if (mode.side() != world.theirSide()) return Situation::other;
    if (type == Mode::GoalKick_ || type == Mode::GoalieCatch_) return Situation::their_goal_kick;
    const bool restart = type == Mode::KickIn_ || type == Mode::FreeKick_ || type == Mode::CornerKick_;
    return restart ? Situation::their_restart : Situation::other;
}

// Moves this player's place among `places`, the formation's eleven rcsc::Vector2D. Call it once a cycle.
template <class World, class Places>
void position(const World& world, Places& places) {
    constexpr int STALE = 20;      // cycles unseen, after which a player may be anywhere
    constexpr double LEAD = 3;     // a runner is marked this many of its last steps ahead
    constexpr double OVERSHOOT = .6;  // a player stops a metre short of its place, so one in a hurry aims beyond it
    constexpr double STAMINA = 8000;
    const auto& race = world.interceptTable();
    Glimpse glimpse;
    glimpse.cycle = static_cast<int>(world.time().cycle());
    glimpse.me = world.self().unum();
    glimpse.situation = situation_of(world);
    glimpse.our_steps = std::min(race.selfStep(), race.teammateStep());
    glimpse.their_steps = race.opponentStep();
    glimpse.stamina = world.self().stamina() / STAMINA;
    const int wait = glimpse.situation == Situation::open_play ? std::min(glimpse.our_steps, glimpse.their_steps) : 0;
    const auto ball = world.ball().inertiaPoint(wait);
    glimpse.ball = detail::on_pitch({ball.x, ball.y});
    const int goalie = world.self().goalie() ? glimpse.me : std::max(world.ourGoalieUnum(), 1);
    for (int number = 1; number <= static_cast<int>(places.size()); ++number) {
        if (number == goalie) continue;
        glimpse.homes[number] = {places[number - 1].x, places[number - 1].y};
        const auto* mate = world.ourPlayer(number);
        if (mate && mate->posCount() < STALE) glimpse.ours[number] = {mate->pos().x, mate->pos().y};
    }
    for (const auto* other : world.theirPlayers()) {
        if (other->goalie() || other->isGhost() || other->posCount() >= STALE) continue;
        const Point ahead{other->pos().x + LEAD * other->vel().x, other->pos().y + LEAD * other->vel().y};
        glimpse.theirs.emplace_back(std::max(other->unum(), 0), ahead);
    }
    last_stand() = Stand();
    if (!glimpse.homes.count(glimpse.me) || !world.ball().posValid()) return;
    last_stand() = listener().stand(glimpse);
    Point place = last_stand().place;
    if (last_stand().hurry && glimpse.situation == Situation::open_play) {
        place = detail::towards(place, {world.self().pos().x, world.self().pos().y}, -OVERSHOOT);
    }
    places[glimpse.me - 1].assign(place.x, place.y);
}

// Whether to run at full power to the place that `position` gave.
inline bool hurry() { return last_stand().hurry; }

}  // namespace playtell

#endif
