#include "ludovec/report.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/png.h"
#include "io/text.h"
#include "ludovec/analyze.h"
#include "ludovec/figures.h"
#include "report/report_curve.h"
#include "report/report_fragments.h"
#include "report/report_map.h"
#include "report/report_pictures.h"
#include "web/files.h"

namespace ludovec::report {
namespace {

constexpr std::size_t kMostGamesInTitle = 3;

constexpr std::string_view kReportPage = R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>{title} · ludovec</title>
<link rel="icon" href="data:,">
<style>{theme}{fragment}{layout}</style>
</head>
<body class="ludovec">
<header><p class="brand">ludovec report</p><h1>{title}</h1>
<dl class="totals">{totals}</dl><nav aria-label="Contents">{contents}</nav></header>
<main>{sections}</main>
<footer>The embedding and its evaluation follow Khameneh and Guzdial, “Entity Embedding as Game
Representation” (2020). To blend, play and remix these games, run <code>ludovec explore</code> on
the folder that this report came from.</footer>
</body>
</html>
)";

struct ReportSection {
  std::string id;
  std::string heading;  ///< Text.
  std::string body;     ///< Markup.
};

std::string paragraph(std::string_view text) {
  return fmt::format(R"(<p class="muted">{}</p>)", io::escape_markup(text));
}

std::string paragraphs(const std::vector<std::string>& texts) {
  std::string html;
  for (const std::string& text : texts) html += paragraph(text);
  return html;
}

std::string title_of(const Results& results) {
  const std::vector<std::string>& games = results.model.games();
  if (games.size() > kMostGamesInTitle) return fmt::format("{} games", games.size());
  return fmt::format("{}", fmt::join(games, ", "));
}

std::string totals_markup(const Results& results) {
  std::size_t rules = 0;
  for (const Game& game : results.games) rules += game.rules.size();
  const auto total = [](std::string_view name, auto count) {
    return fmt::format("<div><dt>{}</dt><dd>{}</dd></div>", name, count);
  };
  return total("Games", results.model.games().size()) +
         total("Classes", results.model.classes().names.size()) + total("Rules", rules) +
         total("Entity states", results.model.training().rows);
}

Cells spread_table(const Evaluation& evaluation) {
  Cells cells = {
      {"Method", "Jaccard: median", "90%", "worst", "Euclidean: median", "90%", "worst"}};
  for (const MethodResult& method : evaluation.methods) {
    auto& row = cells.emplace_back(1, method.title);
    for (auto [distances, decimals] :
         {std::pair(method.jaccard, 3), std::pair(method.euclidean, 1)}) {
      std::ranges::sort(distances);
      for (const double share : {0.5, 0.9, 1.0}) {
        const auto rank = static_cast<std::size_t>(std::ceil(share * distances.size()));
        row.push_back(rank > 0 ? fmt::format("{:.{}f}", distances[rank - 1], decimals) : "-");
      }
    }
  }
  return cells;
}

ReportSection evaluation_section(const Evaluation& evaluation) {
  const std::string lead = fmt::format(
      "How well each method gives back {} entity states that it never saw, out of {}. Jaccard "
      "distance is the share of the eight fields that differ, and Euclidean distance is over their "
      "values; for both, lower is better. “Alike nearer” is how often an entity lies nearer to its "
      "likeness in another game than to a less like one of its own.",
      evaluation.test.rows.size(), evaluation.rows);
  return {
      "evaluation", "Evaluation",
      fmt::format("{}{}{}<h3>The spread of distances</h3>{}<figure>{}</figure>", paragraph(lead),
                  table_markup(evaluation_table(evaluation), 1), paragraphs(evaluation.notes),
                  table_markup(spread_table(evaluation), 1), distances_svg(evaluation))};
}

ReportSection map_section(const Results& results, const ReportOptions& options,
                          const Progress& progress) {
  const EntityMap map = map_results(
      results, {.tsne = {.seed = options.seed}, .most_points = options.map_points}, progress);
  const std::string lead = fmt::format(
      "{} {} in the latent space, flattened by t-SNE. Neighbours are alike; the distance between "
      "far clusters means little.",
      map.table.rows.size(), results.table.rows.empty() ? "classes" : "entity states");
  const ColourBy colour = map.table.games.size() > 1 ? ColourBy::kGame : ColourBy::kClass;
  return {"map", "Map",
          fmt::format("{}<figure>{}</figure>", paragraph(lead), map_svg(map, colour))};
}

ReportSection training_section(const TrainingSummary& training) {
  const std::string lead = fmt::format(
      "At the end, {} of the {} latent dimensions are in use, and the KL divergence is {:.1f} "
      "nats.",
      training.active_dimensions, kLatentSize, training.kl);
  return {"training", "Training",
          fmt::format(R"({}<div class="curves"><figure>{}</figure><figure>{}</figure></div>)",
                      paragraph(lead), curve_svg(training.curve, &TrainingPoint::loss, "Loss"),
                      curve_svg(training.curve, &TrainingPoint::kl, "KL divergence, nats"))};
}

std::string accuracy_markup(const PredictionScore& score) {
  const auto f1 = [](const EventScore& event) {
    return event.actual + event.predicted > 0 ? fmt::format("{:.2f}", event.f1()) : "-";
  };
  return paragraph("One step ahead on the clip's last third, by rules learned from the rest.") +
         table_markup(
             {{"Measure", "Rules", "Constant velocity"},
              {"Next position exact", percent(score.exact), percent(score.constant_velocity)},
              {"Whole frame right", percent(score.whole_frames),
               percent(score.whole_frames_constant_velocity)},
              {"Vanishing, F1", f1(score.vanish), "-"},
              {"Spawning, F1", f1(score.spawn), "-"}},
             1);
}

ReportSection game_section(const Results& results, std::size_t index) {
  const Game& game = results.games[index];
  const PredictionScore* score = index < results.scores.size() ? &results.scores[index] : nullptr;
  return {fmt::format("game-{}", index + 1), game.name,
          fmt::format(R"(<div class="overview"><img class="screen" alt="The opening screen" )"
                      R"(src="{}"><div>{}{}</div></div>{})",
                      io::encode_png_url(opening_screen(game)),
                      score != nullptr ? accuracy_markup(*score) : "",
                      paragraph("Open a class to read its rules."), classes_markup(game, score))};
}

std::vector<ReportSection> sections_of(const Results& results, const ReportOptions& options,
                                       const Progress& progress) {
  std::vector<ReportSection> sections;
  if (results.evaluation) sections.push_back(evaluation_section(*results.evaluation));
  sections.push_back(map_section(results, options, progress));
  const TrainingSummary& training = results.model.training();
  if (!training.curve.empty()) sections.push_back(training_section(training));
  for (std::size_t i = 0; i < results.games.size(); ++i) {
    sections.push_back(game_section(results, i));
  }
  std::vector<std::string> notes = results.notes;
  if (results.evaluation) {
    for (const std::string& shown : results.evaluation->notes) std::erase(notes, shown);
  }
  if (!notes.empty()) sections.push_back({"notes", "Notes", paragraphs(notes)});
  return sections;
}

}  // namespace
}  // namespace ludovec::report

namespace ludovec {

std::string report_html(const Results& results, const Progress& progress,
                        const ReportOptions& options) {
  for (const Game& game : results.games) validate_game(game);
  std::string contents;
  std::string sections;
  for (const auto& [id, heading, body] : report::sections_of(results, options, progress)) {
    const std::string text = io::escape_markup(heading);
    contents += fmt::format(R"(<a href="#{}">{}</a>)", id, text);
    sections += fmt::format("<section id=\"{}\"><h2>{}</h2>{}</section>\n", id, text, body);
  }
  return fmt::format(
      report::kReportPage, fmt::arg("title", io::escape_markup(report::title_of(results))),
      fmt::arg("theme", web::file("theme.css")), fmt::arg("fragment", web::file("fragment.css")),
      fmt::arg("layout", web::file("report.css")),
      fmt::arg("totals", report::totals_markup(results)), fmt::arg("contents", contents),
      fmt::arg("sections", sections));
}

}  // namespace ludovec
