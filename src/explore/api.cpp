#include "explore/api.h"

#include <algorithm>
#include <cctype>
#include <sstream>

#include "explore/catalogue.h"
#include "explore/describe.h"
#include "explore/map_job.h"
#include "explore/recent.h"
#include "io/png.h"
#include "ludovec/remix.h"
#include "report/report_pictures.h"

namespace ludovec::explorer {

/// A game that is being played.
struct Session {
  Session(const Game& game, std::uint64_t seed) : engine(game, seed) {}

  std::mutex mutex;
  Engine engine;
  std::int64_t step = 0;
};

namespace {

constexpr std::size_t kRemixesKept = 256;
constexpr std::size_t kSessionsKept = 16;
constexpr std::size_t kLongestFileStem = 100;

Reply json_reply(const io::Json& value, int status = 200) {
  return {status, value.dump(-1, ' ', false, io::Json::error_handler_t::replace)};
}

Reply frame_reply(std::size_t id, const Session& session) {
  io::Json frame = describe_frame(session.engine);
  frame["session"] = id;
  frame["step"] = session.step;
  return json_reply(frame);
}

std::string download_name(const Game& game) {
  std::string stem = game.name.empty() ? "game" : game.name.substr(0, kLongestFileStem);
  std::ranges::replace_if(
      stem, [](unsigned char c) { return c > 'z' || (std::isalnum(c) == 0 && c != '-'); }, '_');
  return stem + ".json";
}

std::string action_from(const std::string& comma_separated) {
  std::vector<std::string> buttons;
  std::istringstream list(comma_separated);
  for (std::string button; std::getline(list, button, ',');) buttons.push_back(button);
  return action_of(std::move(buttons));
}

}  // namespace

class Api::Calls {
 public:
  Calls(Results results, const ExploreOptions& options)
      : title_(options.title),
        catalogue_(std::move(results)),
        map_job_(catalogue_.results(),
                 {.tsne = {.seed = options.seed}, .most_points = options.map_points}),
        remixes_(kRemixesKept, catalogue_.games().size()) {}

  Reply overview(const Query& /*query*/) {
    return json_reply(describe_overview(catalogue_, title_));
  }

  Reply map(const Query& /*query*/) {
    const EntityMap* laid_out = map_job_.map();
    if (laid_out != nullptr) return json_reply(describe_map(catalogue_, *laid_out));
    return json_reply({{"ready", false}, {"done", map_job_.share_done()}});
  }

  Reply entity(const Query& query) {
    Entity shown = picked(query, "");
    // A class's neighbours are those of its mean, as `ludovec similar` finds them.
    if (!query.has("point")) shown.latent = chosen_class(query, "class").mean.latent;
    return json_reply(describe_entity(catalogue_, shown));
  }

  Reply blend(const Query& query) {
    return json_reply(describe_blend(catalogue_, picked(query, "a_"), picked(query, "b_"),
                                     query.share("weight")));
  }

  Reply game(const Query& query) { return json_reply(describe_game(*chosen_game(query))); }

  Reply download(const Query& query) {
    const auto chosen = chosen_game(query);
    return {.body = game_to_json(*chosen), .file_name = download_name(*chosen)};
  }

  Reply start(const Query& query) {
    const auto session = std::make_shared<Session>(*chosen_game(query), query.index("seed"));
    const std::scoped_lock lock(session->mutex);
    return frame_reply(sessions_.add(session), *session);
  }

  Reply step(const Query& query) {
    const std::size_t id = query.index("session");
    const auto session = sessions_.find(id);
    if (!session) throw InputError("this game is no longer running");
    const std::scoped_lock lock(session->mutex);
    session->engine.step(action_from(query.text("buttons")));
    ++session->step;
    return frame_reply(id, *session);
  }

