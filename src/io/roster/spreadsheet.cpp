#include "row_reader.hpp"
#include "sandtable/model/limits.hpp"

#include <QRegularExpression>

#include <fmt/format.h>

#include <numeric>

namespace sandtable::io::roster {
namespace {

class SpreadsheetReader {
public:
    SpreadsheetReader(const std::string& file, const Ruleset& ruleset, const RosterChoices& choices)
        : file_(file), ruleset_(ruleset), choices_(choices), known_(ruleset) {}

    Roster read(const QString& contents) {
        const Sheet sheet = find_table(contents, file_, known_, choices_);
        for (const Row& row : sheet.above) {
            const QString text = row.cells.join(' ').simplified();
            if (roster_.title.empty() && !text.startsWith("sep=") && !text.startsWith('#')) {
                roster_.title = text.toStdString();
            }
            skip(row, "it is above the headings");
        }
        if (!read_headings(sheet)) {
            return std::move(roster_);
        }
        for (const Row& row : sheet.rows) {
            if (holds_a_piece(row, sheet.header)) {
                read_row(row);
            }
        }
        link_pieces();
        compare_totals();
        return std::move(roster_);
    }

    /// Every row that is not empty is a piece, and every column is what it is said to be.
    Roster read(const ArmyRows& given) {
        const std::vector<ColumnName> columns = column_names(ruleset_);
        for (const ColumnName& column : columns) {
            roster_.headings.push_back({column.word, column.meaning});
        }
        std::vector<Row> rows;
        for (int number = 0; const ArmyRow& each : given) {
            Row& row = rows.emplace_back(++number);
            for (const ColumnName& column : columns) {
                row.cells.append(with_formula_guard(each.cell(column.meaning)));
            }
        }
        for (const Row& row : rows) {
            if (!row.cells.join(QString()).isEmpty()) {
                read_row(row);
            }
        }
        link_pieces();
        return std::move(roster_);
    }

private:
    /// How a cell refers to another row.
    enum class Reference { Id, Name, BrigadeName };
    /// Each piece's id, by everything that a cell may call it.
    using Directory = std::multimap<std::pair<Reference, QString>, std::string>;

    static QString key_of(const QString& name) {
        return name.normalized(QString::NormalizationForm_KC).simplified().toCaseFolded().replace(u'’', '\'');
    }

    void skip(const Row& row, const std::string& why) {
        roster_.notes.push_back(problem_at(
            file_, row.number, -1, {},
            fmt::format("skipped \"{}\": {}", row.cells.join(' ').simplified().left(60).toStdString(), why)));
    }

    bool read_headings(const Sheet& sheet) {
        assign_columns(sheet, file_, known_, choices_, roster_);
        if (!has_column(Column::Name) && !has_column(Column::Type)) {
            roster_.problems.push_back(problem_at(
                file_, sheet.header.number, -1, {},
                "no row of headings was found; one such as \"Name, Type, Count\" must come before the units"));
        }
        return roster_.problems.empty();
    }

    [[nodiscard]] bool has_column(Column column) const {
        return std::ranges::count(roster_.headings, ColumnMeaning(column), &Roster::Heading::column) > 0;
    }

    bool holds_a_piece(const Row& row, const Row& header) {
        static const QRegularExpression sum("^(grand |sub ?)?(totals?|sum)\\b");
        const RowReader cells(row, file_, choices_, roster_);
        const auto filled = std::ranges::count_if(row.cells, [](const QString& cell) { return !is_blank(cell); });
        const auto says_total = [](const QString& cell) { return plain_words(cell).contains(sum); };
        const bool typed = !cells.value(Column::Type).isEmpty();
        if (row.unclosed) {
            roster_.problems.push_back(
                problem_at(file_, row.number, row.cells.size() - 1, {}, "a quotation mark is never closed"));
        } else if (row.cells == header.cells) {
            skip(row, "it repeats the headings");
        } else if (filled == 0 || (filled == 1 && header.cells.size() > 1 &&
                                   (!typed || !RowReader::entry_named(cells.value(Column::Type), ruleset_.types)))) {
            skip(row, "it has only one cell, like a title or a remark");
        } else if (std::ranges::any_of(row.cells, says_total) && (!typed || says_total(cells.value(Column::Type)))) {
            skip(row, "it is a total");
            if (const auto total = whole_in(cells.value(Column::Points))) {
                totals_.push_back(*total);
            }
        } else if (row.cells.size() > header.cells.size()) {
            roster_.problems.push_back(
                problem_at(file_, row.number, row.cells.size() - 1, {},
                           "this cell has no heading; a cell that holds the separator must be in quotation marks"));
        } else {
            return true;
        }
        return false;
    }

