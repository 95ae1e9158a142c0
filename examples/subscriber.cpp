// Prints playtell's calls and strategies until the stream ends.
//
//     g++ -std=c++17 subscriber.cpp -lzmq -o subscriber
//     ./subscriber [tcp://127.0.0.1:7400]

#define MSGPACK_NO_BOOST
#include <zmq.h>

#include <cstring>
#include <iostream>
#include <map>
#include <msgpack.hpp>
#include <string>

static std::string receive_part(void* socket) {
    zmq_msg_t part;
    zmq_msg_init(&part);
    zmq_msg_recv(&part, socket, 0);
    std::string bytes(static_cast<const char*>(zmq_msg_data(&part)), zmq_msg_size(&part));
    zmq_msg_close(&part);
    return bytes;
}

int main(int argc, char** argv) {
    void* context = zmq_ctx_new();
    void* socket = zmq_socket(context, ZMQ_SUB);
    for (const char* topic : {"play", "strategy", "status"}) {
        zmq_setsockopt(socket, ZMQ_SUBSCRIBE, topic, std::strlen(topic));
    }
    if (zmq_connect(socket, argc > 1 ? argv[1] : "tcp://127.0.0.1:7400") != 0) {
        std::cerr << "cannot connect: " << zmq_strerror(zmq_errno()) << '\n';
        return 1;
    }
    for (bool ended = false; !ended;) {
        const std::string type = receive_part(socket), body = receive_part(socket);
        const msgpack::object_handle unpacked = msgpack::unpack(body.data(), body.size());
        const auto message = unpacked->as<std::map<std::string, msgpack::object>>();
        const auto text = [&](const char* field) { return message.at(field).as<std::string>(); };
        std::cout << message.at("time").as<int>() << ' ' << type << ' ';
        if (type == "status") {
            std::cout << text("state") << std::endl;
            ended = text("state") == "ended";
        } else {
            std::cout << text("side") << ' ' << text("text") << std::endl;
        }
    }
    zmq_close(socket);
    zmq_ctx_term(context);
}
