#pragma once

#include "sandtable/io/problem.hpp"
#include "sandtable/model/action.hpp"

#include <QByteArray>
#include <QString>

// Army lists: spreadsheets, builders' exports, armies and battles in, CSV out. docs/lists.md describes them.
namespace sandtable::io {

/// The columns that a spreadsheet may have in any game.
enum class Column {
    Ignored,
    Name,
    Type,
    Race,
    Kind,
    Count,
    Men,
    Guns,
    Base,
    BaseWidth,
    BaseDepth,
    Formation,
    Files,
    Ranks,
    Open,
    Weapons,
    Mount,
    Commander,
    Skills,
    Items,
    Leads,
    General,
    Move,
    Points,
    PointsEach,
    Spacing,
    Radius,
    Skirmishers,
    PerBase,
    Standards,
    Musicians,
    StandardPlace,
    OpenBase,
    GunState,
    Crew,
    GunBase,
    Hidden,
    Notes,
    Id,
    Side
};
constexpr auto spellings(Column /*unused*/) {
    return words("ignore", "name", "type", "race", "kind", "count", "men", "guns", "base", "base-width", "base-depth",
                 "formation", "files", "ranks", "open", "weapons", "mount", "commander", "skills", "items", "leads",
                 "general", "move", "points", "points-each", "spacing", "radius", "skirmishers", "per-base",
                 "standards", "musicians", "standard-place", "open-base", "gun-state", "crew", "gun-base", "hidden",
                 "notes", "id", "side");
}

/// What a column holds: one of those, or one of the ruleset's stats and states.
struct ColumnMeaning {
    Column column = Column::Ignored;
    std::string attribute; ///< Its id.

    ColumnMeaning(Column fixed = Column::Ignored) : column(fixed) {}
    ColumnMeaning(const Attribute& declared) : attribute(declared.id) {}
    auto operator<=>(const ColumnMeaning&) const = default;
};

struct ColumnName {
    ColumnMeaning meaning;
    std::string word; ///< A heading that means this and nothing else.
};
/// All that a column may hold under a ruleset, in the order of an exported list.
[[nodiscard]] std::vector<ColumnName> column_names(const Ruleset& ruleset);
/// What a heading means, by an id, a name, a short name or a common synonym.
[[nodiscard]] std::optional<ColumnMeaning> column_named(const QString& heading, const Ruleset& ruleset);

/// The columns besides the type whose words must name something in the ruleset.
inline constexpr std::array columns_of_ids{Column::Race, Column::Formation, Column::GunState};
/// The id and name of all that a cell in one of those may mean.
[[nodiscard]] std::vector<std::pair<std::string, std::string>> possible_meanings(const Ruleset& ruleset, Column column);

/// Stands for a troop type where the piece is no unit.
inline constexpr std::string_view character_type = "character";

/// How an army that has fought is taken.
enum class Strength { Mustered, Survivors };

/// The user's answers, which override what would be recognised. Keys are in any letter case.
struct RosterChoices {
    std::map<std::string, ColumnMeaning> columns; ///< By heading, or by the column's number from 1.
    std::map<std::string, std::string> types;     ///< A type's id or `character_type`, by the roster's word.
    /// An id, by the column and word that stand for it. The race of the empty word is that of pieces with none.
    std::map<Column, std::map<std::string, std::string>> meanings;
    std::string part;                 ///< The side, sheet or list to take from a file that has several.
    std::optional<Strength> strength; ///< Unless given, an army comes as mustered and a battle's side as it is.
    /// The id of the convention for bases that the list does not give; empty for the ruleset's own. Unless given, it is
    /// that of the game which the list names.
    std::optional<std::string> basing;
    std::optional<Size> keep_places; ///< A battle's side comes where it stands, onto a table of this size.
};

struct Roster {
    struct Heading {
        std::string text;
        ColumnMeaning column;
    };
    struct TypeWord {
        std::string word; ///< A spreadsheet's type cell.
        std::string type; ///< Empty where it is not known.
    };

    /// A word in one of `columns_of_ids` that the ruleset lacks; empty for a race that is not given.
    struct Question {
        Column column = Column::Race;
        std::string word;
        std::string answer; ///< Empty until there is one.
    };

