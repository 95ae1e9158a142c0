// Answers each line of its input with JSON: the advice in a freeform, or where a player stands.
// It reaches the header as librcsc does, by way of a base class like its parsers'.

#include <iomanip>
#include <iostream>
#include <memory>

#include "playtell_advice.h"

struct Base {
    explicit Base(const std::string&) {}
    virtual ~Base() = default;
    virtual int parse(const char*) = 0;
};

template <class Items, class Print>
static void each(const char* opening, const Items& items, Print print, const char* closing) {
    const char* comma = "";
    std::cout << opening;
    for (const auto& item : items) std::cout << std::exchange(comma, ","), print(item.first, item.second);
    std::cout << closing;
}

static void print(const playtell::Advice& advice) {
    const auto pair = [](int a, int b) { std::cout << '[' << a << ',' << b << ']'; };
    const auto place = [](int n, playtell::Point at) { std::cout << '[' << n << ',' << at.x << ',' << at.y << ']'; };
    const auto word = [](auto key, auto value) { std::cout << std::quoted(key) << ':' << std::quoted(value); };
    const auto number = [](const std::string& key, double value) { std::cout << std::quoted(key) << ':' << value; };
    std::cout << "{\"cycles\": " << advice.cycles << ", ";
    each("\"marks\": [", advice.marks, pair, "], ");
    each("\"lanes\": [", advice.lanes, pair, "], ");
    each("\"receivers\": [", advice.receivers, pair, "], ");
    each("\"places\": [", advice.places, place, "], ");
    if (advice.taker) std::cout << "\"taker\": " << advice.taker << ", ";
    if (advice.danger >= 0) std::cout << "\"danger\": " << advice.danger << ", ";
    if (advice.has_target) std::cout << "\"target\": [" << advice.x << ',' << advice.y << "], ";
    if (advice.has_tactic) {
        std::cout << "\"tactic\": {\"name\": " << std::quoted(advice.tactic.name);
        each(", \"numbers\": {", advice.tactic.numbers, number, "}}, ");
    }
    each("\"tendencies\": {", advice.tendencies, word, "}}");
}

static std::vector<std::pair<int, playtell::Point>> players(std::istream& words) {
    std::size_t count;
    words >> count;
    std::vector<std::pair<int, playtell::Point>> found(count);
    for (auto& player : found) words >> player.first >> player.second.x >> player.second.y;
    return found;
}

static void print_stand(playtell::Listener& listener, playtell::Glimpse& seen, std::istream& words) {
    int situation;
    words >> seen.cycle >> seen.me >> situation >> seen.ball.x >> seen.ball.y;
    words >> seen.our_steps >> seen.their_steps >> seen.stamina;
    seen.situation = static_cast<playtell::Situation>(situation);
    for (auto* ours : {&seen.homes, &seen.ours}) {
        const auto found = players(words);
        *ours = {found.begin(), found.end()};
    }
    seen.theirs = players(words);
    const playtell::Stand stand = listener.stand(seen);
    std::cout << '[' << stand.place.x << ',' << stand.place.y << ',' << stand.hurry << ',' << stand.man << ']';
}

// As much of librcsc's world as the header reads: our 3 at their kick-in, with their 9 far away.
struct Vector {
    double x, y;
    void assign(double new_x, double new_y) { x = new_x, y = new_y; }
};

struct Seen {
    int number;
    Vector at;
    int unum() const { return number; }
    Vector pos() const { return at; }
    Vector vel() const { return {0, 0}; }
    Vector inertiaPoint(int) const { return at; }
    int posCount() const { return 0; }
    double stamina() const { return 8000; }
    bool posValid() const { return true; }
    bool goalie() const { return number == 1; }
    bool isGhost() const { return false; }
};

struct World {
    enum Type { PlayOn, KickIn_, FreeKick_, CornerKick_, GoalKick_, GoalieCatch_ };
    Seen me{3, {-20, 5}}, taker{6, {0, 34}}, forward{9, {10, 0}};
    const World& gameMode() const { return *this; }
    const World& time() const { return *this; }
    const World& interceptTable() const { return *this; }
    const Seen& self() const { return me; }
    const Seen& ball() const { return taker; }
    const Seen* ourPlayer(int) const { return nullptr; }
    std::vector<const Seen*> theirPlayers() const { return {&taker, &forward}; }
    Type type() const { return KickIn_; }
    long cycle() const { return 70; }
    int side() const { return -1; }
    int theirSide() const { return -1; }
    int ourGoalieUnum() const { return 1; }
    int selfStep() const { return 30; }
    int teammateStep() const { return 20; }
    int opponentStep() const { return 0; }
};

// The two ways in which versions of librcsc take a parser. A call of the deprecated one would stop the build.
struct PointerAgent {
    std::unique_ptr<Base> parser;
    void addFreeformMessageParser(Base* given) { parser.reset(given); }
};

struct UniqueAgent {
    std::unique_ptr<Base> parser;
    void addFreeformMessageParser(std::unique_ptr<Base> given) { parser = std::move(given); }
    [[deprecated]] void addFreeformMessageParser(Base*);
};

// The lines of docs/team/players.md.
static void print_position(const std::string& freeform) {
    const World world;
    UniqueAgent agent;
    agent.addFreeformMessageParser(playtell::new_listener<Base>(world));
    agent.parser->parse(freeform.c_str());
    std::vector<Vector> places{{-50, 0}, {-20, -5}, {-20, 5}};
    playtell::position(world, places);
    std::cout << '[' << places[1].x << ',' << places[2].x << ',' << places[2].y << ',' << playtell::hurry() << ']';
}

static playtell::Listener new_player(const std::string& pinned) {
    if (pinned.empty()) unsetenv("PLAYTELL_TACTIC");
    else setenv("PLAYTELL_TACTIC", pinned.c_str(), 1);
    playtell::Listener listener;
    listener.default_tactic = playtell::parse_tactic("mine depth=-1.5 reach=12");
    return listener;
}

int main() {
    playtell::Listener listener;
    playtell::Glimpse seen;
    PointerAgent agent;
    agent.addFreeformMessageParser(playtell::new_parser<Base>([&](const playtell::Advice& advice) {
        listener.keep(advice, seen.cycle);
        print(advice);
    }));
    std::cout << std::setprecision(15);
    for (std::string line; std::getline(std::cin, line); std::cout << std::endl) {
        std::istringstream words(line);
        std::string verb;
        words >> verb;
        if (verb == "stand") print_stand(listener, seen, words);
        else if (verb == "position") print_position(line.substr(verb.size() + 1));
        else if (verb == "forget") listener = new_player(line.substr(verb.size())), seen.cycle = 0, std::cout << "null";
        else if (agent.parser->parse(line.c_str()) < 0) std::cout << "null";
    }
}
