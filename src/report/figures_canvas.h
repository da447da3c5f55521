// What the plots share: an SVG frame, text, and one marker for each series.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace ludovec::report {

inline constexpr std::size_t kDistinctColours = 7;
/// Series past this many look like an earlier one in shape too.
inline constexpr std::size_t kDistinctMarkers = 28;

class Canvas {
 public:
  /// `title` describes the picture to those who cannot see it.
  Canvas(int width, int height, std::string_view title);

  /// `anchor` is "start", "middle" or "end".
  void text(double x, double y, std::string_view words, std::string_view anchor = "start");
  /// A number on a disc, legible on top of markers.
  void badge(double x, double y, std::size_t number);
  void line(double x1, double y1, double x2, double y2);

  /// Markers between these two calls have the series' colour and shape, and its name as a tooltip.
  void begin_series(std::size_t series, std::string_view name, double radius);
  void marker(double x, double y);
  void end_series();

  /// A series' marker with its name beside it.
  void legend_entry(std::size_t series, std::string_view name, double x, double y);

  [[nodiscard]] std::string finish() &&;

 private:
  std::string svg_;
  std::string shape_;  // path steps around a marker's centre
  std::string name_;
};

/// In a page, a figure takes the colours around it. As a file of its own it gets white paper.
void write_figure(std::string svg, const std::filesystem::path& path);

}  // namespace ludovec::report
