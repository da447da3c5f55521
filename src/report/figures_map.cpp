// The t-SNE map as a picture or a table.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "io/files.h"
#include "io/table_writer.h"
#include "ludovec/figures.h"
#include "report/figures_canvas.h"

namespace ludovec {
namespace report {
namespace {

constexpr int kMapSide = 640;
constexpr int kMapMargin = 16;
constexpr int kMapLegendWidth = 270;
constexpr int kMapLegendLine = 21;

using MapGroups = std::map<std::string, std::vector<std::size_t>>;

MapGroups group_points(const EntityTable& table, ColourBy colour) {
  MapGroups groups;
  for (const ClassRows& cls : classes_of(table)) {
    std::string name = table.games[cls.game];
    if (colour == ColourBy::kClass) name += ":" + table.entities[cls.entity];
    groups[name].insert(groups[name].end(), cls.rows.begin(), cls.rows.end());
  }
  return groups;
}

// Centres the layout in the square, at one scale for both axes.
class MapProjection {
 public:
  explicit MapProjection(const Matrix& points) {
    double extent = 0;
    for (std::size_t axis = 0; axis < 2 && points.rows > 0; ++axis) {
      double low = points.row(0)[axis];
      double high = low;
      for (std::size_t i = 0; i < points.rows; ++i) {
        low = std::min<double>(low, points.row(i)[axis]);
        high = std::max<double>(high, points.row(i)[axis]);
      }
      centre_[axis] = (low + high) / 2;
      extent = std::max(extent, high - low);
    }
    scale_ = extent > 0 ? (kMapSide - 2 * kMapMargin) / extent : 0;
  }

  double operator()(std::span<const float> point, std::size_t axis) const {
    return kMapSide / 2.0 + (point[axis] - centre_[axis]) * scale_;
  }

 private:
  std::array<double, 2> centre_{};
  double scale_ = 0;
};

// The point of a group that is nearest to the group's mean, which may itself lie in empty space.
std::span<const float> central_point(const Matrix& points, const std::vector<std::size_t>& rows) {
  std::array<float, 2> mean{};
  for (const std::size_t row : rows) {
    mean[0] += points.row(row)[0] / static_cast<float>(rows.size());
    mean[1] += points.row(row)[1] / static_cast<float>(rows.size());
  }
  return points.row(std::ranges::min(rows, {}, [&](std::size_t row) {
    return std::hypot(points.row(row)[0] - mean[0], points.row(row)[1] - mean[1]);
  }));
}

// Small markers hardly show their shape, so where colours repeat, groups are numbered as well.
void draw_map_key(Canvas& canvas, const MapGroups& groups, const Matrix& points,
                  const MapProjection& project) {
  constexpr double kLeft = kMapSide + kMapMargin;
  const bool numbered = groups.size() > kDistinctColours;
  std::size_t series = 0;
  for (const auto& [name, rows] : groups) {
    const double y = kMapMargin + static_cast<double>(series) * kMapLegendLine;
    if (series == kDistinctMarkers) {
      canvas.text(kLeft, y,
                  fmt::format("and {} more; point at a mark for its name", groups.size() - series));
      return;
    }
    canvas.legend_entry(series++, name, kLeft + (numbered ? kMapMargin : 0), y);
    if (!numbered) continue;
    const auto centre = central_point(points, rows);
    canvas.badge(kLeft + 2, y, series);
    canvas.badge(project(centre, 0) + 7, project(centre, 1) - 7, series);
  }
}

void require_layout(const EntityMap& map) {
  if (map.layout.points.rows == map.table.rows.size() && map.layout.points.columns == 2) return;
  throw InputError("a map needs one x and y for each row of its table");
}

}  // namespace
}  // namespace report

std::string map_svg(const EntityMap& map, ColourBy colour) {
  using namespace report;
  require_layout(map);
  const Matrix& points = map.layout.points;
  const MapGroups groups = group_points(map.table, colour);
  const MapProjection project(points);
  const double radius = std::clamp(150 / std::sqrt(static_cast<double>(points.rows) + 1), 1.0, 4.0);
  Canvas canvas(kMapSide + kMapLegendWidth, kMapSide,
                fmt::format("t-SNE map of {} entities, coloured by {}", points.rows,
                            colour == ColourBy::kGame ? "game" : "class"));
  canvas.line(kMapSide, 0, kMapSide, kMapSide);
  std::size_t series = 0;
  for (const auto& [name, rows] : groups) {
    canvas.begin_series(series++, name, radius);
    for (const std::size_t row : rows) {
      canvas.marker(project(points.row(row), 0), project(points.row(row), 1));
    }
    canvas.end_series();
  }
  draw_map_key(canvas, groups, points, project);
  return std::move(canvas).finish();
}

void write_map(const EntityMap& map, const std::filesystem::path& path, ColourBy colour) {
  if (io::extension_of(path) == ".svg") {
    report::write_figure(map_svg(map, colour), path);
    return;
  }
  report::require_layout(map);
  io::TableWriter writer(path, std::vector<std::string>{"game", "entity", "x", "y"});
  for (std::size_t i = 0; i < map.table.rows.size(); ++i) {
    const EntityRow& row = map.table.rows[i];
    writer.text(map.table.games[row.game]).text(map.table.entities[row.entity]);
    writer.number(map.layout.points.row(i)[0]).number(map.layout.points.row(i)[1]).end_row();
  }
  writer.commit();
}

}  // namespace ludovec