    std::string recognise_type(const RowReader& cells, const QString& word) {
        if (std::string chosen = chosen_type(choices_, word); !chosen.empty()) {
            return chosen;
        }
        if (const TroopType* type = RowReader::entry_named(word, ruleset_.types)) {
            return type->id;
        }
        if (means_character(word)) {
            return std::string(character_type);
        }
        const auto emblem = emblem_in(word);
        std::vector<const TroopType*> fitting;
        for (const TroopType& each : ruleset_.types) {
            if (each.emblem == emblem) {
                fitting.push_back(&each);
            }
        }
        if (fitting.size() > 1) { // "Irregular Horse" means the mounted type whose name also starts with "Irregular".
            std::erase_if(fitting, [&](const TroopType* each) {
                return plain_words(QString::fromStdString(each->name)).section(' ', 0, 0) !=
                       plain_words(word).section(' ', 0, 0);
            });
        }
        if (fitting.size() != 1) {
            return {};
        }
        const TroopType& type = *fitting.front();
        cells.note(Column::Type, fmt::format("\"{}\" is taken to be {}", word.toStdString(), type.name));
        return type.id;
    }

    /// The stat that marks a row as a character's: his capacity, or else the first stat that only characters have.
    [[nodiscard]] const Attribute* character_stat() const {
        const auto marks = [&](const Attribute& each) {
            return !each.is_state && each.of == std::vector{Holder::Character} &&
                   (ruleset_.capacity.empty() || each.id == ruleset_.capacity);
        };
        const auto found = std::ranges::find_if(ruleset_.attributes, marks);
        return found == ruleset_.attributes.end() ? nullptr : &*found;
    }

    std::string type_of(const RowReader& cells) {
        const QString word = cells.value(Column::Type);
        if (const Attribute* stat = character_stat(); word.isEmpty() && stat && !cells.value(*stat).isEmpty()) {
            cells.note(Column::Type,
                       fmt::format("with a {} and no type, this is taken to be a character", stat->abbreviation));
            return std::string(character_type);
        }
        const auto [known, fresh] = types_.try_emplace(plain_words(word));
        if (fresh) {
            known->second = recognise_type(cells, word);
            roster_.type_words.push_back({word.toStdString(), known->second});
        }
        if (known->second.empty()) {
            Ids choices = ruleset_.types.ids();
            choices.emplace_back(character_type);
            cells.fail(Column::Type, word.isEmpty() ? "no type is given; it may be " + listed(choices, "or")
                                                    : unknown_name("troop type", word.toStdString(), choices));
        }
        return known->second;
    }

    void read_piece(const RowReader& cells, Piece& piece, Directory& directory) const {
        piece.name = cells.text(Column::Name).toStdString();
        piece.side = cells.value(Column::Side).toStdString();
        piece.notes = cells.text(Column::Notes).toStdString();
        piece.mount = cells.value(Column::Mount).toStdString();
        piece.hidden = cells.yes(Column::Hidden);
        piece.base = cells.size(Column::Base);
        const auto width = cells.size(Column::BaseWidth);
        const auto depth = cells.size(Column::BaseDepth);
        if (!piece.base && width && depth) {
            piece.base = Size{width->width, depth->depth};
        } else if (!piece.base && (width || depth)) {
            cells.fail(width ? Column::BaseWidth : Column::BaseDepth, "a base needs both a width and a depth");
        }
        directory.emplace(std::pair(Reference::Name, key_of(cells.text(Column::Name))), piece.id);
        directory.emplace(std::pair(Reference::Id, key_of(cells.text(Column::Id))), piece.id);
    }

