#include "io/png.h"

#include <fmt/core.h>
#include <modp_b64.h>
#include <png.h>

#include "ludovec/error.h"
#include "ludovec/limits.h"

namespace ludovec::io {
namespace {

constexpr std::string_view kUrlPrefix = "data:image/png;base64,";

struct PngImage : png_image {
  PngImage() : png_image{} { version = PNG_IMAGE_VERSION; }
  ~PngImage() { png_image_free(this); }
  PngImage(const PngImage&) = delete;
  PngImage& operator=(const PngImage&) = delete;
};

}  // namespace

std::string encode_png(const Image& image) {
  PngImage png;
  png.width = image.width;
  png.height = image.height;
  png.format = PNG_FORMAT_RGBA;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  std::string bytes(size, '\0');
  if (!png_image_write_to_memory(&png, bytes.data(), &size, 0, image.pixels.data(), 0, nullptr)) {
    throw Error(fmt::format("cannot encode a picture as PNG: {}", png.message));
  }
  bytes.resize(size);
  return bytes;
}

Image decode_png(std::string_view bytes, std::string_view source) {
  PngImage png;
  const auto unreadable = [&] {
    return InputError(fmt::format("{}: not a readable PNG: {}", source, png.message));
  };
  if (!png_image_begin_read_from_memory(&png, bytes.data(), bytes.size())) throw unreadable();
  if (png.width > limits::kFrameSide || png.height > limits::kFrameSide) {
    throw InputError(fmt::format("{}: the picture is {}x{}; the limit is {} pixels a side", source,
                                 png.width, png.height, limits::kFrameSide));
  }
  png.format = PNG_FORMAT_RGBA;
  png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;  // Otherwise 16-bit files are taken as linear light.
  Image image(static_cast<int>(png.width), static_cast<int>(png.height));
  if (!png_image_finish_read(&png, nullptr, image.pixels.data(), 0, nullptr)) throw unreadable();
  return image;
}

std::string encode_png_url(const Image& image) {
  std::string bytes = encode_png(image);
  return std::string(kUrlPrefix) + modp::b64_encode(bytes);
}

Image decode_png_url(std::string_view url, std::string_view source) {
  if (!url.starts_with(kUrlPrefix)) {
    throw InputError(fmt::format("{}: a picture must start with '{}'", source, kUrlPrefix));
  }
  std::string text(url.substr(kUrlPrefix.size()));
  return decode_png(modp::b64_decode(text), source);
}

}  // namespace ludovec::io
