#include <fmt/core.h>

#include <set>

#include "clip_arguments.h"
#include "console.h"
#include "json.h"
#include "ludovec/game.h"
#include "ludovec/overlay.h"
#include "ludovec/tables.h"

namespace ludovec::cli {
namespace {

constexpr int kOverlayFramesPerSecond = 20;

struct TrackArguments {
  Path footage;
  Path output;
  Path like;
  Path overlay;
  ClipArguments clip;
  bool json = false;
};

struct ClassTally {
  std::set<int> ids;
  std::size_t rows = 0;
};

std::vector<ClassTally> tally_classes(const Tracks& tracks) {
  std::vector<ClassTally> tallies(tracks.classes.size());
  for (const Sighting& row : tracks.rows) {
    tallies[row.cls].ids.insert(row.id);
    ++tallies[row.cls].rows;
  }
  return tallies;
}

void print_tracks_json(const Tracks& tracks) {
  Json classes = Json::array();
  for (const ClassTally& tally : tally_classes(tracks)) {
    const EntityClass& cls = tracks.classes[classes.size()];
    classes.push_back({{"name", cls.name},
                       {"hud", cls.hud},
                       {"entities", tally.ids.size()},
                       {"rows", tally.rows},
                       {"sprites", cls.sprites.size()}});
  }
  const Json result{{"frames", tracks.frames},
                    {"width", tracks.width},
                    {"height", tracks.height},
                    {"classes", classes}};
  print_line(result.dump(2));
}

void print_tracks_table(const Tracks& tracks, const Path& output) {
  std::vector<std::vector<std::string>> table{{"class", "entities", "rows", "sprites", "hud"}};
  for (const ClassTally& tally : tally_classes(tracks)) {
    const EntityClass& cls = tracks.classes[table.size() - 1];
    table.push_back({cls.name, std::to_string(tally.ids.size()), std::to_string(tally.rows),
                     std::to_string(cls.sprites.size()), cls.hud ? "yes" : ""});
  }
  if (table.size() > 1) print_table(table);
  print_line(fmt::format("Wrote {} (frames: {}, screen: {}x{}, classes: {})", output.string(),
                         tracks.frames, tracks.width, tracks.height, tracks.classes.size()));
}

void run_track(const TrackArguments& arguments) {
  ClipOptions options = arguments.clip.options();
  if (!arguments.like.empty()) options.tracking.like = load_game(arguments.like).classes;
  std::optional<VideoWriter> video;  // Opened first, so that a wrong name is refused at once.
  if (!arguments.overlay.empty()) {
    if (is_table(arguments.footage)) throw UsageError("--overlay needs footage to draw on");
    video.emplace(arguments.overlay, kOverlayFramesPerSecond);
  }
  const Path beside = inputs_path_of(arguments.output);
  if (options.tracking.first_frame > 0 && beside == inputs_path_of(arguments.footage) &&
      std::filesystem::exists(beside)) {
    throw InputError(fmt::format(
        "{}: --frames numbers its frames from 0, so {} would not fit it; name another output",
        arguments.output.string(), beside.string()));
  }
  const Tracks tracks = load_clip(arguments.footage, options, progress_bar());
  if (video) {
    write_overlay(*open_footage(arguments.footage), tracks, *video, options.tracking,
                  progress_bar());
  }
  write_tracks(tracks, arguments.output);
  if (arguments.json) {
    print_tracks_json(tracks);
  } else {
    print_tracks_table(tracks, arguments.output);
  }
}

void declare_track(Command& command) {
  auto& arguments = command.state<TrackArguments>();
  command.input("footage", arguments.footage,
                "A video, a GIF or a folder of PNGs; or a table of detections to link");
  command.output("-o,--output", arguments.output, "The tracks table to write (CSV)");
  command.input("--like", arguments.like, "A learned game whose class names to keep",
                Need::kOptional);
  command.output("--overlay", arguments.overlay,
                 "Also draw boxes, classes and ids on the footage (.mp4 or .gif)", Need::kOptional);
  arguments.clip.declare(command);
  command.json(arguments.json);
  command.run([&arguments] { run_track(arguments); });
}

const Registration kTrackCommand({"track", "Find, class and follow the entities in footage",
                                  "ludovec track clip.mkv -o tracks.csv --overlay check.mp4",
                                  declare_track});

}  // namespace
}  // namespace ludovec::cli
