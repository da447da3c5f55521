#include <rapidcheck.h>

#include <array>
#include <cmath>

#include "io/csv_rows.h"
#include "io/table_reader.h"
#include "io/table_writer.h"
#include "io/text.h"
#include "support/scratch.h"

namespace ludovec::io {
namespace {

using NamedSizes = std::vector<std::pair<std::string, double>>;
constexpr std::array<std::string_view, 2> kTestColumns = {"name", "size_x"};

NamedSizes read_sizes(const std::filesystem::path& path) {
  TableReader table(path, kTestColumns);
  const std::size_t name = table.require({"name"});
  const std::size_t size = table.require({"size_x"});
  NamedSizes rows;
  while (table.next()) rows.emplace_back(table.label(name), table.number(size));
  return rows;
}

TEST(TableReader, ReadsEveryOrdinaryFormAlike) {
  const test::Scratch scratch;
  const NamedSizes clean = {{"é", 1.5}, {"3", -2}};
  for (const char* text : {
           "name,size_x\né,1.5\n3,-2\n",
           "name,size_x\r\né,1.5\r\n3,-2",
           "name,size_x\ré,1.5\r3,-2\r",
           "\xEF\xBB\xBFName;Size X\né;1,5\n3,0;-2\n",
           "name\tSizeX\né\t1.5\n3\t-2\n",
           "name size_x\né 1.5\n3 -2\n",
           "The name of the game\n\n name , size_x \n é , \"1,5\" \n,\n\n3.0,-2e0,\n",
           ",size_x,note,name\n0,+1.5,\"a\nb\",é\n1,-2.0,,3\n",
           "sep=;\nname;size_x\né;1.5\n3;-2\n",
       }) {
    EXPECT_EQ(read_sizes(scratch.write("t.csv", text)), clean) << text;
  }
}

TEST(TableReader, NamesTheLineColumnAndCause) {
  const test::Scratch scratch;
  for (const auto& [text, words] : std::vector<std::pair<std::string, std::string>>{
           {"name,size_x\r\n\r\n\"a\nb\",1\r\nb,x\r\n",
            "t.csv: line 5, column 'size_x': 'x' is not"},
           {"name,size_x\na,nan\n", "not a finite number"},
           {"name,size_x\na\n", "missing"},
           {"name,size_x\na,1,5\n", "3 cells"},
           {"name,size_x\na,\"1,000\"\n", "ambiguous"},
           {"name,size_x\n\xE9,1\n", "UTF-8"},
           {std::string("n\0a\0", 4), "UTF-8"},
           {"name,size\na,1\n", "no column 'size_x'"},
           {"name,size_x,Size X\na,1,2\n", "both"},
           {"1,2\n", "no header"},
           {"name,size_x\n\"" + std::string(2'000'000, 'a'), "limit"},
       }) {
    const auto path = scratch.write("t.csv", text);
    EXPECT_THAT([&] { read_sizes(path); }, test::refuses(words));
  }
}

TEST(TableReader, DoesNotGuessAtWholeNumbers) {
  const test::Scratch scratch;
  TableReader table(scratch.write("t.csv", "name;size_x\n3,0;1.000\n2.5;11\n"), kTestColumns);
  ASSERT_TRUE(table.next());
  EXPECT_EQ(table.integer(0, 0, 10), 3);
  EXPECT_THAT([&] { return table.integer(1, 0, 10); }, test::refuses("ambiguous"));
  EXPECT_THAT([&] { return table.rounded(1, 0, 10); }, test::refuses("ambiguous"));
  ASSERT_TRUE(table.next());
  EXPECT_THAT([&] { return table.integer(0, 0, 10); }, test::refuses("not a whole number"));
  EXPECT_THAT([&] { return table.integer(1, 0, 10); }, test::refuses("range 0 to 10"));
}

std::vector<std::string> cells_of(std::string_view text, char separator, std::size_t piece) {
  CsvRows parsed(separator);
  std::vector<std::string> cells;
  for (std::size_t at = 0; at < text.size(); at += piece) {
    parsed.feed(text.substr(at, piece), at + piece >= text.size());
    for (const CsvRows::Row& row : parsed.rows()) {
      cells.push_back("line " + std::to_string(row.line));
      for (std::size_t i = 0; i < row.cell_count; ++i) cells.emplace_back(parsed.cell(row, i));
    }
  }
  return cells;
}

// Fed byte by byte, every line goes through libcsv.
TEST(CsvRows, CutsPlainLinesAsLibcsvWould) {
  EXPECT_TRUE(rc::check([] {
    const char separator = *rc::gen::elementOf(std::string(",\t "));
    const auto letter = rc::gen::elementOf(std::string("aaaé,,,\n\n\n\n \t\r\""));
    const auto text = *rc::gen::scale(4, rc::gen::container<std::string>(letter));
    RC_ASSERT(cells_of(text, separator, 100) == cells_of(text, separator, 1));
  }));
}

void write_sizes(const std::filesystem::path& path, const NamedSizes& rows) {
  TableWriter table(path, std::array<std::string, 2>{"name", "size_x"});
  for (const auto& [name, size] : rows) table.text(name).number(static_cast<float>(size)).end_row();
  table.commit();
}

TEST(TableWriter, AnyLabelReadsBackUnchanged) {
  const test::Scratch scratch;
  EXPECT_TRUE(rc::check([&] {
    const auto letter = rc::gen::elementOf(std::string("='+-@\",;\n a1"));
    NamedSizes rows;
    for (const auto& label :
         *rc::gen::container<std::vector<std::string>>(rc::gen::container<std::string>(letter))) {
      rows.emplace_back(trim(label), 0.25);
    }
    write_sizes(scratch / "t.csv", rows);
    RC_ASSERT(read_sizes(scratch / "t.csv") == rows);
  }));
}

TEST(TableWriter, RowsSurviveTheSeamsBetweenPieces) {
  const test::Scratch scratch;
  NamedSizes rows;
  for (int i = 0; i < 20'000; ++i) rows.emplace_back("a,\"" + std::to_string(i), i);
  write_sizes(scratch / "t.csv", rows);
  EXPECT_EQ(read_sizes(scratch / "t.csv"), rows);
}

TEST(TableWriter, GuardsFormulasAndRefusesNaN) {
  const test::Scratch scratch;
  write_sizes(scratch / "t.csv", {{"=1+1", 1}, {"-3", 2}});
  EXPECT_EQ(read_file(scratch / "t.csv", 99), "name,size_x\n'=1+1,1\n-3,2\n");
  EXPECT_THROW(write_sizes(scratch / "nan.csv", {{"a", std::nan("")}}), Error);
  EXPECT_EQ(scratch.file_count(), 1);
}

}  // namespace
}  // namespace ludovec::io
