#include "ludovec/overlay.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "picture/restore.h"
#include "scene/lettering.h"

namespace ludovec {
namespace {

constexpr int kOverlayHeight = 840;  // Pixels, about; the enlargement is a whole number.
constexpr int kKeyWidth = 176;
constexpr int kKeyRow = 14;
constexpr std::size_t kLongestName = 20;
constexpr Colour kInk = rgb(0, 0, 0);
constexpr Colour kKeyPaper = rgb(24, 24, 28);
constexpr Colour kHudGrey = rgb(150, 150, 150);
// All light, so that black lettering reads on them.
constexpr std::array kClassColours{rgb(255, 225, 25),  rgb(70, 220, 255),  rgb(255, 120, 220),
                                   rgb(110, 240, 110), rgb(255, 150, 60),  rgb(190, 160, 255),
                                   rgb(255, 255, 255), rgb(255, 110, 110), rgb(170, 255, 215),
                                   rgb(120, 170, 255), rgb(255, 210, 170), rgb(190, 205, 80)};

Colour class_colour(const Tracks& tracks, int cls) {
  return tracks.classes[cls].hud ? kHudGrey : kClassColours[cls % kClassColours.size()];
}

std::string short_name(const Tracks& tracks, int cls) {
  return tracks.classes[cls].name.substr(0, kLongestName);
}

Box grown(Box box, int by) { return {box.x - by, box.y - by, box.w + 2 * by, box.h + 2 * by}; }

bool boxes_overlap(Box a, Box b) {
  return a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;
}

void draw_outline(Image& canvas, Box box, Colour colour) {
  for (const int y : {box.y, box.y + box.h - 1}) fill(canvas, {box.x, y, box.w, 1}, colour);
  for (const int x : {box.x, box.x + box.w - 1}) fill(canvas, {x, box.y, 1, box.h}, colour);
}

void draw_enlarged(Image& canvas, FrameView screen, int scale) {
  for (int y = 0; y < screen.height; ++y) {
    Colour* const row = &canvas.at(0, y * scale);
    const std::uint8_t* pixel = screen.rgb + std::size_t{3} * y * screen.width;
    for (int x = 0; x < screen.width; ++x, pixel += 3) {
      std::fill_n(row + x * scale, scale, rgb(pixel[0], pixel[1], pixel[2]));
    }
    for (int copy = 1; copy < scale; ++copy) {
      std::copy_n(row, screen.width * scale, &canvas.at(0, y * scale + copy));
    }
  }
}

// Puts `text` above or below `box` if it covers nothing in `taken`, which it then joins.
bool place_label(Image& canvas, const std::string& text, Box box, Colour colour,
                 std::vector<Box>& taken) {
  const Point size = scene::text_size(text);
  const int x = std::max(std::min(box.x, canvas.width - kKeyWidth - size.x), 0);
  for (const int y : {box.y - size.y, box.y + box.h}) {
    const Box label{x, y, size.x, size.y};
    if (y < 0 || y + size.y > canvas.height) continue;
    if (std::ranges::any_of(taken, [&](Box other) { return boxes_overlap(label, other); }))
      continue;
    fill(canvas, label, colour);
    scene::draw_text(canvas, text, {x, y}, kInk);
    taken.push_back(label);
    return true;
  }
  return false;
}

void draw_key(Image& canvas, const Tracks& tracks, int frame) {
  const int left = canvas.width - kKeyWidth;
  fill(canvas, {left, 0, kKeyWidth, canvas.height}, kKeyPaper);
  scene::draw_text(canvas, fmt::format("frame {}", frame), {left + 6, 6}, kHudGrey, 2);
  std::vector<int> counts(tracks.classes.size());
  for (const Sighting& row : tracks.at(frame)) ++counts[row.cls];
  for (int cls = 0, y = 36; cls < std::ssize(counts) && y < canvas.height; ++cls, y += kKeyRow) {
    const Colour colour = class_colour(tracks, cls);
    fill(canvas, {left + 8, y, 8, 8}, colour);
    scene::draw_text(canvas, fmt::format("{:>3} {}", counts[cls], short_name(tracks, cls)),
                     {left + 20, y}, colour);
  }
}

}  // namespace

Image draw_overlay(FrameView screen, const Tracks& tracks, int frame) {
  const int scale =
      std::max(kOverlayHeight / std::max({screen.height, screen.width * 2 / 3, 1}), 1);
  Image canvas(screen.width * scale + kKeyWidth, screen.height * scale);
  draw_enlarged(canvas, screen, scale);

  const std::span<const Sighting> rows = tracks.at(frame);
  std::vector<Box> taken;
  for (const Sighting& row : rows) {
    const Box box = grown({row.x * scale, row.y * scale, row.w * scale, row.h * scale}, 2);
    draw_outline(canvas, box, class_colour(tracks, row.cls));
    draw_outline(canvas, grown(box, -1), kInk);
    taken.push_back(box);
  }
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Sighting& row = rows[i];
    if (tracks.classes[row.cls].hud) continue;
    const std::string id = row.id == Sighting::kNoId  ? ""
                           : tracks.id_labels.empty() ? std::to_string(row.id)
                                                      : tracks.id_labels[row.id];
    for (const std::string& text : {short_name(tracks, row.cls) + ' ' + id, id}) {
      if (place_label(canvas, text, taken[i], class_colour(tracks, row.cls), taken)) break;
    }
  }
  draw_key(canvas, tracks, frame);
  return canvas;
}

void write_overlay(FrameSource& footage, const Tracks& tracks, VideoWriter& video,
                   const Framing& options, const Progress& progress) {
  const std::unique_ptr<FrameSource> screens = picture::native_frames(footage, options, progress);
  for (int frame = 0; frame < tracks.frames; ++frame) {
    report_progress(progress, "drawing", frame, tracks.frames);
    const std::optional<FrameView> screen = screens->next();
    if (!screen) {
      throw InputError(fmt::format("{}: has {} frames, but the tracks have {}", footage.name(),
                                   frame, tracks.frames));
    }
    video.add(draw_overlay(*screen, tracks, frame));
  }
  video.finish();
}

}  // namespace ludovec
