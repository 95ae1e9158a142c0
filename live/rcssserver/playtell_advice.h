// A player's end of playtell's advice. docs/advice.md specifies the wire.
// It needs only the standard library of C++14, so copy it into your team. MIT licence.

#ifndef PLAYTELL_ADVICE_H
#define PLAYTELL_ADVICE_H

#include <cstring>
#include <map>
#include <regex>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

namespace playtell {

using Pairs = std::vector<std::pair<int, int>>;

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
};

// Reads the item that `text` begins with. Returns its length, or 0 if it is no advice. Unknown words are skipped.
inline int decode(const char* text, Advice& advice) {
    static const std::regex pair("([mlr])([0-9]{1,2})>([0-9]{1,3})"), number("([tkdxy])(-?[0-9]{1,6})");
    const char* end = std::strchr(text, ')');
    if (!end || std::strncmp(text, "(tell 1", 7) != 0 || (text[7] != ' ' && text[7] != ')')) return 0;
    advice = Advice();
    std::map<char, int> numbers;
    std::istringstream words(std::string(text + 7, end));
    std::smatch found;
    for (std::string word; words >> word;) {
        const std::size_t slash = word.find('/');
        if (slash != std::string::npos) {
            advice.tendencies[word.substr(0, slash)] = word.substr(slash + 1);
        } else if (std::regex_match(word, found, pair)) {
            Pairs& list = word[0] == 'm' ? advice.marks : word[0] == 'l' ? advice.lanes : advice.receivers;
            list.emplace_back(std::stoi(found[2]), std::stoi(found[3]));
        } else if (std::regex_match(word, found, number)) {
            numbers[word[0]] = std::stoi(found[2]);
        }
    }
    advice.has_target = numbers.count('x') && numbers.count('y');
    if (advice.has_target) advice.x = numbers['x'], advice.y = numbers['y'];
    if (numbers.count('d')) advice.danger = numbers['d'];
    advice.cycles = numbers['t'];
    advice.taker = numbers['k'];
    return static_cast<int>(end - text) + 1;
}

// For librcsc, with rcsc::FreeformMessageParser as the base. `on_advice` is called with each Advice.
template <class Base, class Callback>
class Parser : public Base {
public:
    explicit Parser(Callback on_advice) : Base("tell"), on_advice_(std::move(on_advice)) {}

    int parse(const char* text) override {
        Advice advice;
        const int length = decode(text, advice);
        if (length) on_advice_(advice);
        return length;
    }

private:
    Callback on_advice_;
};

// For PlayerAgent::addFreeformMessageParser, which takes the parser over.
template <class Base, class Callback>
Base* new_parser(Callback on_advice) {
    return new Parser<Base, Callback>(std::move(on_advice));
}

}  // namespace playtell

#endif
