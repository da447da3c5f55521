// Models as safetensors files.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <deque>
#include <numeric>
#include <utility>

#include "embedding/model_metadata.h"
#include "io/files.h"
#include "io/safetensors.h"
#include "ludovec/limits.h"

namespace ludovec {
namespace embedding {
namespace {

constexpr float kLargestWeight = 1e9F;  // No network of such weights overflows a float.
constexpr float kSmallestUnit = 1e-3F;

// Calls visit(name, window) for each of a model's tensors. `Data` may be const.
template <typename Data, typename Visit>
void for_each_tensor(Data& data, const Visit& visit) {
  const auto matrix = [&](const std::string& name, auto& m) {
    visit(name, vae::Window{m.values.data(), m.rows, m.columns, m.columns});
  };
  const auto list = [&](const std::string& name, auto& values) {
    visit(name, vae::Window{values.data(), 1, values.size(), 0});
  };
  const auto layer = [&](const std::string& name, vae::LayerName which, std::size_t first,
                         std::size_t count) {
    auto& source = data.network.layers[which];
    visit(name + ".weights", source.weights.view().band(first, count));
    if (source.table.rows() > 0) visit(name + ".table", source.table.view().band(first, count));
    visit(name + ".bias", source.bias.view().band(first, count));
  };
  const vae::Schema& schema = data.network.schema;
  layer("encoder.hidden", vae::kEncoderHidden, 0, schema.hidden);
  layer("encoder.mean", vae::kEncoderOutput, 0, schema.learned);
  layer("encoder.log_variance", vae::kEncoderOutput, vae::padded(schema.learned), schema.learned);
  layer("decoder.hidden", vae::kDecoderHidden, 0, schema.hidden);
  layer("decoder.labels", vae::kDecoderOutput, 0, schema.places());
  layer("decoder.numbers", vae::kDecoderOutput, schema.number_output(), schema.numbers());
  visit("encoder.anchor", data.network.anchor.view());
  list("numbers.centre", data.vocabulary.centre);
  list("numbers.unit", data.vocabulary.unit);
  list("behaviour.low", data.vocabulary.behaviour_low);
  list("behaviour.high", data.vocabulary.behaviour_high);
  matrix("classes.behaviour", data.vocabulary.class_behaviour);
  matrix("classes.vectors", data.classes.vectors);
  list("prior.weights", data.prior.mixture.weights);
  matrix("prior.centre", data.prior.mixture.centre);
  matrix("prior.reach", data.prior.mixture.reach);
}

const io::Tensor& require_tensor(const io::Safetensors& file, const std::string& name,
                                 std::size_t rows, std::size_t columns) {
  const auto found = file.tensors.find(name);
  if (found == file.tensors.end()) {
    throw InputError(fmt::format("damaged: it has no float32 tensor '{}'", name));
  }
  if (found->second.shape != std::vector{rows, columns}) {
    throw InputError(fmt::format("damaged: tensor '{}' is {}, where its metadata calls for {} x {}",
                                 name, fmt::join(found->second.shape, " x "), rows, columns));
  }
  return found->second;
}

void read_tensor(const io::Safetensors& file, const std::string& name, vae::View out) {
  if (out.rows == 0 || out.columns == 0) return;
  const std::string_view bytes = require_tensor(file, name, out.rows, out.columns).bytes;
  const std::size_t row_bytes = out.columns * sizeof(float);
  int wild = 0;
  for (std::size_t row = 0; row < out.rows; ++row) {
    std::memcpy(out.row(row), &bytes[row * row_bytes], row_bytes);
    for (std::size_t i = 0; i < out.columns; ++i) {
      wild |= std::abs(out.row(row)[i]) <= kLargestWeight ? 0 : 1;
    }
  }
  if (wild != 0) {
    throw InputError(fmt::format("damaged: tensor '{}' holds NaN or a huge value", name));
  }
}

// A model of zeros. The largest tensors are looked for first, so that a small file cannot ask for
// much memory.
ModelData allocate(ModelOutline outline, const io::Safetensors& file) {
  const vae::Schema& schema = outline.schema;
  const std::size_t classes = outline.vocabulary.classes.size();
  const std::size_t columns = outline.vocabulary.behaviour_names.size();
  const std::size_t components =
      std::accumulate(outline.prior_counts.begin(), outline.prior_counts.end(), std::size_t{0});
  require_tensor(file, "encoder.hidden.table", schema.places(), schema.hidden);
  require_tensor(file, "prior.centre", components, kLatentSize);
  if (columns > 0) require_tensor(file, "classes.behaviour", classes, columns);

  ModelData data{std::move(outline.vocabulary), vae::Network(schema)};
  Vocabulary& vocabulary = data.vocabulary;
  vocabulary.centre.resize(schema.numbers());
  vocabulary.behaviour_low.resize(columns);
  vocabulary.behaviour_high.resize(columns);
  vocabulary.class_behaviour = Matrix(classes, columns);
  data.classes = {vocabulary.class_names(), Matrix(classes, kLatentSize)};
  data.prior = {{std::vector<float>(components), Matrix(components, kLatentSize),
                 Matrix(components, kLatentSize)},
                std::move(outline.prior_counts)};
  data.training = std::move(outline.training);
  return data;
}

ModelData read_model(const io::Safetensors& file) {
  ModelData data = allocate(outline_from(file.metadata), file);
  for_each_tensor(data,
                  [&](const std::string& name, vae::View out) { read_tensor(file, name, out); });
  const Vocabulary& vocabulary = data.vocabulary;
  const auto is_tiny = [](float value) { return value < kSmallestUnit; };
  if (std::ranges::any_of(vocabulary.unit, is_tiny) ||
      std::ranges::any_of(data.prior.mixture.weights, is_tiny) ||
      !std::ranges::equal(vocabulary.behaviour_low, vocabulary.behaviour_high, std::less_equal{})) {
    throw InputError("damaged: a unit, a range or a weight of the prior is not positive");
  }
  return data;
}

}  // namespace
}  // namespace embedding

std::string model_to_bytes(const Model& model) {
  io::Safetensors file{embedding::metadata_of(model.data()), {}};
  std::deque<std::string> packed;  // A deque never moves what the tensors point into.
  embedding::for_each_tensor(model.data(), [&](const std::string& name, vae::ConstView tensor) {
    if (tensor.rows == 0 || tensor.columns == 0) return;
    std::string& bytes = packed.emplace_back();
    for (std::size_t row = 0; row < tensor.rows; ++row) {
      bytes.append(reinterpret_cast<const char*>(tensor.row(row)), tensor.columns * sizeof(float));
    }
    file.tensors[name] = {{tensor.rows, tensor.columns}, bytes};
  });
  return io::format_safetensors(file);
}

Model model_from_bytes(std::string_view bytes, std::string_view source) {
  const io::Safetensors file = io::parse_safetensors(bytes, source);
  try {
    return Model(std::make_shared<const embedding::ModelData>(embedding::read_model(file)));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", source, error.what()));
  }
}

void save_model(const Model& model, const std::filesystem::path& path) {
  io::write_file(path, model_to_bytes(model));
}

Model load_model(const std::filesystem::path& path) {
  return model_from_bytes(io::read_file(path, limits::kModelBytes), path.string());
}

}  // namespace ludovec
