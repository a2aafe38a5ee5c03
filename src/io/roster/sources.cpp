// Telling what a file is from what is in it, and which part of it is meant.
#include "builders/selection.hpp"
#include "sandtable/io/army_file.hpp"
#include "sandtable/io/basing.hpp"
#include "sandtable/io/battle_file.hpp"
#include "sandtable/io/files.hpp"
#include "sheets/workbook.hpp"
#include "table.hpp"

#include <QRegularExpression>
#include <QStringConverter>

namespace sandtable::io {
namespace {

using Parts = decltype(Roster::parts);

struct ListSource {
    const QString& path;
    const Ruleset& ruleset;
    const RosterChoices& choices;
    std::string file = path.toStdString();

    /// Reads the part that is chosen or is the only one; `what` is the word for one.
    [[nodiscard]] Roster one_of(const Parts& parts, const std::string& what,
                                const std::function<Roster(std::size_t)>& read) const {
        auto found = std::ranges::find(parts, choices.part, &Parts::value_type::first);
        if (found == parts.end()) {
            found = std::ranges::find_if(parts, [&](const auto& part) {
                return choices.part.empty()
                           ? parts.size() == 1
                           : has({normal_id(part.first), normal_id(part.second)}, normal_id(choices.part));
            });
        }
        Roster result = found == parts.end() ? Roster() : read(found - parts.begin());
        if (found == parts.end() && !parts.empty()) {
            Ids names(parts.size());
            std::ranges::transform(parts, names.begin(), &Parts::value_type::first);
            result.problems.push_back(
                {.file = file, .message = "choose the " + what + " to take: " + listed(names, "or")});
        }
        result.parts = parts;
        return result;
    }

    [[nodiscard]] Roster from_tree(const roster::ListTree& list) const {
        return roster::read_selections(list, file, ruleset, choices);
    }

    [[nodiscard]] Roster from_table(const roster::ListTable& table) const {
        Roster result = roster::read_spreadsheet(table, file, ruleset, choices);
        const Basing* basing = basings().find(choices.basing.value_or(""));
        if (!basing) {
            return result;
        }
        result.basing = basing->id;
        const auto give_base = [&](Piece& piece, Emblem emblem) {
            piece.base = piece.base ? piece.base
                                    : basing->base_for(emblem, QString::fromStdString(piece.name + ' ' + piece.mount));
        };
        for (auto& unit : result.pieces.units) {
            const TroopType* type = ruleset.types.find(unit->type);
            give_base(unit.edit(), type ? type->emblem : Emblem::Foot);
        }
        for (auto& character : result.pieces.characters) {
            give_base(character.edit(), character->mount.empty() ? Emblem::Foot : Emblem::Horse);
        }
        return result;
    }

    [[nodiscard]] Roster from_battle(const Game& game) const {
        const Game mustered = at_strength(game, Strength::Mustered);
        Parts sides;
        for (const Side& side : game.battle.sides) {
            const auto theirs = [&](const auto& piece) { return piece->side == side.id; };
            if (std::ranges::any_of(mustered.battle.units, theirs) ||
                std::ranges::any_of(mustered.battle.characters, theirs)) {
                sides.emplace_back(side.id, side.label());
            }
        }
        return one_of(sides, "side", [&](std::size_t index) {
            const std::string& side = sides[index].first;
            const Game taken =
                choices.strength == Strength::Mustered ? mustered : at_strength(game, Strength::Survivors);
            Roster result = choices.keep_places ? side_as_deployed(taken, side, ruleset, *choices.keep_places)
                                                : side_as_roster(taken, side, ruleset);
            result.is_own = true;
            result.has_fought = !army_of(game, side).losses.empty();
            if (std::ranges::any_of(taken.battle.units,
                                    [&](const auto& unit) { return unit->side == side && unit->on_table(); })) {
                result.table = game.battle.table;
            }
            if (result.has_fought && choices.strength != Strength::Mustered) {
                result.notes.push_back(
                    {.file = file, .message = "these are the survivors, each at its share of its points"});
            }
            return result;
        });
    }

    [[nodiscard]] Roster from_json(const std::string& text) const {
        const Json root = parse_json(text, file);
        const Json* format = root.find("format");
        if (format && format->as<std::string>() && *format->as<std::string>() == army_format) {
            return roster_of(parse_army(text, path, ruleset), choices.strength.value_or(Strength::Mustered));
        }
        if (format || root.find("sides")) {
            return from_battle(parse_battle(text, path));
        }
        if (const Json* list = root.find("roster") ? root.find("roster") : &root; list->find("forces")) {
            return from_tree(roster::read_new_recruit(*list, file));
        }
        const Json::Array lists = root.as<Json::Array>() ? *root.as<Json::Array>() : Json::Array{root};
        std::vector<roster::ListTree> trees;
        Parts names;
        for (const Json& list : lists) {
            if (roster::is_builder_list(list)) {
                const std::string name = trees.emplace_back(roster::read_builder_list(list, file)).name.toStdString();
                const bool own = !name.empty() && std::ranges::count(names, name, &Parts::value_type::first) == 0;
                names.emplace_back(own ? name : std::to_string(trees.size()),
                                   own ? name : name + " (" + std::to_string(trees.size()) + ")");
            }
        }
        if (trees.empty()) {
            throw FileError(file,
                            "this is JSON, but not an army, a battle, or a list from New Recruit or Old World Builder");
        }
        return one_of(names, "list", [&](std::size_t index) { return from_tree(trees[index]); });
    }

