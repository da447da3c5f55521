#include <algorithm>
#include <array>

#include "io/table_reader.h"
#include "io/table_writer.h"
#include "io/text.h"
#include "ludovec/error.h"
#include "ludovec/limits.h"
#include "ludovec/tables.h"
#include "ludovec/tracks_builder.h"

namespace ludovec {
namespace {

constexpr int kFarthestCamera = 1'000'000'000;
constexpr std::string_view kUnnamedClass = "object";

Box read_box(const io::TableReader& table, const std::array<std::size_t, 4>& columns) {
  constexpr int kMost = limits::kCoordinate;
  return {table.rounded(columns[0], -kMost, kMost), table.rounded(columns[1], -kMost, kMost),
          table.rounded(columns[2], 0, kMost), table.rounded(columns[3], 0, kMost)};
}

bool read_flag(const io::TableReader& table, std::size_t column) {
  const std::string_view cell = table.label(column);
  if (cell.empty() || cell == "0") return false;
  const std::string text = io::lower_case(cell);
  if (text == "false" || text == "no") return false;
  if (text == "1" || text == "true" || text == "yes") return true;
  table.fail(column, io::quote(text) + " is neither 0 nor 1");
}

/// Detectors write -1 for an id that they do not know.
std::string_view read_id(const io::TableReader& table, std::size_t column) {
  const std::string_view id = table.label(column);
  return id == "-1" ? "" : id;
}

void read_named_columns(io::TableReader& table, TracksBuilder& builder) {
  const std::size_t frame = table.require({"frame"});
  const std::array box = {table.require({"x", "bb_left"}), table.require({"y", "bb_top"}),
                          table.require({"w", "width", "bb_width"}),
                          table.require({"h", "height", "bb_height"})};
  const auto id = table.find({"id", "track_id"});
  const auto cls = table.find({"class", "spritename", "category", "label", "name"});
  const auto hud = table.find({"hud"});
  const auto confidence = table.find({"confidence", "conf"});
  const auto camera_x = table.find({"camera_x"});
  const auto camera_y = table.find({"camera_y"});
  const auto scene = table.find({"scene"});
  while (table.next()) {
    TrackRow row;
    row.frame = table.integer(frame, 0, limits::kFrames - 1);
    row.cls = cls ? table.label(*cls) : kUnnamedClass;
    if (cls && row.cls.empty()) table.fail(*cls, "the value is missing");
    row.box = read_box(table, box);
    if (id) row.id = read_id(table, *id);
    if (hud) row.hud = read_flag(table, *hud);
    if (confidence) row.confidence = static_cast<float>(table.number(*confidence));
    if (camera_x) row.camera.x = table.rounded(*camera_x, -kFarthestCamera, kFarthestCamera);
    if (camera_y) row.camera.y = table.rounded(*camera_y, -kFarthestCamera, kFarthestCamera);
    if (scene) row.scene = table.integer(*scene, 0, limits::kFrames);
    builder.add(row);
  }
}

/// MOTChallenge rows are `frame,id,left,top,width,height,confidence,...`, counted from 1. Ground
/// truth has nine cells: the seventh is 0 for a box to ignore, and the eighth is the class.
void read_mot_columns(io::TableReader& table, TracksBuilder& builder) {
  constexpr std::size_t kConfidence = 6;
  constexpr std::size_t kClass = 7;
  constexpr std::size_t kGroundTruthCells = 9;
  while (table.next()) {
    if (table.cell_count() < kConfidence ||
        table.label(0).find_first_not_of("0123456789.e+") != std::string_view::npos) {
      table.fail(
          "not a tracks table: it has no header frame,id,class,x,y,w,h, nor is this a "
          "MOTChallenge row");
    }
    TrackRow row;
    row.frame = table.integer(0, 1, limits::kFrames) - 1;
    row.id = read_id(table, 1);
    row.cls = kUnnamedClass;
    row.box = read_box(table, {2, 3, 4, 5});
    --row.box.x;
    --row.box.y;
    if (table.cell_count() > kConfidence) {
      row.confidence = static_cast<float>(table.number(kConfidence));
    }
    if (table.cell_count() == kGroundTruthCells && table.label(kClass) != "-1") {
      if (row.confidence == 0) continue;
      row.cls = table.label(kClass);
    }
    builder.add(row);
  }
}

}  // namespace

Tracks read_tracks(const std::filesystem::path& path) {
  constexpr std::array<std::string_view, 9> kNames = {"frame", "id", "class", "x",     "y",
                                                      "w",     "h",  "width", "height"};
  io::TableReader table(path, kNames);
  TracksBuilder builder(path.string());
  if (table.header().empty()) {
    read_mot_columns(table, builder);
  } else {
    read_named_columns(table, builder);
  }
  return builder.finish();
}

void write_tracks(const Tracks& tracks, const std::filesystem::path& path) {
  const bool scrolls = !tracks.camera.empty();
  const bool has_cuts = !tracks.cuts.empty();
  std::vector<std::string> header = {"frame", "id", "class", "x", "y", "w", "h", "hud"};
  if (scrolls) header.insert(header.end(), {"camera_x", "camera_y"});
  if (has_cuts) header.emplace_back("scene");

  io::TableWriter table(path, header);
  for (const Sighting& row : tracks.rows) {
    table.integer(row.frame);
    if (row.id == Sighting::kNoId) {
      table.text("");
    } else if (tracks.id_labels.empty()) {
      table.integer(row.id);
    } else {
      table.text(tracks.id_labels.at(row.id));
    }
    const EntityClass& cls = tracks.classes.at(row.cls);
    table.text(cls.name).integer(row.x).integer(row.y).integer(row.w).integer(row.h);
    table.integer(cls.hud ? 1 : 0);
    if (scrolls) {
      const Point camera =
          tracks.camera[std::min<std::size_t>(row.frame, tracks.camera.size() - 1)];
      table.integer(camera.x).integer(camera.y);
    }
    if (has_cuts)
      table.integer(std::ranges::upper_bound(tracks.cuts, row.frame) - tracks.cuts.begin());
    table.end_row();
  }
  table.commit();
}

}  // namespace ludovec
