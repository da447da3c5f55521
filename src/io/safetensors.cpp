#include "io/safetensors.h"

#include <fmt/core.h>

#include <bit>
#include <cstdint>
#include <cstring>

#include "io/json.h"
#include "io/text.h"
#include "ludovec/error.h"

namespace ludovec::io {
namespace {

static_assert(std::endian::native == std::endian::little, "safetensors files are little-endian");

constexpr std::size_t kLengthBytes = sizeof(std::uint64_t);
constexpr const char* kMetadataKey = "__metadata__";

// Unlike get(), this throws for a negative number or a fraction.
std::size_t size_from(const Json& value) {
  if (!value.is_number_unsigned()) throw Json::type_error::create(302, "not a size", &value);
  return value.get<std::size_t>();
}

Tensor tensor_from(const Json& entry, std::string_view data, const std::string& name,
                   std::string_view source) {
  std::vector<std::size_t> shape;
  for (const Json& side : entry.at("shape")) shape.push_back(size_from(side));
  const std::size_t begin = size_from(entry.at("data_offsets").at(0));
  const std::size_t end = size_from(entry.at("data_offsets").at(1));
  if (begin > end || end > data.size()) {
    throw InputError(
        fmt::format("{}: cut off: tensor {} lies past the end of the file", source, quote(name)));
  }
  std::size_t size = sizeof(float);
  bool overflow = false;
  for (const std::size_t side : shape) overflow |= __builtin_mul_overflow(size, side, &size);
  if (overflow || size != end - begin) {
    throw InputError(fmt::format("{}: damaged: the shape of tensor {} does not fit its {} bytes",
                                 source, quote(name), end - begin));
  }
  return {shape, data.substr(begin, size)};
}

}  // namespace

std::string format_safetensors(const Safetensors& content) {
  Json header = {{kMetadataKey, content.metadata}};
  std::size_t size = 0;
  for (const auto& [name, tensor] : content.tensors) {
    header[name] = {{"dtype", "F32"},
                    {"shape", tensor.shape},
                    {"data_offsets", {size, size + tensor.bytes.size()}}};
    size += tensor.bytes.size();
  }
  std::string text = header.dump();
  // Spaces align the tensors for readers that map the file.
  text.append(-text.size() % kLengthBytes, ' ');
  const std::uint64_t length = text.size();
  std::string bytes(reinterpret_cast<const char*>(&length), kLengthBytes);
  bytes.reserve(kLengthBytes + text.size() + size);
  bytes += text;
  for (const auto& [name, tensor] : content.tensors) bytes += tensor.bytes;
  return bytes;
}

Safetensors parse_safetensors(std::string_view bytes, std::string_view source) {
  constexpr std::uint64_t kLongestHeader = 100'000'000;  // The format's own limit.
  std::uint64_t length = 0;
  if (bytes.size() > kLengthBytes) std::memcpy(&length, bytes.data(), kLengthBytes);
  if (length == 0 || length > kLongestHeader || bytes[kLengthBytes] != '{') {
    throw InputError(fmt::format("{}: not a safetensors file", source));
  }
  bytes.remove_prefix(kLengthBytes);
  if (length > bytes.size()) throw InputError(fmt::format("{}: cut off inside its header", source));
  const Json header = parse_json(bytes.substr(0, length), source);

  Safetensors content;
  for (const auto& item : header.items()) {
    try {
      if (item.key() == kMetadataKey) {
        item.value().get_to(content.metadata);
      } else if (item.value().at("dtype") == "F32") {
        content.tensors[item.key()] =
            tensor_from(item.value(), bytes.substr(length), item.key(), source);
      }
    } catch (const Json::exception&) {
      throw InputError(fmt::format("{}: damaged: the header's entry {} is malformed", source,
                                   quote(item.key())));
    }
  }
  return content;
}

}  // namespace ludovec::io
