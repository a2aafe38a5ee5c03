#include "fuzz/zipped.hpp"
#include "support/lists.hpp"
#include "support/mentions.hpp"

#include <QStringEncoder>

using namespace sandtable;
using namespace sandtable::support;

namespace {

/// Cells with no place given, from words between bars. What starts with "<" is a cell already.
QByteArray excel_row(const QByteArray& words) {
    QByteArray row;
    for (const QByteArray& word : words.split('|')) {
        bool is_number = false;
        static_cast<void>(word.toDouble(&is_number));
        if (word.startsWith('<')) {
            row += word;
        } else {
            row += is_number ? "<c><v>" + word + "</v></c>" : "<c t='inlineStr'><is><t>" + word + "</t></is></c>";
        }
    }
    return "<row>" + row + "</row>";
}

QByteArray excel_sheet(const QByteArrayList& rows, const QByteArrayList& merges = {}) {
    QByteArray xml = "<worksheet><sheetData>";
    for (const QByteArray& row : rows) {
        xml += excel_row(row);
    }
    xml += "</sheetData><mergeCells>";
    for (const QByteArray& range : merges) {
        xml += "<mergeCell ref='" + range + "'/>";
    }
    return xml + "</mergeCells></worksheet>";
}

/// Its styles from 1 are a date, a percentage, inches and a currency.
fuzz::ZipParts excel_parts(const QByteArray& sheet) {
    return {{"xl/workbook.xml", "<workbook xmlns:r='r'><sheets><sheet name='List' r:id='a'/></sheets></workbook>"},
            {"xl/_rels/workbook.xml.rels",
             "<Relationships><Relationship Id='a' Type='r/worksheet' Target='worksheets/a.xml'/>"
             "<Relationship Id='b' Type='r/worksheet' Target='/xl/worksheets/b.xml'/>"
             "<Relationship Id='c' Type='r/chartsheet' Target='chartsheets/c.xml'/>"
             "<Relationship Id='s' Type='r/sharedStrings' Target='sharedStrings.xml'/>"
             "<Relationship Id='f' Type='r/styles' Target='styles.xml'/></Relationships>"},
            {"xl/styles.xml", "<styleSheet><numFmts><numFmt numFmtId='164' formatCode='0.0\\ \"in\"'/>"
                              "<numFmt numFmtId='165' formatCode='[$USD-409]#,##0.00\" pts\";[Red]-0'/></numFmts>"
                              "<cellXfs><xf/><xf numFmtId='16'/><xf numFmtId='9'/><xf numFmtId='164'/>"
                              "<xf numFmtId='165'/></cellXfs></styleSheet>"},
            {"xl/worksheets/a.xml", sheet}};
}

QByteArray excel_file(const QByteArrayList& rows, const QByteArrayList& merges = {}) {
    return fuzz::zipped(excel_parts(excel_sheet(rows, merges)));
}

QByteArray calc_cell(const QByteArray& text, const QByteArray& attributes = {}) {
    return "<table:table-cell " + attributes + "><text:p>" + text + "</text:p></table:table-cell>";
}

QByteArray calc_row(const QByteArray& words, const QByteArray& attributes = {}) {
    QByteArray row;
    for (const QByteArray& word : words.split('|')) {
        row += word.startsWith("<table:") ? word : calc_cell(word);
    }
    return "<table:table-row " + attributes + ">" + row + "</table:table-row>";
}

QByteArray calc_file(const QByteArray& rows, bool flat = false) {
    const QByteArray body = "<office:body><office:spreadsheet><table:table table:name='List'>" + rows +
                            "</table:table></office:spreadsheet></office:body>";
    return flat ? "<office:document>" + body + "</office:document>"
                : fuzz::zipped({{"content.xml", "<office:document-content>" + body + "</office:document-content>"}});
}

} // namespace

TEST_CASE("A workbook's numbers and truth values are taken as stored, however they are shown") {
    const io::Roster roster =
        roster_in(excel_file({"Name|Type|Count|Points|Move|Hidden|Notes|Base",
                              "95|infantry|19.999999999999996|<c><f>7*9.375</f><v>65.625</v></c>|12.125|<c "
                              "t='b'><v>1</v></c>|<c s='2'><v>0.5</v></c>|22.125",
                              "<c t='str'><f>A1</f><v>Rifles</v></c>|infantry|8|<c s='4'><v>1250</v></c>|<c "
                              "s='3'><v>4</v></c>|<c t='b'><v>0</v></c>|<c s='1'><v>45292</v></c>",
                              "||0|<c t='e'><f>1/0</f><v>#DIV/0!</v></c>||<c t='b'><v>0</v></c>"}));
    REQUIRE(counts_of(roster) == std::vector{20, 8});
    const Unit& first = *roster.pieces.units[0];
    const Unit& second = *roster.pieces.units[1];
    CHECK(std::tuple(first.name, first.points, first.move, first.hidden, first.notes, first.base) ==
          std::tuple("95", 65.625, 121.25, true, "50%", Size{22.125, 22.125}));
    CHECK(std::tuple(second.name, second.points, second.move, second.hidden, second.notes) ==
          std::tuple("Rifles", 1250, 101.6, false, "2024-01-01"));
}

