#include "report/figures_canvas.h"

#include <fmt/core.h>

#include <array>

#include "io/files.h"
#include "io/text.h"

namespace ludovec::report {
namespace {

// Okabe and Ito's palette, without the yellow that is faint on white.
constexpr std::array<std::string_view, kDistinctColours> kSeriesColours = {
    "#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "currentColor"};

// Four shapes against seven colours: neighbouring series differ in both.
std::string marker_shape(std::size_t series, double r) {
  switch (series % 4) {
    case 0:
      return fmt::format("m-{0:.2g} 0a1 1 0 0 0 {1:.2g} 0a1 1 0 0 0-{1:.2g} 0z", r, 2 * r);
    case 1:
      return fmt::format("m0-{0:.2g}l{0:.2g} {1:.2g}h-{1:.2g}z", 1.1 * r, 2.2 * r);
    case 2:
      return fmt::format("m-{0:.2g}-{0:.2g}h{1:.2g}v{1:.2g}h-{1:.2g}z", 0.9 * r, 1.8 * r);
    default:
      return fmt::format("m0-{0:.2g}l{0:.2g} {0:.2g}-{0:.2g} {0:.2g}-{0:.2g}-{0:.2g}z", 1.2 * r);
  }
}

// Cut between characters, so that the text stays UTF-8.
std::string shortened_label(std::string_view name) {
  constexpr std::size_t kLongest = 34;
  if (name.size() <= kLongest) return std::string(name);
  std::size_t end = kLongest - 1;
  while (end > 0 && (static_cast<unsigned char>(name[end]) & 0xC0U) == 0x80U) --end;
  return std::string(name.substr(0, end)) + "\u2026";
}

}  // namespace

Canvas::Canvas(int width, int height, std::string_view title)
    : svg_(fmt::format(
          R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {1}" width="{0}" height="{1}" )"
          R"(role="img" aria-label="{2}" font-family="sans-serif" font-size="13" fill="currentColor">)"
          "\n",
          width, height, io::escape_markup(title))) {}

void Canvas::text(double x, double y, std::string_view words, std::string_view anchor) {
  svg_ += fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" dy=\".35em\" text-anchor=\"{}\">{}</text>\n",
                      x, y, anchor, io::escape_markup(words));
}

void Canvas::badge(double x, double y, std::size_t number) {
  svg_ += fmt::format(
      R"svg(<g transform="translate({:.1f} {:.1f})"><circle r="8" fill="#fff" stroke="#555"/>)svg"
      R"(<text dy=".35em" text-anchor="middle" font-size="10" fill="#000">{}</text></g>)"
      "\n",
      x, y, number);
}

void Canvas::line(double x1, double y1, double x2, double y2) {
  svg_ += fmt::format(
      "<path d=\"M{:.1f} {:.1f}L{:.1f} {:.1f}\" stroke=\"currentColor\" opacity=\".15\"/>\n", x1,
      y1, x2, y2);
}

void Canvas::begin_series(std::size_t series, std::string_view name, double radius) {
  shape_ = marker_shape(series, radius);
  name_ = io::escape_markup(name);
  svg_ += fmt::format(R"(<path fill="{}" fill-opacity=".85" d=")",
                      kSeriesColours[series % kSeriesColours.size()]);
}

void Canvas::marker(double x, double y) { svg_ += fmt::format("M{:.1f} {:.1f}{}\n", x, y, shape_); }

void Canvas::end_series() { svg_ += fmt::format("\"><title>{}</title></path>\n", name_); }

void Canvas::legend_entry(std::size_t series, std::string_view name, double x, double y) {
  constexpr double kRadius = 5;
  begin_series(series, name, kRadius);
  marker(x + kRadius, y);
  end_series();
  text(x + 3.5 * kRadius, y, shortened_label(name));
}

std::string Canvas::finish() && { return std::move(svg_) + "</svg>\n"; }

void write_figure(std::string svg, const std::filesystem::path& path) {
  svg.insert(svg.find('\n') + 1, "<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n");
  io::write_file(path, svg);
}

}  // namespace ludovec::report