    void read_points(const RowReader& cells, Piece& piece, int count) {
        piece.points = cells.number(Column::Points, limits::whole_number);
        const double most_each = static_cast<double>(limits::whole_number) / count;
        if (const auto each = cells.number(Column::PointsEach, most_each); each && !piece.points) {
            piece.points = *each * count;
        }
        points_ += piece.points.value_or(0);
    }

    /// A sheet may have one total, or one for each of its parts.
    void compare_totals() {
        const auto agrees = [&](double total) { return std::abs(total - points_) < 0.01; };
        if (!totals_.empty() && !agrees(totals_.back()) && !agrees(std::reduce(totals_.begin(), totals_.end()))) {
            roster_.notes.insert(roster_.notes.begin(),
                                 {.file = file_, .message = totals_differ(totals_.back(), points_)});
        }
    }

    void read_attributes(const RowReader& cells, Piece& piece, Holder holder) const {
        for (const Attribute& attribute : ruleset_.attributes) {
            if (attribute.held_by(holder)) {
                piece.record.set(attribute, cells.datum(attribute, ruleset_.unit));
            }
        }
    }

    RowReader begin_piece(const Row& row, const std::string& id) {
        roster_.rows.emplace(id, row.number);
        return {row, file_, choices_, roster_, id};
    }

    void read_character(const Row& row) {
        Character& character = roster_.pieces.characters.emplace_back().edit();
        character.id = fmt::format("c{}", roster_.pieces.characters.size());
        character_rows_.push_back(&row);
        const RowReader cells = begin_piece(row, character.id);
        read_piece(cells, character, characters_);
        read_points(cells, character, 1);
        character.race = cells.entry(Column::Race, ruleset_.races, true);
        read_attributes(cells, character, Holder::Character);
        character.skills = cells.list(Column::Skills, ruleset_.skills);
        character.items = cells.list(Column::Items, ruleset_.items);
        character.move = cells.length(Column::Move, ruleset_.unit);
        if (const QString brigade = cells.value(Column::Commander); !brigade.isEmpty()) {
            characters_.emplace(std::pair(Reference::BrigadeName, key_of(brigade)), character.id);
        }
        if (cells.yes(Column::General) || plain_words(cells.value(Column::Type)) == "general") {
            roster_.generals.push_back(character.id);
        }
        if (whole_in(cells.value(Column::Count)).value_or(1) > 1) {
            cells.fail(Column::Count, "a character is one figure; give each a row");
        }
    }

