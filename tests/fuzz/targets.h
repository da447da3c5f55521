// What the fuzzer does with its bytes: parse them, and use whatever is accepted. An InputError is
// a fair answer; any other exception, a crash, a hang or a huge allocation is a finding.
#pragma once

#include <string_view>

namespace ludovec::fuzz {

using Target = void (*)(std::string_view bytes);

/// The target that is named like this folder of seeds, or null.
Target find_target(std::string_view name);

}  // namespace ludovec::fuzz
