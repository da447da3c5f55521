// A value in a game file that knows where it stands, so that each mistake is reported with its
// place.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "io/json.h"
#include "ludovec/image.h"

namespace ludovec::rules {

class JsonNode {
 public:
  JsonNode(const io::Json& value, std::string place) : value_(&value), place_(std::move(place)) {}

  [[nodiscard]] const std::string& place() const { return place_; }
  [[noreturn]] void fail(std::string_view cause) const;

  /// A misspelt key would otherwise be ignored, and the rule would silently mean something else.
  void allow_only(const std::vector<std::string>& keys) const;
  [[nodiscard]] std::optional<JsonNode> find(const std::string& key) const;
  [[nodiscard]] JsonNode at(const std::string& key) const;
  [[nodiscard]] std::vector<std::string> keys() const;

  /// The items of the list under `key`, if there is one. They are called "`noun` 1" and so on.
  [[nodiscard]] std::vector<JsonNode> list(const std::string& key, std::string_view noun) const;

  [[nodiscard]] const std::string& text() const;
  [[nodiscard]] int integer() const;
  [[nodiscard]] std::int64_t long_integer() const;
  [[nodiscard]] float number() const;
  [[nodiscard]] Point point() const;
  [[nodiscard]] Box box() const;
  /// From a flat list: x, y, x, y.
  [[nodiscard]] std::vector<Point> points() const;
  /// The index of this text among `names`; `noun` says what they are.
  [[nodiscard]] int one_of(std::span<const std::string> names, std::string_view noun) const;

  [[nodiscard]] int integer_or(const std::string& key, int fallback) const;
  [[nodiscard]] float number_or(const std::string& key, float fallback) const;
  /// False if the key is absent.
  [[nodiscard]] bool flag(const std::string& key) const;

 private:
  [[nodiscard]] const io::Json& object() const;
  [[nodiscard]] std::int64_t whole(const io::Json& value, double limit) const;

  const io::Json* value_;
  std::string place_;
};

}  // namespace ludovec::rules
