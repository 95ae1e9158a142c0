// Prints the advice on each line of its input as JSON, by way of a base class like librcsc's.

#include <iostream>
#include <memory>

#include "playtell_advice.h"

struct Base {
    explicit Base(const std::string&) {}
    virtual ~Base() = default;
    virtual int parse(const char*) = 0;
};

static void print(const char* name, const playtell::Pairs& pairs) {
    const char* comma = "";
    std::cout << '"' << name << "\": [";
    for (const auto& pair : pairs) std::cout << std::exchange(comma, ",") << '[' << pair.first << ',' << pair.second << ']';
    std::cout << "], ";
}

int main() {
    const std::unique_ptr<Base> parser(playtell::new_parser<Base>([](const playtell::Advice& advice) {
        std::cout << "{\"cycles\": " << advice.cycles << ", ";
        print("marks", advice.marks);
        print("lanes", advice.lanes);
        print("receivers", advice.receivers);
        if (advice.taker) std::cout << "\"taker\": " << advice.taker << ", ";
        if (advice.danger >= 0) std::cout << "\"danger\": " << advice.danger << ", ";
        if (advice.has_target) std::cout << "\"target\": [" << advice.x << ',' << advice.y << "], ";
        const char* comma = "";
        std::cout << "\"tendencies\": {";
        for (const auto& habit : advice.tendencies) {
            std::cout << std::exchange(comma, ",") << '"' << habit.first << "\": \"" << habit.second << '"';
        }
        std::cout << "}}" << std::endl;
    }));
    for (std::string line; std::getline(std::cin, line);) {
        if (!parser->parse(line.c_str())) std::cout << "null" << std::endl;
    }
}
