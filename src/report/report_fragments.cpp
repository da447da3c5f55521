#include "report/report_fragments.h"

#include <fmt/format.h>

#include <algorithm>

#include "io/png.h"
#include "io/text.h"
#include "ludovec/notation.h"
#include "ludovec/report.h"
#include "report/report_pictures.h"
#include "web/files.h"

namespace ludovec::report {
namespace {

constexpr std::size_t kSpritesShown = 3;

std::string count_of(std::size_t count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", count, count == 1 ? one : many);
}

std::string sprites_markup(const Game& game, int cls, const std::string& backdrop) {
  std::string html;
  for (const Image& sprite : portraits_of(game, cls, kSpritesShown)) {
    html += fmt::format(R"(<img alt="" style="background:{}" src="{}">)", backdrop,
                        io::encode_png_url(sprite));
  }
  return fmt::format(R"(<span class="sprites">{}</span>)", html);
}

std::string accuracy_text(const PredictionScore* score, const std::string& name) {
  if (score == nullptr) return {};
  const auto found = std::ranges::find(score->classes, name, &ClassScore::name);
  if (found == score->classes.end() || found->steps == 0) return {};
  return fmt::format(R"(<b>{}</b> exact <span class="quiet">(constant velocity {})</span>)",
                     percent(found->exact), percent(found->constant_velocity));
}

/// A table of a class's mechanics, or of its details; nothing if it has none.
std::string rules_markup(const Game& game, int cls, bool details) {
  Cells rows = {
      {"Rule", details ? "Details, for prediction only" : "What happens", "Support", "Exact"}};
  if (!details) rows.front().emplace_back("Borne out");
  for (std::size_t i = 0; i < game.rules.size(); ++i) {
    const Rule& rule = game.rules[i];
    if (rule.cls != cls || rule.detail != details) continue;
    rows.push_back({std::to_string(i + 1), rule_sentence(game, rule), std::to_string(rule.support),
                    rule.support > 0 ? percent(rule.confidence) : ""});
    if (!details) rows.back().push_back(rule.borne_out ? percent(*rule.borne_out) : "");
  }
  return rows.size() > 1 ? table_markup(rows, 2) : "";
}

std::string class_markup(const Game& game, int cls, const std::string& backdrop,
                         const PredictionScore* score) {
  const std::string& name = game.classes[cls].name;
  const auto rules = std::ranges::count(game.rules, cls, &Rule::cls);
  return fmt::format(R"(<details><summary>{}<b>{}</b><span class="quiet">{}{}</span>)"
                     R"(<span class="accuracy">{}</span></summary>{}</details>)",
                     sprites_markup(game, cls, backdrop), io::escape_markup(name),
                     game.profiles[cls].player ? "the player, " : "",
                     count_of(rules, "rule", "rules"), accuracy_text(score, name),
                     rules > 0 ? rules_markup(game, cls, false) + rules_markup(game, cls, true)
                               : R"(<p class="quiet">It stays as it is.</p>)");
}

std::string fragment(const std::string& body) {
  return fmt::format(R"(<div class="ludovec"><style>{}</style>{}</div>)", web::file("fragment.css"),
                     body);
}

}  // namespace

std::string percent(double share) { return fmt::format("{:.0f}%", 100 * share); }

std::string table_markup(const Cells& cells, std::size_t text_columns) {
  const auto row_markup = [&](const std::vector<std::string>& row, std::string_view tag) {
    std::string html;
    for (std::size_t i = 0; i < row.size(); ++i) {
      html += fmt::format("<{0}{1}>{2}</{0}>", tag, i < text_columns ? "" : R"( class="number")",
                          io::escape_markup(row[i]));
    }
    return fmt::format("<tr>{}</tr>\n", html);
  };
  std::string body;
  for (std::size_t i = 1; i < cells.size(); ++i) body += row_markup(cells[i], "td");
  return fmt::format(
      R"(<div class="scroll"><table><thead>{}</thead><tbody>{}</tbody></table></div>)",
      row_markup(cells.front(), "th"), body);
}

std::string classes_markup(const Game& game, const PredictionScore* score) {
  const std::string backdrop = backdrop_of(game);
  std::string html;
  for (int cls = 0; cls < std::ssize(game.classes); ++cls) {
    if (!game.classes[cls].hud) html += class_markup(game, cls, backdrop, score);
  }
  return html;
}

}  // namespace ludovec::report

namespace ludovec {

std::string game_html(const Game& game) {
  validate_game(game);
  const auto classes = std::ranges::count(game.classes, false, &EntityClass::hud);
  return report::fragment(fmt::format(
      R"(<p><b>{}</b> <span class="quiet">{}, {}</span></p>{})", io::escape_markup(game.name),
      report::count_of(classes, "class", "classes"),
      report::count_of(game.rules.size(), "rule", "rules"), report::classes_markup(game, nullptr)));
}

std::string entities_html(const EntityTable& table, std::size_t rows) {
  report::Cells cells = {{"game", "entity", "size_x", "size_y", "velocity_x", "velocity_y",
                          "position_x", "position_y"}};
  for (std::size_t i = 0; i < std::min(rows, table.rows.size()); ++i) {
    const auto& [entity, state, game] = table.rows[i];
    auto& row = cells.emplace_back(std::vector{table.games[game], table.entities[entity]});
    for (const int value : {state.size_x, state.size_y, state.velocity_x, state.velocity_y,
                            state.position_x, state.position_y}) {
      row.push_back(std::to_string(value));
    }
  }
  return report::fragment(fmt::format(
      R"({}<p class="quiet">{} of {}; {}</p>)", report::table_markup(cells, 2), cells.size() - 1,
      report::count_of(table.rows.size(), "row", "rows"),
      report::count_of(table.behaviour_names.size(), "behaviour column", "behaviour columns")));
}

}  // namespace ludovec
