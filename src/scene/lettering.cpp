#include "scene/lettering.h"

#include <algorithm>
#include <array>
#include <cstdint>

namespace ludovec::scene {
namespace {

constexpr int kGlyphWidth = 5;
constexpr int kGlyphHeight = 8;  // The last row is for descenders.

// One byte for each row, from the top; the low five bits of each are its pixels.
constexpr std::array<std::uint64_t, 95> kGlyphs{
    0x0000000000000000, 0x0404040404000400, 0x0A0A000000000000,
    0x000A1F0A0A1F0A00,  // space ! " #
    0x040F140E051E0400, 0x1919020408131300, 0x0814140815120D00,
    0x0404000000000000,  // $ % & '
    0x0204080808040200, 0x0804020202040800, 0x00150E1F0E150000,
    0x0004041F04040000,  // ( ) * +
    0x0000000000040408, 0x000000000E000000, 0x0000000000000400,
    0x0102020408081000,  // , - . /
    0x0E11111111110E00, 0x040C040404040E00, 0x0E11010608101F00,
    0x1E01010E01011E00,  // 0 1 2 3
    0x02060A121F020200, 0x1F101E0101011E00, 0x0E10101E11110E00,
    0x1F01020204040400,  // 4 5 6 7
    0x0E11110E11110E00, 0x0E11110F01010E00, 0x0000040000000400,
    0x0000040000040408,  // 8 9 : ;
    0x0002040804020000, 0x00001F001F000000, 0x0008040204080000,
    0x0E11010204000400,  // < = > ?
    0x0E11171517100E00, 0x0E11111F11111100, 0x1E11111E11111E00,
    0x0F10101010100F00,  // @ A B C
    0x1E11111111111E00, 0x1F10101E10101F00, 0x1F10101E10101000,
    0x0F10101311110F00,  // D E F G
    0x1111111F11111100, 0x0E04040404040E00, 0x0101010101110E00,
    0x1112141814121100,  // H I J K
    0x1010101010101F00, 0x111B151511111100, 0x1119191513131100,
    0x0E11111111110E00,  // L M N O
    0x1E11111E10101000, 0x0E11111111120D00, 0x1E11111E12111100,
    0x0F10100E01011E00,  // P Q R S
    0x1F04040404040400, 0x1111111111110E00, 0x1111110A0A040400,
    0x11111115151B1100,  // T U V W
    0x11110A040A111100, 0x11110A0404040400, 0x1F01020408101F00,
    0x0E08080808080E00,  // X Y Z [
    0x1008080402020100, 0x0E02020202020E00, 0x040A110000000000,
    0x000000000000001F,  // backslash ] ^ _
    0x0804000000000000, 0x00000E010F110F00, 0x10101E1111111E00,
    0x00000F1010100F00,  // ` a b c
    0x01010F1111110F00, 0x00000E111F100F00, 0x07081E0808080800,
    0x00000F11110F011E,  // d e f g
    0x10101E1111111100, 0x04000C0404040E00, 0x020006020202021C,
    0x101012141C121100,  // h i j k
    0x0C04040404040600, 0x00001E1515151500, 0x00001E1111111100,
    0x00000E1111110E00,  // l m n o
    0x00001E11111E1010, 0x00000F11110F0101, 0x0000171810101000,
    0x00000F100E011E00,  // p q r s
    0x08081E0808080700, 0x0000111111110F00, 0x000011110A0A0400,
    0x0000111115150A00,  // t u v w
    0x0000110A040A1100, 0x00001111110F011E, 0x00001F0204081F00,
    0x0604040804040600,                                          // x y z {
    0x0404040404040400, 0x0C04040204040C00, 0x0000081502000000,  // | } ~
};

bool starts_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; }

}  // namespace

Point text_size(std::string_view text, int scale) {
  const auto characters = static_cast<int>(std::ranges::count_if(text, starts_character));
  return {(characters * (kGlyphWidth + 1) + 1) * scale, (kGlyphHeight + 2) * scale};
}

void draw_text(Image& canvas, std::string_view text, Point at, Colour colour, int scale) {
  for (const char character : text) {
    if (!starts_character(character)) continue;
    const std::uint64_t glyph =
        kGlyphs[(character < ' ' || character > '~' ? '?' : character) - ' '];
    for (int y = 1; y <= kGlyphHeight; ++y) {
      for (int x = 1; x <= kGlyphWidth; ++x) {
        if ((glyph >> (8 * (kGlyphHeight - y) + kGlyphWidth - x) & 1U) == 0) continue;
        fill(canvas, {at.x + x * scale, at.y + y * scale, scale, scale}, colour);
      }
    }
    at.x += (kGlyphWidth + 1) * scale;
  }
}

}  // namespace ludovec::scene
