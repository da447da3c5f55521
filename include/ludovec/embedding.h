// Entity embeddings: train a VAE on an entity table, and go to and from its latent space.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "ludovec/entities.h"
#include "ludovec/matrix.h"
#include "ludovec/progress.h"

namespace ludovec {

inline constexpr std::size_t kLatentSize = 25;

enum class Preset {
  kDefault,       ///< Any values and any number of classes; uses behaviour columns.
  kPaper,         ///< The paper's model: eight one-hot fields, values from -100 to 99.
  kPaperNumeric,  ///< The paper's first, weaker form: one-hot ids, the other fields as numbers.
};

/// "default", "paper" or "paper-numeric".
std::string_view preset_name(Preset preset);
Preset parse_preset(std::string_view name);
std::vector<std::string> preset_names();

struct TrainOptions {
  Preset preset = Preset::kDefault;
  /// The same table, options and seed give the same model, on any number of threads.
  std::uint64_t seed = 0;
  /// Passes over the table. At 0, training stops by itself.
  int epochs = 0;
  /// The model divides pixel values by this on their way in, as downscaled() does, and multiplies
  /// them on their way out. Its callers deal in the game's own pixels throughout.
  int downscale = 1;
};

/// Means over the rows seen since the point before.
struct TrainingPoint {
  std::int64_t rows_seen = 0;
  float loss = 0;  ///< Reconstruction loss plus weighted KL divergence.
  float kl = 0;    ///< In nats.
  bool operator==(const TrainingPoint&) const = default;
};

struct TrainingSummary {
  std::int64_t rows = 0;  ///< In the training table.
  std::vector<TrainingPoint> curve;
  float kl = 0;               ///< At the end. Near 0, the network has learned to ignore its input.
  int active_dimensions = 0;  ///< Those whose variance over the table is above 0.01.
  bool operator==(const TrainingSummary&) const = default;
};

struct ClassName {
  std::string game;
  std::string entity;
  auto operator<=>(const ClassName&) const = default;
};

/// Latent vectors, and whose they are.
struct NamedVectors {
  std::vector<ClassName> names;  ///< One for each row of `vectors`.
  Matrix vectors;
  bool operator==(const NamedVectors&) const = default;
};

namespace embedding {
struct ModelData;
}

/// A trained embedding. It never changes, so copies are cheap and threads may share it.
class Model {
 public:
  explicit Model(std::shared_ptr<const embedding::ModelData> data) : data_(std::move(data)) {}

  [[nodiscard]] Preset preset() const;
  [[nodiscard]] int downscale() const;

  /// The labels that the training rows used, in the order of the training table.
  [[nodiscard]] const std::vector<std::string>& entities() const;
  [[nodiscard]] const std::vector<std::string>& games() const;
  /// Empty for the paper's presets, and for a model of a plain eight-column table.
  [[nodiscard]] const std::vector<std::string>& behaviour_names() const;

  /// Each training class with the mean vector of its rows, in order of game, then entity.
  [[nodiscard]] const NamedVectors& classes() const;
  [[nodiscard]] const TrainingSummary& training() const;

  /// For the library's own use.
  [[nodiscard]] const embedding::ModelData& data() const { return *data_; }

 private:
  std::shared_ptr<const embedding::ModelData> data_;
};

/// Throws InputError for an empty table, or one that the preset cannot hold.
Model train(const EntityTable& table, const TrainOptions& options = {},
            const Progress& progress = {});

/// One vector of kLatentSize for each row. Labels and behaviour columns are matched by name. A
/// class that the model has not seen is placed by its other fields alone.
Matrix embed(const Model& model, const EntityTable& table);

/// The mean vector of each class that has rows, in order of game, then entity.
NamedVectors embed_classes(const Model& model, const EntityTable& table);

/// One sentence for each kind of thing in `table` that is new to the model, or missing: classes,
/// values, behaviour columns. Each says what embed() does about it.
std::vector<std::string> embedding_notes(const Model& model, const EntityTable& table);

/// One row for each vector. The table's labels and behaviour columns are the model's, so compare
/// its rows with another table's by label, not by index.
EntityTable decode(const Model& model, MatrixView vectors);

struct SampleOptions {
  std::size_t count = 10;
  std::uint64_t seed = 0;
  std::string game{};  ///< Only entities of this game; empty for any.
  std::string like{};  ///< Only entities like this class, as find_class() reads it; empty for any.
};

/// New entities, decoded from draws of the prior that is stored in the model.
EntityTable sample(const Model& model, const SampleOptions& options = {});

/// The index of `game:class`, or of `class` if only one game has it. The InputError for any other
/// name suggests the nearest.
std::size_t find_class(const std::vector<ClassName>& classes, std::string_view name);

/// Models are safetensors files.
void save_model(const Model& model, const std::filesystem::path& path);
Model load_model(const std::filesystem::path& path);
std::string model_to_bytes(const Model& model);
/// `source` names the bytes in an error.
Model model_from_bytes(std::string_view bytes, std::string_view source = "model");

/// Writes CSV `game,entity,z0..z24`, or the vectors alone if `path` ends in `.npy`.
void write_vectors(const NamedVectors& vectors, const std::filesystem::path& path);
/// The same for the vectors of a table's rows.
void write_vectors(const EntityTable& table, const Matrix& vectors,
                   const std::filesystem::path& path);
/// Reads a `.npy` file, or the columns `z0..z24` of a CSV file.
Matrix read_vectors(const std::filesystem::path& path);

}  // namespace ludovec