    [[nodiscard]] Roster from_workbook(roster::Workbook sheets) const {
        // Sheets of notes and sums are not offered beside one that is a list, nor hidden sheets beside one that shows.
        const roster::TableFinder finder(file, ruleset, choices);
        const auto prefer = [&](const auto& is_better) {
            if (std::ranges::any_of(sheets, is_better)) {
                std::erase_if(sheets, [&](const roster::Sheet& sheet) {
                    return !is_better(sheet) &&
                           (choices.part.empty() || normal_id(sheet.name) != normal_id(choices.part));
                });
            }
        };
        prefer([&](const roster::Sheet& sheet) { return finder.has_headings(sheet.rows); });
        prefer([](const roster::Sheet& sheet) { return !sheet.hidden; });
        Parts names;
        for (const roster::Sheet& sheet : sheets) {
            names.emplace_back(sheet.name, sheet.name);
        }
        return one_of(names, "sheet",
                      [&](std::size_t index) { return from_table(finder.in_sheet(std::move(sheets[index].rows))); });
    }

    [[nodiscard]] Roster from_archive(const QByteArray& bytes) const {
        roster::Archive archive(bytes, file);
        if (const auto xml = archive.unpack_roster()) {
            return from_tree(roster::read_battlescribe(*xml, file));
        }
        return from_workbook(roster::read_workbook(archive, file));
    }

    [[nodiscard]] Roster from_text(const QByteArray& bytes) const {
        static const QRegularExpression xml(R"(^[\s\x{FEFF}]*<(\?xml|!|\w+[\s>:]))");
        static const QRegularExpression json(R"(^(?:\s|//[^\n]*+\n|/\*.*?\*/)*+(\{|\[\s*[\]{]))",
                                             QRegularExpression::DotMatchesEverythingOption);
        // A list that is copied from a chat comes between lines of backticks.
        static const QRegularExpression fence(R"(^```\w*(?=\r?$))", QRegularExpression::MultilineOption);
        const QString text = QString::fromStdString(decode_text(bytes, path)).remove(fence);
        const QString start = text.left(1 << 12);
        if (start.contains(xml) && start.contains("<office:document")) {
            return from_workbook(roster::read_ods(bytes, {}, file));
        }
        if (start.contains(xml)) {
            return from_tree(roster::read_battlescribe(bytes, file));
        }
        if (text.contains(QChar(0))) {
            throw FileError(file, "this is no army list, being neither text nor a workbook; if it is UTF-16 without a "
                                  "byte-order mark, save it as UTF-8");
        }
        if (start.contains(json)) {
            return from_json(text.toStdString());
        }
        const roster::TableFinder finder(file, ruleset, choices);
        const auto list = finder.is_spreadsheet(text) ? std::nullopt : roster::read_list_text(text, file);
        Roster result = list ? from_tree(*list) : from_table(finder.in_text(text));
        if (!QStringConverter::encodingForData(bytes) && !bytes.isValidUtf8()) {
            result.notes.push_back(
                {.file = file, .message = "the text is read as Windows-1252; if names look wrong, save it as UTF-8"});
        }
        return result;
    }
};

} // namespace

Roster read_roster(const QByteArray& bytes, const QString& path, const Ruleset& ruleset, const RosterChoices& choices) {
    const ListSource source{path, ruleset, choices};
    if (bytes.startsWith("\xD0\xCF\x11\xE0")) {
        const bool locked = bytes.contains(QByteArray(QStringEncoder(QStringEncoder::Utf16LE)(u"EncryptedPackage")));
        throw FileError(source.file,
                        locked ? "the workbook is locked with a password; save a copy without one"
                               : "this is an old Office file, such as .xls; save it as .xlsx, .ods or CSV first");
    }
    const bool zipped = bytes.startsWith("PK\3\4") || bytes.startsWith("PK\5\6");
    Roster result = zipped ? source.from_archive(bytes) : source.from_text(bytes);
    if (result.problems.empty() && result.pieces.units.empty() && result.pieces.characters.empty()) {
        result.problems.push_back({.file = source.file, .message = "it lists no unit and no character"});
    }
    std::ranges::stable_sort(result.problems, {}, &Problem::line);
    return result;
}

} // namespace sandtable::io
