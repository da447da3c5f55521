// What `--json` prints.
#pragma once

#include <nlohmann/json.hpp>

namespace ludovec::cli {

using Json = nlohmann::ordered_json;

}  // namespace ludovec::cli
