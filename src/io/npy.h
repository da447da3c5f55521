// NumPy's .npy format, for two-dimensional arrays of floats.
#pragma once

#include <filesystem>
#include <string_view>

#include "ludovec/matrix.h"

namespace ludovec::io {

void write_npy(const Matrix& matrix, const std::filesystem::path& path);

/// Takes little-endian float32 or float64, in either order. A one-dimensional array is one row.
/// `source` names the bytes in an error.
Matrix parse_npy(std::string_view bytes, std::string_view source);

}  // namespace ludovec::io
