// An httplib server that takes one small request from each connection. For server.cpp alone.
#pragma once

#include <httplib.h>

#include <string>
#include <string_view>

namespace ludovec::explorer {

/// httplib itself reads a request's head to its end, however long, and would take the unread body
/// of a refused request for the next request.
class BoundedServer : public httplib::Server {
 private:
  static constexpr std::size_t kMostRequestBytes = 32'768;

  /// httplib has set the socket's timeouts. A head that is cut short gets its 400 or 414.
  bool process_and_close_socket(socket_t socket) override {
    const std::string head = receive_head(socket);
    httplib::detail::BufferStream stream;
    stream.write(head.data(), head.size());
    const bool answered = process(*this, stream);
    send_all(socket, std::string_view(stream.get_buffer()).substr(head.size()));
    ::shutdown(socket, SHUT_RDWR);
    ::close(socket);
    return answered;
  }

  static std::string receive_head(socket_t socket) {
    std::string bytes(kMostRequestBytes, '\0');
    std::size_t size = 0;
    while (size < bytes.size() &&
           std::string_view(bytes.data(), size).find("\r\n\r\n") == std::string_view::npos) {
      const ssize_t count = ::recv(socket, bytes.data() + size, bytes.size() - size, 0);
      if (count <= 0) break;
      size += count;
    }
    bytes.resize(size);
    return bytes;
  }

  static void send_all(socket_t socket, std::string_view bytes) {
    while (!bytes.empty()) {
      const ssize_t count = ::send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
      if (count <= 0) return;
      bytes.remove_prefix(count);
    }
  }

  static bool process(auto& server, httplib::Stream& stream) {
    // httplib would compress with brotli's slowest setting, which on loopback only costs time.
    const auto plainly = [](httplib::Request& request) {
      request.headers.erase("Accept-Encoding");
      request.ranges.clear();
    };
    bool closed = false;
    // Later versions also want both ends' addresses.
    if constexpr (requires { server.process_request(stream, true, closed, plainly); }) {
      return server.process_request(stream, true, closed, plainly);
    } else {
      return server.process_request(stream, "", 0, "", 0, true, closed, plainly);
    }
  }
};

}  // namespace ludovec::explorer