    [[nodiscard]] std::optional<int> count_of(const RowReader& cells, const TroopType& type) const {
        static const QRegularExpression suffix(
            R"(\s*(men|man|guns?|figures?|figs?|models?|stands?|bases?|x)\.?$|^[x×]\s*(?=\d))");
        constexpr int most = limits::bases_in_unit;
        const auto digits = [&](Column column) { return cells.summed(column).toLower().remove(suffix); };
        const auto given = [&](Column column) { return !digits(column).isEmpty() && whole_in(digits(column)) != 0; };
        if (type.emblem == Emblem::Gun && given(Column::Guns)) {
            return cells.whole(Column::Guns, digits(Column::Guns), 1, most);
        }
        if (given(Column::Guns)) {
            cells.note(Column::Guns, "the guns are left out, as these are " + type.name);
        }
        const Column from = given(Column::Count) || !has_column(Column::Men) ? Column::Count : Column::Men;
        if (from == Column::Count && given(Column::Men)) {
            cells.note(Column::Men, "the men are left out, as the count is given");
        }
        if (type.emblem == Emblem::Gun && !given(from) && has_column(Column::Guns)) {
            cells.fail(Column::Guns, "no strength is given");
            return std::nullopt;
        }
        const QString word = suffix.match(cells.value(from).toLower()).captured(1);
        const bool in_men = word.isEmpty() ? from == Column::Men : word == "men" || word == "man";
        if (digits(from).isEmpty()) {
            cells.fail(from, "no strength is given");
        } else if (in_men && type.guns) {
            cells.fail(from, "artillery is counted in guns, not men; give them in a column \"Guns\"");
        } else if (in_men && ruleset_.men_per_base) {
            const auto men =
                cells.whole(from, digits(from), 1, std::min(*ruleset_.men_per_base, limits::whole_number) * most);
            return men ? std::optional(std::max(1, (*men + *ruleset_.men_per_base / 2) / *ruleset_.men_per_base)) : men;
        } else if (word.isEmpty() && ruleset_.men_per_base && !type.guns && strength_is_vague(cells)) {
            cells.fail(from, fmt::format("this could be men or {}s; head the column \"Men\" or \"Count\"",
                                         ruleset_.base_word));
        } else {
            if (in_men) {
                cells.note(from, "the ruleset has no figure scale, so each man is one " + ruleset_.base_word);
            }
            return cells.whole(from, digits(from), 1, most);
        }
        return std::nullopt;
    }

    [[nodiscard]] bool strength_is_vague(const RowReader& cells) const {
        const QString heading = plain_words(cells.heading(Column::Count));
        return (heading == "strength" || heading == "size") &&
               std::ranges::none_of(choices_.columns, [&](const auto& each) {
                   const QString key = plain_words(QString::fromStdString(each.first));
                   return each.second == Column::Count && (key == heading || whole_in(key));
               });
    }

    void read_layout(const RowReader& cells, Unit& unit) const {
        constexpr int most = limits::bases_in_unit;
        unit.formation = cells.entry(Column::Formation, ruleset_.formations);
        unit.files = cells.whole(Column::Files, 1, most);
        unit.ranks = cells.whole(Column::Ranks, 1, most);
        unit.open = cells.yes(Column::Open);
        unit.open_base = cells.size(Column::OpenBase);
        unit.spacing = cells.number(Column::Spacing, most);
        unit.radius = cells.length(Column::Radius, ruleset_.unit);
        unit.skirmishers = cells.whole(Column::Skirmishers, 0, most).value_or(0);
        unit.per_base = cells.whole(Column::PerBase, 1, most).value_or(1);
        unit.standards = cells.whole(Column::Standards, 0, most).value_or(0);
        unit.musicians = cells.whole(Column::Musicians, 0, most).value_or(0);
        unit.gun = cells.entry(Column::GunState, ruleset_.gun_states);
        unit.crew = cells.whole(Column::Crew, 1, most);
        unit.gun_base = cells.size(Column::GunBase);
        if (const std::string place = normal_id(cells.value(Column::StandardPlace).toStdString()); !place.empty()) {
            constexpr auto places = spellings(RankPlace{});
            if (const auto* found = std::ranges::find(places, place); found != places.end()) {
                unit.standard_place = static_cast<RankPlace>(found - places.begin());
            } else {
                cells.fail(Column::StandardPlace, unknown_name("place", place, {places.begin(), places.end()}));
            }
        }
    }