    /// A value of one piece that may be wrong, or that could not be read or kept.
    struct Doubt {
        std::string piece;
        ColumnMeaning column;
        Problem remark;                ///< It is among the notes or the problems too.
        std::optional<QString> unread; ///< The cell as written, if the piece lacks its value.
    };

    std::string title;
    QString header;                                         ///< The words in which a list may name its game.
    std::string basing;                                     ///< The id of the convention that was followed, if any.
    std::optional<double> limit;                            ///< Of points.
    std::vector<std::pair<std::string, std::string>> parts; ///< The id and name of each that the file offers.
    bool is_own = false;             ///< It is an army or a battle's side, and no list from elsewhere.
    bool has_fought = false;         ///< Its survivors differ from what was mustered.
    std::optional<Size> table;       ///< Where it is a side with pieces on one.
    std::map<std::string, int> rows; ///< The row that each piece came from, by id.
    std::vector<Doubt> doubts;
    Forces pieces; ///< In reserve, with ids of their own; `side` is what the list calls it, if anything.
    Ids generals;
    Markers markers;
    std::optional<double> facing; ///< Of their old side, where the pieces keep their places and are not in reserve.
    std::vector<Heading> headings;
    std::vector<TypeWord> type_words;
    std::vector<Question> questions;
    std::vector<Problem> problems; ///< While there is one, the roster must not be used.
    std::vector<Problem> notes;    ///< What was skipped or assumed.
};

/// Reads any kind of list, an army or a battle, told apart by content. Throws FileError only where the bytes are no
/// list at all; what an answer could mend is in `problems`.
[[nodiscard]] Roster read_roster(const QByteArray& bytes, const QString& path, const Ruleset& ruleset,
                                 const RosterChoices& choices = {});
/// One side of a battle, with every piece in reserve. Ids that `ruleset` lacks are problems.
[[nodiscard]] Roster side_as_roster(const Game& from, const std::string& side, const Ruleset& ruleset);
/// The same with each piece where it stands, which is a problem unless the table is the same size.
[[nodiscard]] Roster side_as_deployed(const Game& from, const std::string& side, const Ruleset& ruleset, Size table);
/// The battle with its pieces as they first were, the fallen included; or with the survivors as fresh units, each at
/// its share of its points.
[[nodiscard]] Game at_strength(Game game, Strength strength);
/// Numbers the second and later pieces of a side that have the same name.
void number_namesakes(Forces& pieces);
/// UTF-8 CSV that `read_roster` reads back the same, apart from places, orders and the record of losses.
[[nodiscard]] QByteArray side_as_csv(const Game& game, const std::string& side);

/// One piece as a line of a spreadsheet.
struct ArmyRow {
    std::map<ColumnMeaning, QString> cells;
    std::map<ColumnMeaning, std::string> doubts;
    std::string piece; ///< The id of the piece that it was made from, if any.
    Portrait portrait;

    [[nodiscard]] QString cell(const ColumnMeaning& column) const {
        return cells.contains(column) ? cells.at(column) : QString();
    }
    bool operator==(const ArmyRow&) const = default;
};
using ArmyRows = std::vector<ArmyRow>;
/// The characters and then the units, in the words that a person would type.
[[nodiscard]] ArmyRows rows_of(const Roster& roster, const Ruleset& ruleset);
/// Reads them as a spreadsheet's. A problem's line and column count the rows and `column_names` from 1.
[[nodiscard]] Roster read_rows(const ArmyRows& rows, const Ruleset& ruleset);
/// Text copied from a spreadsheet, as rows of cells; an empty row keeps its place. Throws FileError past a limit.
[[nodiscard]] std::vector<QStringList> copied_cells(const QString& text);

/// A table of the usual size with two empty sides.
[[nodiscard]] Battle empty_battle(const std::string& ruleset);
/// Adds the roster to the side with that id or name, which is made if there is none. With no side given, pieces go
/// where the roster says, or else to the first side that has no pieces. Throws FileError if that settles nothing.
/// A deployment is turned round if its new side has the opposite edge.
[[nodiscard]] Actions enlist(const Battle& battle, const Roster& roster, const std::string& side);
/// The side that a person means: by its id or its name, in any letter case.
[[nodiscard]] const Side* side_named(const Setting& setting, const std::string& text);

} // namespace sandtable::io
