// Each held-out entity's distances as a picture or a table.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "entities/csv.h"
#include "io/files.h"
#include "io/table_writer.h"
#include "ludovec/figures.h"
#include "report/figures_canvas.h"

namespace ludovec {
namespace report {
namespace {

// The held-out rows are in random order, so the first are a fair sample.
constexpr std::size_t kEntitiesPlotted = 24;
constexpr int kPlotWidth = 910;
constexpr double kPlotLeft = 48;
constexpr double kPlotRight = kPlotWidth - 10;
constexpr double kPanelHeight = 160;
constexpr double kPanelPitch = 215;
constexpr double kFirstPanelTop = 86;
constexpr int kGridSteps = 4;

void draw_distance_panel(Canvas& canvas, const Evaluation& evaluation,
                         std::vector<float> MethodResult::*distances, std::string_view title,
                         double top, double least_step) {
  const std::size_t count = std::min(evaluation.test.rows.size(), kEntitiesPlotted);
  double step = least_step;
  for (const MethodResult& method : evaluation.methods) {
    for (std::size_t i = 0; i < count; ++i) {
      while ((method.*distances).at(i) > step * kGridSteps) step *= 2;
    }
  }
  const auto height_of = [&](double value) {
    return top + kPanelHeight * (1 - value / step / kGridSteps);
  };
  const double slot =
      (kPlotRight - kPlotLeft) / static_cast<double>(std::max<std::size_t>(count, 1));
  const auto along = [&](double entity) { return kPlotLeft + slot * entity; };

  canvas.text(kPlotLeft, top - 18, title);
  for (int i = 0; i <= kGridSteps; ++i) {
    canvas.line(kPlotLeft, height_of(i * step), kPlotRight, height_of(i * step));
    canvas.text(kPlotLeft - 8, height_of(i * step), fmt::format("{:g}", i * step), "end");
  }
  for (std::size_t i = 0; i < count; ++i) {
    canvas.line(along(i), top, along(i), top + kPanelHeight);
    canvas.text(along(i + 0.5), top + kPanelHeight + 14, std::to_string(i + 1), "middle");
  }
  for (std::size_t m = 0; m < evaluation.methods.size(); ++m) {
    const MethodResult& method = evaluation.methods[m];
    const double offset = (m + 1.0) / (evaluation.methods.size() + 1.0);
    canvas.begin_series(m, method.title, 3);
    for (std::size_t i = 0; i < count; ++i) {
      canvas.marker(along(i + offset), height_of((method.*distances)[i]));
    }
    canvas.end_series();
  }
}

}  // namespace
}  // namespace report

std::string distances_svg(const Evaluation& evaluation) {
  using namespace report;
  Canvas canvas(kPlotWidth, static_cast<int>(kFirstPanelTop + 2 * kPanelPitch) - 20,
                "Distance from each held-out entity to each method's answer");
  constexpr std::size_t kLegendColumns = 3;
  for (std::size_t m = 0; m < evaluation.methods.size(); ++m) {
    const std::size_t line = m / kLegendColumns;
    canvas.legend_entry(m, evaluation.methods[m].title, kPlotLeft + 230.0 * (m % kLegendColumns),
                        16 + 21.0 * line);
  }
  draw_distance_panel(canvas, evaluation, &MethodResult::jaccard,
                      "Jaccard distance, by held-out entity (lower is better)", kFirstPanelTop,
                      0.125);
  draw_distance_panel(canvas, evaluation, &MethodResult::euclidean,
                      "Euclidean distance, by held-out entity (lower is better)",
                      kFirstPanelTop + kPanelPitch, 1.25);
  return std::move(canvas).finish();
}

void write_distances(const Evaluation& evaluation, const std::filesystem::path& path) {
  if (io::extension_of(path) == ".svg") {
    report::write_figure(distances_svg(evaluation), path);
    return;
  }
  std::vector<std::string> header = entities::field_names();
  for (const MethodResult& method : evaluation.methods) {
    header.push_back(method.name + "_jaccard");
    header.push_back(method.name + "_euclidean");
  }
  io::TableWriter writer(path, header);
  for (std::size_t i = 0; i < evaluation.test.rows.size(); ++i) {
    entities::write_fields(writer, evaluation.test, i);
    for (const MethodResult& method : evaluation.methods) {
      writer.number(method.jaccard.at(i)).number(method.euclidean.at(i));
    }
    writer.end_row();
  }
  writer.commit();
}

}  // namespace ludovec
