// Follows the program that runs an atlas's jobs.
#include <algorithm>
#include <array>
#include <utility>

#include "io/json.h"
#include "io/process.h"
#include "io/text.h"
#include "ludovec/atlas.h"

namespace ludovec {

AtlasJobs run_atlas_jobs(const std::vector<std::string>& command, const Progress& progress) {
  io::Process runner(command);
  AtlasJobs jobs;
  std::int64_t ended = 0;
  std::string line;
  for (std::array<std::uint8_t, 1> byte{}; runner.read(byte) == 1;) {
    line += static_cast<char>(byte[0]);
    if (byte[0] != '\n') continue;
    const io::Json job = io::parse_json(std::exchange(line, ""), "the job runner");
    if (job.contains("error")) {
      jobs.failed[job.at("game")] = job["error"];
    } else {
      jobs.finished.emplace_back(job.at("folder").get<std::string>());
    }
    report_progress(progress, "learning games", ++ended, job.at("total"));
  }
  if (runner.wait() != 0) {
    const std::string log(io::trim(runner.log()));
    throw Error(log.empty() ? "the job runner was stopped" : log.substr(log.rfind('\n') + 1));
  }
  std::ranges::sort(jobs.finished);
  return jobs;
}

}  // namespace ludovec