    void read_unit(const Row& row, const TroopType& type) {
        Unit& unit = roster_.pieces.units.emplace_back().edit();
        unit.id = fmt::format("u{}", roster_.pieces.units.size());
        unit_rows_.push_back(&row);
        const RowReader cells = begin_piece(row, unit.id);
        read_piece(cells, unit, units_);
        unit.type = type.id;
        unit.kind = cells.value(Column::Kind).toStdString();
        // Lists with no column for a monster's kind put it under race.
        if (type.identity == Identity::Kind && !RowReader::entry_named(cells.value(Column::Race), ruleset_.races)) {
            if (unit.kind.empty()) {
                unit.kind = cells.value(Column::Race).toStdString();
            }
        } else {
            unit.race = cells.entry(Column::Race, ruleset_.races, type.identity == Identity::Race);
        }
        unit.count = count_of(cells, type).value_or(1);
        read_points(cells, unit, unit.count);
        unit.weapons = cells.list(Column::Weapons, ruleset_.weapons);
        read_attributes(cells, unit, Holder::Unit);
        unit.move = cells.length(Column::Move, ruleset_.unit);
        read_layout(cells, unit);
        if (bases_of(ruleset_, unit) > limits::bases_in_unit) {
            cells.fail(Column::Ignored, fmt::format("with its crews it has more than {} bases", limits::bases_in_unit));
        }
    }

    void read_row(const Row& row) {
        const RowReader cells(row, file_, choices_, roster_);
        const std::string type = type_of(cells);
        if (const TroopType* troops = ruleset_.types.find(type)) {
            read_unit(row, *troops);
        } else if (!type.empty()) {
            read_character(row);
        }
    }

    [[nodiscard]] std::string look_up(const Row& row, const Piece& piece, Column column, const Directory& directory,
                                      const std::string& what) {
        const RowReader cells(row, file_, choices_, roster_, piece.id);
        const QString name = cells.value(column);
        if (name.isEmpty()) {
            return {};
        }
        const QString key = key_of(name);
        for (const Reference reference : {Reference::Id, Reference::Name, Reference::BrigadeName}) {
            if (directory.count({reference, key}) == 1) {
                return directory.find({reference, key})->second;
            }
        }
        const bool ambiguous = directory.contains({Reference::Name, key});
        if (plain_words(cells.heading(column)) == "brigade" && !ambiguous) {
            cells.note(column, fmt::format("no one character is called or leads \"{}\", so the unit is in no brigade",
                                           name.toStdString()));
            return {};
        }
        Ids names;
        for (auto entry = directory.begin(); entry != directory.end() && roster_.problems.size() < 20; ++entry) {
            if (entry->first.first == Reference::Name) {
                names.push_back(entry->first.second.toStdString());
            }
        }
        const auto like = closest_name(key.toStdString(), names);
        const std::string guess =
            like ? fmt::format("; did you mean \"{}\"?",
                               roster_.pieces.label_of(
                                   directory.find({Reference::Name, QString::fromStdString(*like)})->second))
                 : "";
        cells.fail(column, ambiguous
                               ? fmt::format("more than one {} is called \"{}\"", what, name.toStdString())
                               : fmt::format("the list has no {} called \"{}\"{}", what, name.toStdString(), guess));
        return {};
    }

    void link_pieces() {
        for (std::size_t i = 0; i < unit_rows_.size(); ++i) {
            roster_.pieces.units[i].edit().brigade =
                look_up(*unit_rows_[i], *roster_.pieces.units[i], Column::Commander, characters_, "character");
        }
        for (std::size_t i = 0; i < character_rows_.size(); ++i) {
            roster_.pieces.characters[i].edit().leads =
                look_up(*character_rows_[i], *roster_.pieces.characters[i], Column::Leads, units_, "unit");
        }
    }

    const std::string& file_;
    const Ruleset& ruleset_;
    const RosterChoices& choices_;
    HeadingIndex known_;
    Roster roster_;
    std::map<QString, std::string> types_;
    double points_ = 0;
    std::vector<double> totals_;
    Directory characters_;
    Directory units_;
    std::vector<const Row*> character_rows_;
    std::vector<const Row*> unit_rows_;
};

} // namespace

Roster read_spreadsheet(const QString& text, const std::string& file, const Ruleset& ruleset,
                        const RosterChoices& choices) {
    return SpreadsheetReader(file, ruleset, choices).read(text);
}

} // namespace sandtable::io::roster

sandtable::io::Roster sandtable::io::read_rows(const ArmyRows& rows, const Ruleset& ruleset) {
    return roster::SpreadsheetReader({}, ruleset, {}).read(rows);
}
