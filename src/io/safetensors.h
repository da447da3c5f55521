// The safetensors format, for 32-bit floats: a length, a JSON header, then the tensors' bytes.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace ludovec::io {

struct Tensor {
  std::vector<std::size_t> shape;
  std::string_view bytes;  ///< Row by row. They need not be aligned.
};

/// Points into memory that must outlive it.
struct Safetensors {
  std::map<std::string, std::string> metadata;
  std::map<std::string, Tensor> tensors;
};

std::string format_safetensors(const Safetensors& content);

/// Leaves out tensors of other types. `source` names the bytes in an error.
Safetensors parse_safetensors(std::string_view bytes, std::string_view source);

}  // namespace ludovec::io