  Reply remix(const Query& query) {
    const auto host = chosen_game(query);
    RemixOptions options;
    if (query.has("replace")) options.replace = chosen_class(query, "replace").mean.name.entity;
    if (query.has("bring")) {
      const ClassName& name = chosen_class(query, "bring").mean.name;
      options.bring = name.game + ':' + name.entity;
    }
    if (query.has("weight")) options.weight = query.share("weight");
    return offer({ludovec::remix(model(), *host, donors_for(*host), options)});
  }

  Reply propose(const Query& query) {
    const auto host = chosen_game(query);
    return offer(
        propose_remixes(model(), *host, donors_for(*host), {.seed = query.index("seed")}).remixes);
  }

 private:
  [[nodiscard]] const Model& model() const { return catalogue_.results().model; }

  [[nodiscard]] const Catalogue::Class& chosen_class(const Query& query,
                                                     const std::string& name) const {
    return catalogue_.classes()[query.index(name, catalogue_.classes().size())];
  }

  /// A point of the map, or else a typical state of a class.
  [[nodiscard]] Entity picked(const Query& query, const std::string& prefix) const {
    const std::string point = prefix + "point";
    if (!query.has(point)) return chosen_class(query, prefix + "class").typical;
    const EntityMap* laid_out = map_job_.map();
    if (laid_out == nullptr) throw InputError("the map is not ready yet");
    return row_entity(model(), laid_out->table, query.index(point, laid_out->table.rows.size()));
  }

  /// One of the folder's games, or a remix.
  std::shared_ptr<const Game> chosen_game(const Query& query) {
    const std::vector<Game>& files = catalogue_.results().games;
    const std::size_t id = query.index("game");
    // The catalogue outlives every call, so this pointer need own nothing.
    if (id < files.size()) return {std::shared_ptr<void>(), &files[id]};
    if (auto remixed = remixes_.find(id)) return remixed;
    throw InputError("there is no such game; a remix is kept only while its server runs");
  }

  [[nodiscard]] std::vector<Game> donors_for(const Game& host) const {
    std::vector<Game> donors;
    std::ranges::copy_if(catalogue_.results().games, std::back_inserter(donors),
                         [&](const Game& other) { return &other != &host; });
    return donors;
  }

  Reply offer(const std::vector<Remix>& remixes) {
    io::Json offers = io::Json::array();
    for (const Remix& made : remixes) {
      offers.push_back({{"game", remixes_.add(std::make_shared<const Game>(made.game))},
                        {"title", made.title},
                        {"screen", io::encode_png_url(report::opening_screen(made.game))},
                        {"changes", made.changes},
                        {"faults", made.playtest.faults}});
    }
    return json_reply(offers);
  }

  std::string title_;
  Catalogue catalogue_;
  MapJob map_job_;
  Recent<const Game> remixes_;
  Recent<Session> sessions_{kSessionsKept, 0};
};

Reply refusal(int status, std::string_view cause) { return json_reply({{"error", cause}}, status); }

Api::Api(Results results, const ExploreOptions& options)
    : calls_(std::make_unique<Calls>(std::move(results), options)) {}

Api::~Api() = default;

Reply Api::answer(const std::string& call, const Query& query) {
  static const std::map<std::string, Reply (Calls::*)(const Query&)> kRoutes = {
      {"GET /api/overview", &Calls::overview}, {"GET /api/map", &Calls::map},
      {"GET /api/entity", &Calls::entity},     {"GET /api/blend", &Calls::blend},
      {"GET /api/game", &Calls::game},         {"GET /api/download", &Calls::download},
      {"POST /api/start", &Calls::start},      {"POST /api/step", &Calls::step},
      {"POST /api/remix", &Calls::remix},      {"POST /api/propose", &Calls::propose}};
  const auto route = kRoutes.find(call);
  if (route == kRoutes.end()) return refusal(404, "there is nothing at this address");
  try {
    return std::invoke(route->second, *calls_, query);
  } catch (const InputError& error) {
    return refusal(400, error.what());
  } catch (const std::exception& error) {
    return refusal(500, error.what());
  }
}

}  // namespace ludovec::explorer
