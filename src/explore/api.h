// What the page can ask for, apart from how it travels. web/api.js is the other side.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "explore/query.h"
#include "ludovec/explore.h"

namespace ludovec::explorer {

struct Reply {
  int status = 200;
  std::string body;         ///< JSON.
  std::string file_name{};  ///< Set for a download. Safe in a header and on any file system.
};

Reply refusal(int status, std::string_view cause);

/// Threads may share it.
class Api {
 public:
  Api(Results results, const ExploreOptions& options);
  ~Api();

  /// `call` is a method and a path: "GET /api/overview". A fault comes back as a refusal.
  Reply answer(const std::string& call, const Query& query);

 private:
  class Calls;
  std::unique_ptr<Calls> calls_;
};

}  // namespace ludovec::explorer
