#include "vae/growing_matrix.h"

#include <sys/mman.h>

#include <memory>

namespace ludovec::vae {
namespace {

constexpr std::size_t kSmallPage = std::size_t{4} << 10;
constexpr std::size_t kHugePage = std::size_t{2} << 20;

// For the whole pages among these numbers. Where advice is refused, they are only slower to reach.
void advise(void* first, std::size_t count, std::size_t page, int advice) {
  std::size_t bytes = count * sizeof(float);
  if (std::align(page, page, first, bytes) != nullptr) madvise(first, bytes / page * page, advice);
}

}  // namespace

GrowingMatrix::GrowingMatrix(std::size_t rows, std::size_t columns) : matrix_(0, columns) {
  matrix_.rows = rows;
  matrix_.values.reserve(rows * columns);
  first_ = matrix_.values.data();
  advise(first_, rows * columns, kHugePage, MADV_HUGEPAGE);
}

View GrowingMatrix::claim(std::size_t begin, std::size_t end) {
  const std::size_t columns = matrix_.columns;
  const View rows{first_ + begin * columns, end - begin, columns, columns};
#ifdef MADV_POPULATE_WRITE
  if (matrix_.rows * columns * sizeof(float) > kHugePage) {
    advise(rows.data, rows.rows * columns, kSmallPage, MADV_POPULATE_WRITE);
  }
#endif
  const std::scoped_lock lock(mutex_);
  if (matrix_.values.size() < end * columns) matrix_.values.resize(end * columns);
  return rows;
}

}  // namespace ludovec::vae
