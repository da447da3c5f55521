#include <cctype>

#include "ludovec/tracking.h"
#include "tracking/classes.h"
#include "tracking/linker.h"
#include "tracking/table_camera.h"

namespace ludovec {
namespace tracking {
namespace {

constexpr double kDuplicateOverlap = 0.6;
constexpr std::size_t kStemLetters = 4;
constexpr std::size_t kNameLetters = 64;  // Only so many are compared.
constexpr double kPoseShare = 0.25;
constexpr int kStrayPose = 20;  // One this much rarer than the usual has no say in the name.
constexpr int kProgressFrames = 256;

/// A class name in small letters, without a file ending.
std::string plain_name(const std::string& name) {
  std::string plain = name.substr(0, std::min(name.rfind('.'), kNameLetters));
  for (char& c : plain) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return plain;
}

/// The longest run of letters that two names share.
std::string shared_stem(const std::string& a, const std::string& b) {
  std::string best;
  for (std::size_t i = 0; i < a.size(); ++i) {
    for (std::size_t n = 1; i + n <= a.size(); ++n) {
      if (std::isalpha(static_cast<unsigned char>(a[i + n - 1])) == 0) break;
      if (b.find(a.substr(i, n)) == std::string::npos) break;
      if (n > best.size()) best = a.substr(i, n);
    }
  }
  return best;
}

/// Tells which of a table's classes may be poses of one thing: a detector that matches templates
/// gives each its own name, such as `goomba1.png` and `goomba2.png`.
class Kinship {
 public:
  explicit Kinship(const Tracks& table) : sizes_(table.classes.size()) {
    for (const EntityClass& cls : table.classes) {
      names_.push_back(plain_name(cls.name));
      numbered_.push_back(cls.name.find_first_of("0123456789.") != std::string::npos);
    }
    for (const Sighting& row : table.rows) sizes_[row.cls] = {row.w, row.h};
  }

  bool related(int a, int b) {
    if (a == b) return true;
    const auto [known, is_new] = known_.try_emplace(std::minmax(a, b));
    if (is_new) {
      known->second =
          numbered_[a] && numbered_[b] &&
          size_ratio(sizes_[a].x, sizes_[b].x) * size_ratio(sizes_[a].y, sizes_[b].y) > 0.4 &&
          shared_stem(names_[a], names_[b]).size() >= kStemLetters;
    }
    return known->second;
  }

  [[nodiscard]] const std::string& name(int cls) const { return names_[cls]; }

 private:
  std::vector<std::string> names_;
  std::vector<bool> numbered_;
  std::vector<Point> sizes_;
  std::map<std::pair<int, int>, bool> known_;
};

/// A frame's rows, less those that repeat a surer one. Rows come surest first.
std::vector<Observation> distinct_rows(std::span<const Sighting> rows, Kinship& kinship) {
  std::vector<Observation> seen;
  for (const Sighting& row : rows) {
    const auto repeats = [&](const Observation& other) {
      return overlap(other.box, row.box()) >= kDuplicateOverlap &&
             kinship.related(other.look, row.cls);
    };
    // Two things may truly lie on top of each other, so a repeat can still carry a trail on.
    seen.push_back({row.cls, row.box(), std::ranges::any_of(seen, repeats)});
  }
  return seen;
}

/// One class for each group of poses, named by what their names share.
std::vector<EntityClass> merge_poses(std::vector<Trail>& trails, const Tracks& table,
                                     const Kinship& kinship) {
  group_by_passage(trails, static_cast<int>(table.classes.size()), kPoseShare);
  std::map<int, std::map<int, std::int64_t>> poses;
  for (const Trail& trail : trails) {
    for (const Stay& stay : trail.stays) poses[trail.cls][stay.sprite] += stay.length;
  }
  std::vector<EntityClass> classes;
  std::map<int, int> number;
  for (const auto& [group, frames] : poses) {
    const int usual = winner(frames).first;
    std::string stem = kinship.name(usual);
    for (const auto& [pose, count] : frames) {
      const std::string shared = shared_stem(stem, kinship.name(pose));
      if (shared.size() >= kStemLetters && kStrayPose * count >= frames.at(usual)) stem = shared;
    }
    EntityClass merged = table.classes[usual];
    if (frames.size() > 1) merged.name = stem;
    const auto same = std::ranges::find(classes, merged.name, &EntityClass::name);
    number[group] = static_cast<int>(same - classes.begin());
    if (same == classes.end()) classes.push_back(std::move(merged));
  }
  for (Trail& trail : trails) {
    trail.cls = number[trail.cls];
    for (Stay& stay : trail.stays) stay.sprite = -1;
  }
  return classes;
}

Tracks link_table(Tracks table, const Progress& progress) {
  constexpr float kOtherPose = 3;
  constexpr float kOtherClass = 1000;
  if (table.camera.empty()) table.camera = estimate_camera(table);
  Kinship kinship(table);
  Linker linker({table.width, table.height},
                [&](int a, int b) { return kinship.related(a, b) ? kOtherPose : kOtherClass; });
  for (int t = 0; t < table.frames; ++t) {
    if (t % kProgressFrames == 0) report_progress(progress, "linking", t, table.frames);
    if (std::ranges::binary_search(table.cuts, t)) linker.cut();
    linker.link(t, distinct_rows(table.at(t), kinship),
                t < std::ssize(table.camera) ? table.camera[t] : Point{});
  }
  std::vector<Trail> trails = linker.finish();
  table.classes = merge_poses(trails, table, kinship);
  table.id_labels.clear();
  write_rows(std::move(trails), table);
  return table;
}

}  // namespace
}  // namespace tracking

Tracks link_detections(Tracks detections, const Progress& progress) {
  return tracking::link_table(std::move(detections), progress);
}

}  // namespace ludovec
