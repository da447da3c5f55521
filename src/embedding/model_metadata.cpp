#include "embedding/model_metadata.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "embedding/presets.h"
#include "io/json.h"
#include "io/text.h"
#include "ludovec/limits.h"

namespace ludovec::embedding {
namespace {

using io::Json;

constexpr std::string_view kFormatName = "ludovec-model";
constexpr int kFormatVersion = 1;
constexpr std::size_t kWidestHidden = 4096;
constexpr std::size_t kMostPriorComponents = 1'000'000;

Json schema_json(const vae::Schema& schema) {
  return {{"labels", schema.labels},      {"numbers", schema.numbers()},
          {"direct", schema.direct},      {"learned", schema.learned},
          {"hidden", schema.hidden},      {"rectified_latent", schema.rectified_latent},
          {"shortcuts", schema.shortcuts}};
}

Json vocabulary_json(const Vocabulary& vocabulary) {
  Json classes = Json::array();
  for (const ClassId id : vocabulary.classes) classes.push_back({id.game, id.entity});
  Json json = {{"games", vocabulary.games},
               {"entities", vocabulary.entities},
               {"classes", classes},
               {"values", vocabulary.values},
               {"behaviour", vocabulary.behaviour_names}};
  if (vocabulary.downscale > 1) json["downscale"] = vocabulary.downscale;
  return json;
}

Json training_json(const TrainingSummary& training) {
  Json curve = Json::array();
  for (const TrainingPoint& point : training.curve) {
    curve.push_back({point.rows_seen, point.loss, point.kl});
  }
  return {{"rows", training.rows},
          {"kl", training.kl},
          {"active_dimensions", training.active_dimensions},
          {"curve", curve}};
}

void expect(bool holds, std::string_view what) {
  if (!holds) throw InputError(fmt::format("damaged: {}", what));
}

// The library would cast any number, however large or fractional.
template <typename Integer = std::size_t>
Integer whole(const Json& value, std::int64_t low, std::size_t end) {
  const auto number = value.is_number_integer() ? value.get<std::int64_t>() : low - 1;
  expect(number >= low && number < static_cast<std::int64_t>(end),
         "a count or an index in its metadata is out of range");
  return static_cast<Integer>(number);
}

float finite(const Json& value) {
  const auto number = value.get<float>();
  expect(std::isfinite(number), "a number in its metadata is not finite");
  return number;
}

const std::string& entry(const Metadata& metadata, const std::string& key) {
  expect(metadata.contains(key), fmt::format("its metadata has no '{}'", key));
  return metadata.at(key);
}

void check_version(const Metadata& metadata) {
  if (!metadata.contains("format") || metadata.at("format") != kFormatName) {
    throw InputError("a safetensors file, but not a ludovec model");
  }
  const std::string& text = entry(metadata, "format_version");
  int version = 0;
  std::from_chars(text.data(), text.data() + text.size(), version);
  if (version > kFormatVersion) {
    throw InputError(fmt::format("model format version {} needs a newer ludovec; this one reads {}",
                                 version, kFormatVersion));
  }
  expect(version >= 1, fmt::format("its format version is {}", io::quote(text)));
}

Vocabulary vocabulary_from(const Json& json, Preset preset) {
  Vocabulary vocabulary;
  vocabulary.preset = preset;
  vocabulary.downscale = whole<int>(json.value("downscale", Json(1)), 1, limits::kCoordinate + 1);
  json.at("games").get_to(vocabulary.games);
  json.at("entities").get_to(vocabulary.entities);
  json.at("behaviour").get_to(vocabulary.behaviour_names);
  const std::size_t columns = vocabulary.behaviour_names.size();
  expect(columns <= (preset == Preset::kDefault ? limits::kTableColumns : 0),
         "it has too many behaviour columns");
  for (const Json& pair : json.at("classes")) {
    vocabulary.classes.push_back({whole<int>(pair.at(0), 0, vocabulary.games.size()),
                                  whole<int>(pair.at(1), 0, vocabulary.entities.size())});
  }
  expect(!vocabulary.classes.empty(), "it has no classes");
  for (std::size_t field = 0; field < kStateSize; ++field) {
    std::vector<int>& values = vocabulary.values[field];
    for (const Json& value : json.at("values").at(field)) {
      values.push_back(whole<int>(value, -100, 100));
    }
    expect(values.empty() == (preset != Preset::kPaper) && std::ranges::is_sorted(values),
           "its values do not fit its preset");
  }
  vocabulary.unit.resize(preset == Preset::kPaper ? 0 : kStateSize + columns);
  vocabulary.build_index();
  return vocabulary;
}

vae::Schema schema_from(const Json& json, const Vocabulary& vocabulary) {
  vae::Schema schema = schema_for(vocabulary);
  schema.hidden = whole(json.at("hidden"), 1, kWidestHidden + 1);
  expect(schema.hidden % vae::kLanes == 0 && schema_json(schema) == json,
         "its schema does not fit its vocabulary");
  return schema;
}

TrainingSummary training_from(const Json& json) {
  constexpr std::size_t kAny = std::numeric_limits<std::int64_t>::max();
  TrainingSummary training{whole<std::int64_t>(json.at("rows"), 0, kAny),
                           {},
                           finite(json.at("kl")),
                           whole<int>(json.at("active_dimensions"), 0, kLatentSize + 1)};
  for (const Json& point : json.at("curve")) {
    training.curve.push_back(
        {whole<std::int64_t>(point.at(0), 0, kAny), finite(point.at(1)), finite(point.at(2))});
  }
  return training;
}

}  // namespace

Metadata metadata_of(const ModelData& data) {
  try {
    return {{"format", std::string(kFormatName)},
            {"format_version", std::to_string(kFormatVersion)},
            {"preset", std::string(preset_name(data.vocabulary.preset))},
            {"schema", schema_json(data.network.schema).dump()},
            {"vocabulary", vocabulary_json(data.vocabulary).dump()},
            {"prior_components", Json(data.prior.counts).dump()},
            {"training", training_json(data.training).dump()}};
  } catch (const Json::type_error&) {
    throw InputError("the model cannot be saved: one of its labels is not UTF-8 text");
  }
}

ModelOutline outline_from(const Metadata& metadata) {
  check_version(metadata);
  std::string key;
  const auto parse = [&](const std::string& name) {
    key = name;
    return io::parse_json(entry(metadata, key), "its " + key);
  };
  try {
    ModelOutline outline;
    const Preset preset = parse_preset(entry(metadata, "preset"));
    outline.vocabulary = vocabulary_from(parse("vocabulary"), preset);
    outline.schema = schema_from(parse("schema"), outline.vocabulary);
    outline.training = training_from(parse("training"));
    for (const Json& count : parse("prior_components")) {
      outline.prior_counts.push_back(whole(count, 1, kMostPriorComponents));
    }
    expect(outline.prior_counts.size() == outline.vocabulary.classes.size(),
           "its prior does not fit its classes");
    return outline;
  } catch (const Json::exception&) {
    throw InputError(fmt::format("damaged: the '{}' in its metadata is malformed", key));
  }
}

}  // namespace ludovec::embedding
