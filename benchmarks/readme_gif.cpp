// The driver of readme_gif.py. Goes from two clips to a remix, and films the four stages side by
// side: footage, entities, the learned rules running, and the remix.
//
//   bench_readme_gif HOST_CLIP DONOR_CLIP OUTPUT
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "ludovec/clip.h"
#include "ludovec/engine.h"
#include "ludovec/learn.h"
#include "ludovec/notation.h"
#include "ludovec/overlay.h"
#include "ludovec/remix.h"
#include "remix/traits.h"
#include "scene/lettering.h"

namespace {

using namespace ludovec;

constexpr int kFramesPerSecond = 20;
constexpr int kFirstFrame = 130;
constexpr int kFrames = 240;
constexpr int kFramesPerSentence = 60;
constexpr int kZoom = 2;
constexpr int kMargin = 14;
constexpr int kLine = 24;
constexpr int kProposals = 8;
constexpr Colour kPaper = rgb(28, 30, 38);
constexpr Colour kText = rgb(235, 235, 240);
constexpr Colour kAccent = rgb(255, 200, 70);
constexpr std::array kHeadings = {"1 Footage", "2 Entities", "3 Learned rules, running",
                                  "4 A remix"};

Image zoomed(const Image& image) {
  return resize(image, kZoom * image.width, kZoom * image.height);
}

// draw_overlay() enlarges small screens fourfold, and its labels would not survive shrinking. It
// leaves a tall screen as it is, so it gets the zoomed one with empty rows below.
Image zoomed_overlay(const Image& screen, const Tracks& tracks, int frame) {
  constexpr int kTall = 840;
  const Image large = zoomed(screen);
  std::vector<std::uint8_t> bytes;
  for (const Colour colour : large.pixels) {
    for (const unsigned shift : {0U, 8U, 16U})
      bytes.push_back(static_cast<std::uint8_t>(colour >> shift));
  }
  bytes.resize(std::size_t{3} * large.width * kTall);
  Tracks shown;
  shown.frames = tracks.frames;
  shown.classes = tracks.classes;
  for (Sighting row : tracks.at(frame)) {
    row.set_box({kZoom * row.x, kZoom * row.y, kZoom * row.w, kZoom * row.h});
    shown.rows.push_back(row);
  }
  Image panel(large.width, large.height);
  draw(panel, draw_overlay({bytes.data(), large.width, kTall}, shown, frame), {});
  return panel;
}

// The shortest rule of each kind: the player moves, it fires, and one of a formation is hit.
std::vector<std::string> telling_rules(const Game& game) {
  using remixing::names_button;
  std::array<std::string, 3> sentences;
  for (const Rule& rule : game.rules) {
    const bool hit = rule.aspect == Aspect::kVanish && remixing::touched_class(rule) != kNoClass &&
                     game.profiles[rule.cls].formation != 0;
    const bool steers =
        game.profiles[rule.cls].player && rule.aspect == Aspect::kMoveX && names_button(rule);
    const bool fires = rule.aspect == Aspect::kSpawn && names_button(rule);
    if (rule.detail || (!hit && !steers && !fires)) continue;
    std::string& kept = sentences[steers ? 0 : fires ? 1 : 2];
    const std::string sentence = rule_sentence(game, rule);
    if (kept.empty() || sentence.size() < kept.size()) kept = sentence;
  }
  std::vector<std::string> found(sentences.begin(), sentences.end());
  std::erase(found, "");
  return found;
}

// Of the proposed swaps for a class that is there at the start, the one with the most newcomers.
Remix boldest_remix(const Game& host, const Game& donor) {
  const Model model = train_for_remix(host, {&donor, 1});
  const Proposals proposals = propose_remixes(model, host, {&donor, 1}, {.count = kProposals});
  if (proposals.remixes.empty()) throw InputError("no remix passed its playtest");
  return std::ranges::max(proposals.remixes, {}, [&](const Remix& made) {
    const auto replaced = std::ranges::find(host.classes, made.replaced, &EntityClass::name);
    const int cls = static_cast<int>(replaced - host.classes.begin());
    const bool is_plain_to_see = !made.weight && remixing::count_at_start(host, cls) > 0;
    return is_plain_to_see ? remixing::count_at_start(made.game, cls) : 0;
  });
}

void draw_caption(Image& canvas, int y, const std::string& label, const std::string& text) {
  scene::draw_text(canvas, label, {kMargin, y}, kAccent, kZoom);
  scene::draw_text(canvas, text, {kMargin + scene::text_size(label, kZoom).x, y}, kText, kZoom);
}

Image compose(const std::array<Image, kHeadings.size()>& panels, const std::string& rule,
              const std::string& change) {
  const int pitch = panels.front().width + kMargin;
  const int top = kMargin + kLine;
  const int captions = top + panels.front().height + kMargin;
  Image canvas(kMargin + pitch * static_cast<int>(panels.size()),
               captions + 2 * kLine + kMargin / 2, kPaper);
  for (int i = 0; i < std::ssize(panels); ++i) {
    scene::draw_text(canvas, kHeadings[i], {kMargin + i * pitch, kMargin - kZoom}, kAccent, kZoom);
    draw(canvas, panels[i], {kMargin + i * pitch, top});
  }
  draw_caption(canvas, captions, "3 ", rule);
  draw_caption(canvas, captions + kLine, "4 ", change);
  return canvas;
}

void film(const std::filesystem::path& host_clip, const std::filesystem::path& donor_clip,
          const std::filesystem::path& output) {
  const Tracks tracks = load_clip(host_clip);
  const Tracks donor_tracks = load_clip(donor_clip);
  const Game host = learn({&tracks, 1});
  const Remix remixed = boldest_remix(host, learn({&donor_tracks, 1}));
  const std::vector<std::string> rules = telling_rules(host);

  Engine learned(host);
  Engine remix_engine(remixed.game);
  const std::unique_ptr<FrameSource> footage = open_footage(host_clip);
  for (int frame = 0; frame < kFirstFrame; ++frame) footage->next();
  VideoWriter video(output, kFramesPerSecond);
  for (int step = 0; step < kFrames; ++step) {
    const int frame = kFirstFrame + step;
    const Image screen = to_image(footage->next().value());
    video.add(compose({zoomed(screen), zoomed_overlay(screen, tracks, frame),
                       zoomed(learned.render()), zoomed(remix_engine.render())},
                      rules.at(step / kFramesPerSentence % rules.size()), remixed.changes.front()));
    // Both engines get the buttons of the footage.
    learned.step(tracks.inputs.actions.at(frame));
    remix_engine.step(tracks.inputs.actions.at(frame));
  }
  video.finish();
}

}  // namespace

int main(int argc, char** argv) try {
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  film(arguments.at(0), arguments.at(1), arguments.at(2));
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
