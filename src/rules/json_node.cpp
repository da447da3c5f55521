#include "rules/json_node.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "io/text.h"
#include "ludovec/error.h"

namespace ludovec::rules {

void JsonNode::fail(std::string_view cause) const {
  throw InputError(fmt::format("{}: {}", place_, cause));
}

const io::Json& JsonNode::object() const {
  if (!value_->is_object()) fail("expected an object in { }");
  return *value_;
}

std::vector<std::string> JsonNode::keys() const {
  std::vector<std::string> names;
  for (const auto& member : object().items()) names.push_back(member.key());
  return names;
}

void JsonNode::allow_only(const std::vector<std::string>& allowed) const {
  for (const std::string& key : keys()) {
    if (std::ranges::find(allowed, key) != allowed.end()) continue;
    fail(fmt::format("{} does not belong here{}", io::quote(key), io::suggestion(key, allowed)));
  }
}

std::optional<JsonNode> JsonNode::find(const std::string& key) const {
  const auto found = object().find(key);
  if (found == value_->end()) return std::nullopt;
  return JsonNode(*found, fmt::format("{}: {}", place_, io::quote(key)));
}

JsonNode JsonNode::at(const std::string& key) const {
  std::optional<JsonNode> found = find(key);
  if (!found) fail(fmt::format("'{}' is missing", key));
  return std::move(*found);
}

std::vector<JsonNode> JsonNode::list(const std::string& key, std::string_view noun) const {
  std::vector<JsonNode> items;
  const std::optional<JsonNode> found = find(key);
  if (!found) return items;
  if (!found->value_->is_array()) found->fail("expected a list in [ ]");
  for (const io::Json& item : *found->value_) {
    items.emplace_back(item, fmt::format("{}: {} {}", place_, noun, items.size() + 1));
  }
  return items;
}

const std::string& JsonNode::text() const {
  if (!value_->is_string()) fail("expected text in quotes");
  return value_->get_ref<const std::string&>();
}

std::int64_t JsonNode::whole(const io::Json& value, double limit) const {
  const double number = value.is_number() ? value.get<double>() : std::nan("");
  if (number != std::floor(number)) fail("expected a whole number");
  if (number > limit || number < -limit - 1) fail(fmt::format("{} is out of range", number));
  return static_cast<std::int64_t>(number);
}

int JsonNode::integer() const { return static_cast<int>(whole(*value_, INT32_MAX)); }

std::int64_t JsonNode::long_integer() const {
  constexpr double kLargestExactDouble = 0x1p53;
  return whole(*value_, kLargestExactDouble);
}

float JsonNode::number() const {
  if (!value_->is_number()) fail("expected a number");
  const auto value = value_->get<double>();
  if (std::abs(value) > std::numeric_limits<float>::max()) fail("the number is out of range");
  return static_cast<float>(value);
}

std::vector<Point> JsonNode::points() const {
  if (!value_->is_array() || value_->size() % 2 != 0) fail("expected a list of x, y pairs");
  const auto item = [&](std::size_t i) { return static_cast<int>(whole((*value_)[i], INT32_MAX)); };
  std::vector<Point> result;
  for (std::size_t i = 0; i < value_->size(); i += 2) result.push_back({item(i), item(i + 1)});
  return result;
}

Point JsonNode::point() const {
  if (!value_->is_array() || value_->size() != 2) fail("expected two numbers in [ ]");
  return points().front();
}

Box JsonNode::box() const {
  if (!value_->is_array() || value_->size() != 4) fail("expected [x, y, width, height]");
  const std::vector<Point> halves = points();
  return {halves[0].x, halves[0].y, halves[1].x, halves[1].y};
}

int JsonNode::one_of(std::span<const std::string> names, std::string_view noun) const {
  const auto found = std::ranges::find(names, text());
  if (found == names.end()) {
    fail(
        fmt::format("there is no {} {}{}", noun, io::quote(text()), io::suggestion(text(), names)));
  }
  return static_cast<int>(found - names.begin());
}

int JsonNode::integer_or(const std::string& key, int fallback) const {
  const std::optional<JsonNode> found = find(key);
  return found ? found->integer() : fallback;
}

float JsonNode::number_or(const std::string& key, float fallback) const {
  const std::optional<JsonNode> found = find(key);
  return found ? found->number() : fallback;
}

bool JsonNode::flag(const std::string& key) const {
  const std::optional<JsonNode> found = find(key);
  if (found && !found->value_->is_boolean()) found->fail("expected true or false");
  return found && found->value_->get<bool>();
}

}  // namespace ludovec::rules