TEST_CASE("A stored value that a column cannot hold is one problem at its cell, in the preview too") {
    const auto [cell, expected] = GENERATE(table<QByteArray, const char*>({
        {"1.001", "\"1.001\" is not a whole number"},
        {"<c s='1'><v>20</v></c>", "the sheet has made a date or time of it"},
        {"<c t='e'><v>#REF!</v></c>", "the sheet has the error #REF! here"},
        {"<c><f>4*5</f><v/></c>", "saved without its value"},
    }));
    const io::Roster roster = roster_in(excel_file({"Type|Men", "regular infantry|" + cell}), "john-company");
    REQUIRE(roster.problems.size() == 1);
    CHECK_THAT(lines_of(roster.problems), mentions("row 2, column B (Men)") && mentions(expected));
    const Game game = empty_game("john-company");
    CHECK(io::read_rows(io::rows_of(roster, *game.ruleset), *game.ruleset).problems.size() == 1);
}

TEST_CASE("A merged value holds for each row that it covers, and once") {
    const io::Roster roster = roster_in(
        excel_file({"Muster", "Name|Type|Bayonets|Sabres|Base||Points", "||||Width|Depth", "A|infantry|12|99|20|25|5",
                    "B|stale|9||20|25|6", "", "Subtotal||21||||11"},
                   {"A1:XFD1", "A2:A3", "B2:B3", "C2:C3", "D2:D3", "E2:F2", "G2:G3", "B4:B1048576", "C4:D4", "A5:A6"}));
    REQUIRE(counts_of(roster) == std::vector{12, 9});
    CHECK(roster.title == "Muster");
    CHECK(roster.pieces.units[1]->type == "infantry");
    CHECK(roster.pieces.units[1]->base == Size{20, 25});
    CHECK_THAT(lines_of(roster.notes), mentions("it is a total") && !mentions("the pieces come to"));
}

TEST_CASE("A piece that is merged over two rows is one, unless the second says more, which is flagged") {
    const QByteArrayList merges{"A2:A3", "B2:B3", "C2:C3"};
    CHECK(counts_of(roster_in(excel_file({"Name|Type|Count|Weapons", "A|infantry|9|bow", "|||||aside"}, merges))) ==
          std::vector{9});
    const io::Roster roster =
        roster_in(excel_file({"Name|Type|Count|Weapons", "A|infantry|9|bow", "|||spear"}, merges));
    CHECK(counts_of(roster) == std::vector{9, 9});
    CHECK_THAT(roster.doubts.at(0).remark.text(), mentions("row 3") && mentions("merged with the row above"));
}

TEST_CASE("Points that are merged over several units hold for each, and are flagged") {
    const io::Roster roster =
        roster_in(excel_file({"Name|Type|Count|Points", "A|infantry|9|200", "B|infantry|8"}, {"D2:D3"}));
    REQUIRE(counts_of(roster) == std::vector{9, 8});
    CHECK(roster.pieces.units[1]->points == 200);
    REQUIRE(roster.doubts.size() == 1);
    CHECK(roster.doubts[0].column == io::Column::Points);
    CHECK_THAT(roster.doubts[0].remark.text(), mentions("row 3") && mentions("the sum"));
}

TEST_CASE("Shared strings are read with their runs and escapes, and without phonetic guides") {
    fuzz::ZipParts parts = excel_parts(
        "<x:worksheet xmlns:x='http://purl.oclc.org/ooxml/spreadsheetml/main'><x:sheetData>" +
        excel_row("Name|Troop\ntype|Count\n(at\nfirst)|Weapons") +
        "<x:row r='7'><x:c t='s'><x:v>0</x:v></x:c><x:c r='D7' t='s'><x:v>1</x:v></x:c><x:c r='C7'><x:v>6</x:v></x:c>"
        "<x:c r='B7' t='s'><x:v>2</x:v></x:c></x:row></x:sheetData></x:worksheet>");
    parts["xl/sharedStrings.xml"] =
        "<sst><si><r><rPr><b/></rPr><t>Fen_x000D_\n</t></r><r><t>_x005F_x0031_</t></r>"
        "<rPh><t>fen</t></rPh></si><si><t>Spear\nSword</t></si><si><t>infantry</t></si></sst>";
    const io::Roster roster = roster_in(fuzz::zipped(parts));
    REQUIRE(counts_of(roster) == std::vector{6});
    CHECK(roster.pieces.units[0]->name == "Fen _x0031_");
    CHECK(roster.pieces.units[0]->weapons == Ids{"spear", "sword"});
    CHECK(roster.rows.at("u1") == 7);
}

