#include "rules/timeline.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "io/text.h"
#include "ludovec/error.h"
#include "ludovec/limits.h"

namespace ludovec::rules {

Timeline::Timeline(const Tracks& clip, const std::vector<EntityClass>& classes) : clip_(&clip) {
  check();
  for (const EntityClass& own : clip.classes) {
    const auto found = std::ranges::find(classes, own.name, &EntityClass::name);
    class_of_.push_back(static_cast<int>(found - classes.begin()));
  }
  first_row_.assign(clip.frames + 1, 0);
  for (const Sighting& row : clip.rows) ++first_row_[row.frame + 1];
  std::partial_sum(first_row_.begin(), first_row_.end(), first_row_.begin());

  follows_.assign(clip.frames + 1, true);
  follows_.front() = follows_.back() = false;
  for (const int cut : clip.cuts) {
    if (cut >= 0 && cut < clip.frames) follows_[cut] = false;
  }
  link();
  constexpr int kManyAtOnce = 5;
  for (int frame = 0; frame < clip.frames; ++frame) {
    const auto endings =
        std::ranges::count_if(rows(frame), [&](int row) { return next_[row] == kNoRow; });
    clears_.push_back(!continues(frame) || endings >= kManyAtOnce);
  }
}

void Timeline::check() const {
  const Tracks& clip = *clip_;
  const auto require = [&](bool sound, std::string_view fault) {
    if (!sound) throw InputError(fmt::format("clip {}: {}", io::quote(clip.name), fault));
  };
  const auto fits = [&](std::size_t size) {
    return size == 0 || std::cmp_equal(size, clip.frames);
  };
  require(clip.frames >= 0 && clip.frames <= limits::kFrames, "too many frames");
  require(fits(clip.inputs.actions.size()) && fits(clip.inputs.episodes.size()),
          "needs one input for each frame");
  require(fits(clip.camera.size()), "needs one camera position for each frame");
  int frame = 0;
  for (const Sighting& row : clip.rows) {
    require(row.frame >= frame && row.frame < clip.frames, "rows are not in the order of frames");
    require(row.cls >= 0 && std::cmp_less(row.cls, clip.classes.size()), "a row has no class");
    require(row.id >= 0, "a row has no id; link the detections first");
    frame = row.frame;
  }
}

void Timeline::link() {
  const std::vector<Sighting>& all = clip_->rows;
  previous_.assign(all.size(), kNoRow);
  next_.assign(all.size(), kNoRow);
  std::vector<std::pair<std::int32_t, int>> before;  // id and row, sorted
  std::vector<std::pair<std::int32_t, int>> now;
  for (int frame = 0; frame < frames(); ++frame) {
    now.clear();
    for (const int row : rows(frame)) now.emplace_back(all[row].id, row);
    if (!std::ranges::is_sorted(now)) std::ranges::sort(now);
    auto earlier = follows_[frame] ? before.begin() : before.end();
    for (const auto& [id, row] : now) {
      while (earlier != before.end() && earlier->first < id) ++earlier;
      if (earlier == before.end() || earlier->first != id) continue;
      previous_[row] = earlier->second;
      next_[earlier->second] = row;
      ++earlier;
    }
    std::swap(before, now);
  }
}

const std::string& Timeline::action(int frame) const {
  static const std::string kNothing = "NOOP";
  return clip_->inputs.empty() ? kNothing : clip_->inputs.actions[frame];
}

void Timeline::show(int frame, World& world) const {
  thread_local std::vector<Entrant> entrants;
  entrants.clear();
  for (const int row : rows(frame)) {
    const int before = previous_[row] == kNoRow ? -1 : previous_[row] - first_row_[frame - 1];
    entrants.push_back({cls(row), box(row), before});
  }
  if (follows_[frame]) {
    world.advance(entrants);
  } else {
    world.restart(entrants);
  }

  if (const std::vector<Point>& camera = clip_->camera; !camera.empty() && follows_[frame]) {
    world.set_scroll(
        {camera[frame - 1].x - camera[frame].x, camera[frame - 1].y - camera[frame].y});
  }
}

Tracks with_classes(const Tracks& clip, const std::vector<EntityClass>& classes) {
  const Timeline timeline(clip, classes);
  std::vector<std::vector<int>> sprite_numbers;
  for (const EntityClass& own : clip.classes) {
    std::vector<int>& numbers = sprite_numbers.emplace_back();
    const auto same = std::ranges::find(classes, own.name, &EntityClass::name);
    if (same == classes.end()) continue;
    for (const Image& sprite : own.sprites) {
      const auto found = std::ranges::find(same->sprites, sprite);
      numbers.push_back(
          found == same->sprites.end() ? -1 : static_cast<int>(found - same->sprites.begin()));
    }
  }
  Tracks result = clip;
  result.classes = classes;
  for (int row = 0; row < timeline.row_count(); ++row) {
    result.rows[row].cls = static_cast<std::int16_t>(timeline.cls(row));
    const Sighting& own = clip.rows[row];
    const std::vector<int>& numbers = sprite_numbers[own.cls];
    result.rows[row].sprite = static_cast<std::int16_t>(
        own.sprite >= 0 && own.sprite < std::ssize(numbers) ? numbers[own.sprite] : -1);
  }
  std::erase_if(result.rows, [&](const Sighting& row) { return row.cls == std::ssize(classes); });
  return result;
}

}  // namespace ludovec::rules
