#include "io/npy.h"

#include <fmt/core.h>

#include <charconv>
#include <cstring>
#include <string>
#include <vector>

#include "io/files.h"
#include "io/text.h"
#include "ludovec/error.h"

namespace ludovec::io {
namespace {

constexpr std::string_view kNpyMagic = "\x93NUMPY";
constexpr std::size_t kNpyLengthAt = kNpyMagic.size() + 2;  // After the two version bytes.
constexpr std::size_t kNpyAlignment = 64;

[[noreturn]] void refuse_npy(std::string_view source, std::string_view cause) {
  throw InputError(fmt::format("{}: {}", source, cause));
}

// Takes the header off `bytes`. It is a Python dictionary with three fixed keys.
std::string_view take_npy_header(std::string_view& bytes, std::string_view source) {
  if (!bytes.starts_with(kNpyMagic)) refuse_npy(source, "not a NumPy .npy file");
  const bool first_version = bytes.substr(kNpyMagic.size()).starts_with('\x01');
  const std::size_t start = kNpyLengthAt + (first_version ? 2 : 4);
  std::size_t length = 0;
  if (bytes.size() >= start) std::memcpy(&length, &bytes[kNpyLengthAt], start - kNpyLengthAt);
  if (bytes.size() < start + length) refuse_npy(source, "cut off inside its header");
  const std::string_view header = bytes.substr(start, length);
  bytes.remove_prefix(start + length);
  return header;
}

// The header from a key's value on.
std::string_view npy_value(std::string_view header, std::string_view key, std::string_view source) {
  const std::size_t colon = header.find(':', header.find(key));
  if (colon == std::string_view::npos) {
    refuse_npy(source, fmt::format("damaged: its header has no '{}'", key));
  }
  return trim(header.substr(colon + 1));
}

std::vector<std::size_t> npy_shape(std::string_view tuple, std::string_view source) {
  std::vector<std::size_t> shape;
  while (tuple.starts_with(shape.empty() ? '(' : ',')) {
    tuple = trim(tuple.substr(1));
    std::size_t side = 0;
    const auto [end, error] = std::from_chars(tuple.data(), tuple.data() + tuple.size(), side);
    if (error != std::errc()) break;
    shape.push_back(side);
    tuple = trim(tuple.substr(end - tuple.data()));
  }
  if (!tuple.starts_with(')')) refuse_npy(source, "damaged: its shape is not a tuple of sizes");
  if (shape.size() == 1) shape.insert(shape.begin(), 1);
  if (shape.size() != 2) {
    refuse_npy(source, fmt::format("the array has {} dimensions, not 1 or 2", shape.size()));
  }
  return shape;
}

template <typename Stored>
Matrix npy_matrix(std::string_view data, std::size_t rows, std::size_t columns, bool by_column,
                  std::string_view source) {
  if (rows == 0 || columns == 0) refuse_npy(source, "the array is empty");
  if (data.size() / sizeof(Stored) / rows < columns) {
    refuse_npy(source, fmt::format("cut off: too short for {} x {} numbers", rows, columns));
  }
  Matrix matrix(rows, columns);
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t column = 0; column < columns; ++column) {
      const std::size_t index = by_column ? column * rows + row : row * columns + column;
      Stored value{};
      std::memcpy(&value, &data[index * sizeof value], sizeof value);
      matrix.row(row)[column] = static_cast<float>(value);
    }
  }
  return matrix;
}

}  // namespace

void write_npy(const Matrix& matrix, const std::filesystem::path& path) {
  std::string header =
      fmt::format("{{'descr': '<f4', 'fortran_order': False, 'shape': ({}, {}), }}", matrix.rows,
                  matrix.columns);
  header.append(-(kNpyLengthAt + 2 + header.size() + 1) % kNpyAlignment, ' ');
  header += '\n';
  AtomicFile file(path);
  file.write(std::string(kNpyMagic) + '\x01' + '\x00' + static_cast<char>(header.size()) + '\x00');
  file.write(header);
  file.write(
      {reinterpret_cast<const char*>(matrix.values.data()), matrix.values.size() * sizeof(float)});
  file.commit();
}

Matrix parse_npy(std::string_view bytes, std::string_view source) {
  const std::string_view header = take_npy_header(bytes, source);
  const std::string_view type = npy_value(header, "descr", source).substr(0, 5);
  const bool by_column = npy_value(header, "fortran_order", source).starts_with("True");
  const std::vector<std::size_t> shape = npy_shape(npy_value(header, "shape", source), source);
  if (type == "'<f4'") return npy_matrix<float>(bytes, shape[0], shape[1], by_column, source);
  if (type == "'<f8'") return npy_matrix<double>(bytes, shape[0], shape[1], by_column, source);
  refuse_npy(source, "the array is not of float32 or float64; save it with .astype('<f4')");
}

}  // namespace ludovec::io
