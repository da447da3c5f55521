#include "report/report_curve.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "ludovec/image.h"

namespace ludovec::report {
namespace {

constexpr double kCurveWidth = 450;
constexpr double kCurveHeight = 250;
constexpr Box kCurveArea = {44, 28, 384, 178};
constexpr int kCurveTicks = 4;

/// A range that starts and ends on round numbers.
struct CurveAxis {
  double low = 0;
  double step = 1;
  int steps = 1;

  [[nodiscard]] double tick(int i) const { return low + i * step; }
  [[nodiscard]] double share(double value) const { return (value - low) / (step * steps); }
};

CurveAxis round_axis(double low, double high) {
  if (high <= low) return {.low = low};
  const double rough = (high - low) / kCurveTicks;
  const double power = std::pow(10, std::floor(std::log10(rough)));
  double step = 10 * power;
  for (const double multiple : {5, 2, 1}) {
    if (multiple * power >= rough) step = multiple * power;
  }
  const double first = std::floor(low / step) * step;
  return {first, step, static_cast<int>(std::ceil((high - first) / step))};
}

std::string short_number(double value) {
  if (value >= 1e6) return fmt::format("{:g}M", value / 1e6);
  if (value >= 1e3) return fmt::format("{:g}k", value / 1e3);
  return fmt::format("{:g}", value);
}

}  // namespace

std::string curve_svg(std::span<const TrainingPoint> curve, float TrainingPoint::*measure,
                      std::string_view title) {
  const auto [least, most] = std::ranges::minmax(curve, {}, measure);
  const CurveAxis across = round_axis(0, static_cast<double>(curve.back().rows_seen));
  const CurveAxis up = round_axis(std::min(0.0F, least.*measure), most.*measure);
  const int bottom = kCurveArea.y + kCurveArea.h;
  const auto x_of = [&](double value) { return kCurveArea.x + across.share(value) * kCurveArea.w; };
  const auto y_of = [&](double value) { return bottom - up.share(value) * kCurveArea.h; };
  const auto label = [](double x, double y, std::string_view anchor, std::string_view text) {
    return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}">{}</text>)", x, y, anchor,
                       text);
  };

  std::string body = label(kCurveArea.x, 14, "start", title) +
                     label(kCurveArea.x + kCurveArea.w / 2.0, bottom + 38, "middle", "Rows seen");
  for (int i = 0; i <= up.steps; ++i) {
    const double y = y_of(up.tick(i));
    body += fmt::format(R"(<line x1="{0}" x2="{1}" y1="{2:.1f}" y2="{2:.1f}"/>)", kCurveArea.x,
                        kCurveArea.x + kCurveArea.w, y);
    body += label(kCurveArea.x - 8, y + 4, "end", short_number(up.tick(i)));
  }
  for (int i = 0; i <= across.steps; ++i) {
    body += label(x_of(across.tick(i)), bottom + 18, "middle", short_number(across.tick(i)));
  }
  std::string points;
  for (const TrainingPoint& point : curve) {
    points += fmt::format("{:.1f},{:.1f} ", x_of(static_cast<double>(point.rows_seen)),
                          y_of(point.*measure));
  }
  return fmt::format(R"(<svg class="curve" viewBox="0 0 {} {}" role="img" aria-label="{}">)"
                     R"({}<polyline points="{}"/></svg>)",
                     kCurveWidth, kCurveHeight, title, body, points);
}

}  // namespace ludovec::report
