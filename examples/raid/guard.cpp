// A game in another process: it sends its rows to playtell, and moves its guards by the answers. The raiders feint.
//
//     g++ -std=c++17 guard.cpp -lzmq -o guard
//     playtell watch tcp://127.0.0.1:7402 -p raiders.playbook &
//     ./guard [tcp://127.0.0.1:7402 [tcp://127.0.0.1:7400]]

#define MSGPACK_NO_BOOST
#include <zmq.h>

#include <algorithm>
#include <chrono>
#include <complex>
#include <iostream>
#include <map>
#include <msgpack.hpp>
#include <sstream>
#include <string>
#include <thread>
#include <vector>

using Place = std::complex<double>;

const Place NORTH_GATE(85, 8), SOUTH_GATE(85, 52);
const std::map<std::string, Place> GATE_OF{{"north", NORTH_GATE}, {"south", SOUTH_GATE}, {"feint", SOUTH_GATE}};
const double SURE = 0.7;

static Place towards(Place place, Place goal, double speed) {
    return place + (goal - place) * std::min(1.0, speed / std::max(std::abs(goal - place), 1e-9));
}

static void send(void* socket, const std::string& json) { zmq_send(socket, json.data(), json.size(), 0); }

static std::string rows(int tick, Place raiders, Place guards) {
    std::ostringstream json;
    json << R"({"type":"rows","game":"tracks","time":)" << tick << R"(,"rows":[)";
    for (int n = 0; n < 11; ++n) {
        const Place at = n < 8 ? raiders + std::polar(1.5, 0.8 * n) : guards + Place(n - 8, 0);
        json << (n ? "," : "") << (n < 8 ? R"(["Raiders",)" : R"(["Guards",)") << n << ',' << at.real() << ','
             << at.imag() << ']';
    }
    return json.str() + "]}";
}

// The next part of a message, or an empty string if none is waiting.
static std::string receive(void* socket, int flags) {
    zmq_msg_t part;
    zmq_msg_init(&part);
    zmq_msg_recv(&part, socket, flags);
    std::string bytes(static_cast<const char*>(zmq_msg_data(&part)), zmq_msg_size(&part));
    zmq_msg_close(&part);
    return bytes;
}

// Reads all the messages that are waiting. Each has two parts: its type, and its fields as msgpack.
static void listen(void* socket, Place& goal) {
    for (std::string type; !(type = receive(socket, ZMQ_DONTWAIT)).empty();) {
        const std::string body = receive(socket, 0);
        if (type != "strategy") continue;
        const msgpack::object_handle unpacked = msgpack::unpack(body.data(), body.size());
        const auto message = unpacked->as<std::map<std::string, msgpack::object>>();
        for (const auto& [plan, probability] : message.at("plans").as<std::map<std::string, double>>()) {
            if (probability > SURE && GATE_OF.count(plan) && goal != GATE_OF.at(plan)) {
                goal = GATE_OF.at(plan);
                std::cout << "tick " << message.at("time") << ": " << plan << ", so the guards move" << std::endl;
            }
        }
    }
}

int main(int argc, char** argv) {
    void* context = zmq_ctx_new();
    void* out = zmq_socket(context, ZMQ_XPUB);
    void* in = zmq_socket(context, ZMQ_SUB);
    zmq_setsockopt(in, ZMQ_SUBSCRIBE, "st", 2);  // strategy and status
    if (zmq_bind(out, argc > 1 ? argv[1] : "tcp://127.0.0.1:7402") != 0 ||
        zmq_connect(in, argc > 2 ? argv[2] : "tcp://127.0.0.1:7400") != 0) {
        std::cerr << zmq_strerror(zmq_errno()) << '\n';
        return 1;
    }
    receive(out, 0);                 // playtell has subscribed to the rows,
    receive(in, 0), receive(in, 0);  // and its status shows that it is ready.

    std::vector<Place> route{SOUTH_GATE, {62, 22}, {45, 22}, {20, 30}};
    Place raiders(5, 30), guards(85, 30), goal = guards;
    for (int tick = 1; !route.empty(); ++tick) {
        raiders = towards(raiders, route.back(), 0.35);
        guards = towards(guards, goal, 0.2);
        if (std::abs(raiders - route.back()) < 0.01) route.pop_back();
        send(out, rows(tick, raiders, guards));
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
        listen(in, goal);
    }
    send(out, R"({"type":"status","state":"ended"})");
    std::cout << (std::abs(guards - raiders) < 8 ? "stopped the raid" : "the raid got through") << std::endl;
    zmq_close(out);
    zmq_close(in);
    zmq_ctx_term(context);
}