TEST_CASE("A hidden sheet is read only by name, and a chart never") {
    fuzz::ZipParts parts = excel_parts(excel_sheet({"Type|Count", "infantry|5"}));
    parts["xl/worksheets/b.xml"] = excel_sheet({"Type|Count", "infantry|7"});
    parts["xl/workbook.xml"] =
        "<workbook><sheets><sheet name='Chart' r:id='c'/><sheet name='Old' state='hidden' r:id='b'/>"
        "<sheet name='New' r:id='a'/></sheets></workbook>";
    CHECK(counts_of(roster_in(fuzz::zipped(parts))) == std::vector{5});
    CHECK(counts_of(roster_in(fuzz::zipped(parts), "fantasy-warlord", {.part = "old"})) == std::vector{7});
    parts["xl/workbook.xml"].replace("state='hidden'", "");
    CHECK_THAT(lines_of(roster_in(fuzz::zipped(parts)).problems), mentions("choose the sheet to take: Old or New"));
}

TEST_CASE("An OpenDocument sheet is read through its groups, repeats, spans and comments") {
    const QByteArray eight =
        calc_cell("8 figs", "office:value-type='float' office:value='8' table:number-columns-repeated='2'");
    const QByteArray price =
        calc_cell("1,125 €", "office:value-type='currency' office:value='1.125' table:number-rows-spanned='3'");
    const QByteArray name =
        "<table:table-cell><office:annotation><text:p>Paint</text:p></office:annotation><text:p>Fen<text:s text:c='2'/>"
        "<text:span>Bows</text:span></text:p><text:p>of<text:tab/>the<text:line-break/>Vale</text:p></"
        "table:table-cell>";
    const io::Roster roster = roster_in(calc_file(
        "<table:table-header-rows>" + calc_row("Name|Type|Points|Count|Files") +
            "</table:table-header-rows><table:table-row-group>" + calc_row(name + "|infantry|" + price + "|" + eight) +
            calc_row("B|infantry|<table:covered-table-cell/>|12|6", "table:number-rows-repeated='2'") +
            "</table:table-row-group>" +
            calc_row("<table:table-cell table:number-columns-repeated='16384'/>",
                     "table:number-rows-repeated='1048570'"),
        GENERATE(false, true)));
    REQUIRE(counts_of(roster) == std::vector{8, 12, 12});
    CHECK(roster.pieces.units[0]->name == "Fen Bows of the Vale");
    CHECK(roster.pieces.units[0]->files == 8);
    CHECK(roster.pieces.units[2]->points == 1.125);
}

TEST_CASE("A workbook that is damaged, locked or past a limit is refused with the cause") {
    const QByteArray sheet = excel_sheet({"Type|Count", "infantry|5"});
    const QByteArray long_text(30'000, 'a');
    QByteArray crowded;
    for (int i = 0; i < 300; ++i) {
        crowded += " a" + QByteArray::number(i) + "=''";
    }
    const auto with_sheet = [](const QByteArray& xml) { return fuzz::zipped(excel_parts(xml)); };
    fuzz::ZipParts sheetless = excel_parts(sheet);
    sheetless.erase("xl/worksheets/a.xml");
    const QByteArray compound = "\xD0\xCF\x11\xE0";
    const std::vector<std::pair<QByteArray, const char*>> refusals{
        {excel_file({"<c t='s'><v>0</v></c>"}),
         "damaged (xl/worksheets/a.xml, line 1): the text that a cell refers to"},
        {excel_file({"<c><v>nan</v></c>"}), "stores \"nan\" as a number"},
        {excel_file({"<c r='A0'/>"}), "\"A0\" names no cell"},
        {with_sheet(sheet.chopped(20)), "the workbook is damaged"},
        {with_sheet(sheet).replace("infantry", "infantrx"), "xl/worksheets/a.xml is damaged"},
        {fuzz::zipped(sheetless), "xl/worksheets/a.xml is missing"},
        {with_sheet("<!DOCTYPE a [<!ENTITY b 'c'>]>" + sheet), "DOCTYPE"},
        {with_sheet(QByteArray("<a>").repeated(70)), "limit of 64"},
        {with_sheet("<a" + crowded + "/>"), "limit of 200"},
        {calc_file(calc_row("a", "table:number-rows-repeated='1000000'")), "limit of 40,000"},
        {calc_file(calc_row(calc_cell("a", "table:number-columns-repeated='2000000000'"))), "limit of 1,000,000"},
        {calc_file(calc_row(calc_cell(long_text, "table:number-rows-spanned='999'")) +
                   calc_row("|b", "table:number-rows-repeated='999'")),
         "limit of 10,000,000"},
        {calc_file(calc_row("a", "table:number-rows-repeated='-1'")), "not a whole number from 1"},
        {fuzz::zipped({{"META-INF/manifest.xml", "<manifest:encryption-data/>"}}), "locked with a password"},
        {compound + QByteArray(QStringEncoder(QStringEncoder::Utf16LE)(u"EncryptedPackage")), "locked with a password"},
        {compound, ".xls; save it as .xlsx"},
        {fuzz::zipped({{"content.xml", "<document><body><text/></body></document>"}}), "no spreadsheet"}};
    for (const auto& [bytes, cause] : refusals) {
        CHECK_THROWS_WITH(roster_in(bytes), mentions(cause));
    }
}
