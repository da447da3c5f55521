// Latent vectors as files.
#include <fmt/core.h>

#include <array>

#include "embedding/model_data.h"
#include "io/files.h"
#include "io/npy.h"
#include "io/table_reader.h"
#include "io/table_writer.h"
#include "ludovec/limits.h"

namespace ludovec {
namespace embedding {
namespace {

bool is_npy(const std::filesystem::path& path) { return io::extension_of(path) == ".npy"; }

std::vector<std::string> latent_names() {
  std::vector<std::string> names(kLatentSize);
  for (std::size_t i = 0; i < kLatentSize; ++i) names[i] = fmt::format("z{}", i);
  return names;
}

template <typename WriteName>
void write_named(const Matrix& vectors, std::size_t names, const std::filesystem::path& path,
                 const WriteName& write_name) {
  check_vectors(vectors, path.string());
  if (names != vectors.rows) {
    throw InputError(
        fmt::format("{}: {} names do not fit {} vectors", path.string(), names, vectors.rows));
  }
  if (is_npy(path)) return io::write_npy(vectors, path);
  std::vector<std::string> header = latent_names();
  header.insert(header.begin(), {"game", "entity"});
  io::TableWriter writer(path, header);
  for (std::size_t row = 0; row < vectors.rows; ++row) {
    write_name(writer, row);
    for (const float value : vectors.row(row)) writer.number(value);
    writer.end_row();
  }
  writer.commit();
}

Matrix read_vector_table(const std::filesystem::path& path) {
  const std::vector<std::string> names = latent_names();
  const std::vector<std::string_view> known(names.begin(), names.end());
  io::TableReader reader(path, known);
  std::array<std::size_t, kLatentSize> columns{};
  for (std::size_t i = 0; i < kLatentSize; ++i) columns[i] = reader.require({known[i]});
  Matrix vectors(0, kLatentSize);
  for (; reader.next(); ++vectors.rows) {
    for (const std::size_t column : columns) {
      vectors.values.push_back(static_cast<float>(reader.number(column)));
    }
  }
  if (vectors.rows == 0) throw InputError(path.string() + ": the table has no rows");
  return vectors;
}

}  // namespace
}  // namespace embedding

void write_vectors(const NamedVectors& vectors, const std::filesystem::path& path) {
  embedding::write_named(vectors.vectors, vectors.names.size(), path,
                         [&](io::TableWriter& writer, std::size_t row) {
                           writer.text(vectors.names[row].game).text(vectors.names[row].entity);
                         });
}

void write_vectors(const EntityTable& table, const Matrix& vectors,
                   const std::filesystem::path& path) {
  embedding::write_named(vectors, table.rows.size(), path,
                         [&](io::TableWriter& writer, std::size_t row) {
                           writer.text(table.games.at(table.rows[row].game));
                           writer.text(table.entities.at(table.rows[row].entity));
                         });
}

Matrix read_vectors(const std::filesystem::path& path) {
  constexpr std::int64_t kMostBytes = limits::kTableRows * kLatentSize * sizeof(float);
  Matrix vectors = embedding::is_npy(path)
                       ? io::parse_npy(io::read_file(path, kMostBytes), path.string())
                       : embedding::read_vector_table(path);
  embedding::check_vectors(vectors, path.string());
  return vectors;
}

}  // namespace ludovec
