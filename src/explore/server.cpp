// The explorer's HTTP side: who may ask, and how answers travel. Only this file sees httplib.
#include <fmt/core.h>
#include <httplib.h>

#include <future>
#include <optional>

#include "explore/api.h"
#include "explore/bounded_server.h"
#include "io/files.h"
#include "ludovec/explore.h"
#include "web/files.h"

namespace ludovec {
namespace explorer {
namespace {

constexpr const char* kLoopback = "127.0.0.1";
constexpr int kHighestPort = 65535;
// Browsers open connections ahead of need, and each holds a thread until it is used or timed out.
constexpr int kIdleSeconds = 1;

const httplib::Headers kProtectiveHeaders = {
    {"Content-Security-Policy",
     "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
     "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"X-Content-Type-Options", "nosniff"},
    {"Cache-Control", "no-store"}};

const std::map<std::string, std::string> kContentTypes = {{".html", "text/html"},
                                                          {".css", "text/css"},
                                                          {".js", "text/javascript"},
                                                          {".svg", "image/svg+xml"}};

/// Any port will do, so that the page also works through a forwarded one.
bool names_this_machine(const std::string& host) {
  const std::size_t colon = std::min(host.find(':'), host.size());
  const std::string name = host.substr(0, colon);
  return (name == kLoopback || name == "localhost") &&
         host.find_first_not_of("0123456789", colon + 1) == std::string::npos;
}

std::optional<Reply> objection_to(const httplib::Request& request) {
  // A site that points its own name at this machine still sends that name.
  const std::string host = request.get_header_value("Host");
  if (!names_this_machine(host)) return refusal(403, "the Host must be 127.0.0.1 or localhost");

  // Browsers leave out the Origin when another site loads an address as a picture or a script.
  const std::string site = request.get_header_value("Sec-Fetch-Site");
  const bool from_other_site = site == "cross-site" || site == "same-site";
  if ((request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host) ||
      (from_other_site && request.path != "/")) {
    return refusal(403, "only the explorer's own page may ask");
  }

  // Every call fits in its address.
  const std::string length = request.get_header_value("Content-Length");
  if ((!length.empty() && length != "0") || request.has_header("Transfer-Encoding")) {
    return refusal(413, "a request may not have a body");
  }
  return std::nullopt;
}

void send_reply(const Reply& reply, httplib::Response& response) {
  response.status = reply.status;
  response.set_content(reply.body, "application/json");
  if (!reply.file_name.empty()) {
    response.set_header("Content-Disposition",
                        fmt::format(R"(attachment; filename="{}")", reply.file_name));
  }
}

void respond(Api& api, const httplib::Request& request, httplib::Response& response) {
  if (const auto objection = objection_to(request)) return send_reply(*objection, response);
  const std::string name = request.path.size() > 1 ? request.path.substr(1) : "index.html";
  const std::string_view text = web::file(name);
  if (request.method == "GET" && !text.empty()) {
    response.status = 200;
    response.set_content(text.data(), text.size(),
                         kContentTypes.at(io::extension_of(name)) + "; charset=utf-8");
  } else {
    send_reply(api.answer(request.method + ' ' + request.path, Query(request.params)), response);
  }
}

void configure(httplib::Server& server, Api& api) {
  server.set_default_headers(kProtectiveHeaders);
  server.set_tcp_nodelay(true);
  server.set_read_timeout(kIdleSeconds);
  // The default, SO_REUSEPORT, would let two explorers share a port and answer in turn.
  server.set_socket_options([](socket_t socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
  server.set_pre_routing_handler([&api](const auto& request, auto& response) {
    respond(api, request, response);
    return httplib::Server::HandlerResponse::Handled;
  });
}

int bind_loopback(httplib::Server& server, int port) {
  if (port < 0 || port > kHighestPort) {
    throw InputError(fmt::format("the port must be from 0 to {}", kHighestPort));
  }
  const int bound = port == 0                              ? server.bind_to_any_port(kLoopback)
                    : server.bind_to_port(kLoopback, port) ? port
                                                           : -1;
  if (bound < 0) {
    throw SystemError(
        fmt::format("cannot listen on {}:{}; the port may be in use or reserved", kLoopback, port));
  }
  return bound;
}

}  // namespace
}  // namespace explorer

struct Explorer::State {
  State(Results results, const ExploreOptions& options) : api(std::move(results), options) {
    explorer::configure(server, api);
    port = explorer::bind_loopback(server, options.port);
    listening = std::async(std::launch::async, [this] { server.listen_after_bind(); });
    // Until it runs, the server would not hear stop().
    while (!server.is_running() &&
           listening.wait_for(std::chrono::milliseconds(1)) == std::future_status::timeout) {
    }
  }
  ~State() { server.stop(); }

  explorer::Api api;
  explorer::BoundedServer server;
  int port = 0;
  std::future<void> listening;  // Last, so that it is waited for first.
};

Explorer::Explorer(Results results, const ExploreOptions& options)
    : state_(std::make_unique<State>(std::move(results), options)) {}
Explorer::Explorer(Explorer&&) noexcept = default;
Explorer& Explorer::operator=(Explorer&&) noexcept = default;
Explorer::~Explorer() = default;

int Explorer::port() const { return state_->port; }

std::string Explorer::url() const {
  return fmt::format("http://{}:{}/", explorer::kLoopback, port());
}

Explorer explore(Results results, const ExploreOptions& options) {
  return Explorer(std::move(results), options);
}

}  // namespace ludovec
