#pragma once

#include "sandtable/model/setting.hpp"
#include "sandtable/model/shared.hpp"

namespace sandtable {

/// A map or a rectified photograph that lies under the table.
struct Picture {
    std::string id;
    std::string name;
    Shared<std::string> data; ///< The bytes of a PNG or JPEG file.
    Bounds area;
    double opacity = 1;
    bool photograph = false; ///< It shows the present turn, and goes into that turn's record. A turn has only one.
    Extras extras;
    bool operator==(const Picture&) const = default;
};

/// A printed card that photographs find. It lies `at` a known pose, behind the piece that it is `on`, or anywhere.
struct Marker {
    int tag = 0;
    double size = 0; ///< The side of its black square.
    std::optional<Pose> at;
    std::string on; ///< The piece may be gone: a number is never given out twice.
    Extras extras;

    /// The side of the card, with its white margin.
    [[nodiscard]] double card() const { return size * 1.25; }
    bool operator==(const Marker&) const = default;
};
using Markers = std::vector<Marker>;

/// One end of a measure: a piece by its id, or a point.
using Anchor = std::variant<std::string, Vec>;

struct PinnedMeasure {
    Anchor from;
    Anchor to;
    bool operator==(const PinnedMeasure&) const = default;
};

/// A finding that the umpire has let stand.
struct Acceptance {
    std::string key;
    std::string note;
    std::optional<double> excess; ///< How far past its limit the finding then was. A worse breach is not excused.
    bool operator==(const Acceptance&) const = default;
};

/// What the umpire found with a tape, where photographs left a distance too close to call.
struct Call {
    std::string key;     ///< Of the finding that asked.
    double distance = 0; ///< As photographed. The call lapses when this changes.
    bool legal = true;
    bool operator==(const Call&) const = default;
};

/// Whom something is shown to: one side, the umpire or, by default, everyone. The umpire may see all that a side may,
/// and a side all that everyone may.
struct Audience {
    std::string side; ///< Its own secrets are no secret.
    bool umpire = false;
    bool operator==(const Audience&) const = default;
};

struct LogEntry {
    Message message;
    Ids subjects;
    bool umpire = false; ///< It tells of the umpire's own decision.
    Audience audience;   ///< Who may read it, as was decided when it was logged.
    bool operator==(const LogEntry&) const = default;
};
using Log = std::vector<LogEntry>;

struct Forces {
    std::vector<Shared<Unit>> units;
    std::vector<Shared<Character>> characters;

    [[nodiscard]] std::optional<std::size_t> unit_index(std::string_view id) const;
    [[nodiscard]] std::optional<std::size_t> character_index(std::string_view id) const;
    [[nodiscard]] const Unit* unit(std::string_view id) const;
    [[nodiscard]] const Character* character(std::string_view id) const;
    [[nodiscard]] const Piece* piece(std::string_view id) const;
    [[nodiscard]] Ids piece_ids() const;
    [[nodiscard]] Forces of_side(std::string_view side) const;
    /// The id of the one piece that a person means by `text`, in any letter case and spacing; failing that, `text`.
    [[nodiscard]] std::string id_meant(std::string_view text) const;
    /// The piece's name, or the id itself where there is no such piece.
    [[nodiscard]] std::string label_of(std::string_view id) const;
    bool operator==(const Forces&) const = default;
};

/// A side as a past turn left it.
struct PastSide {
    Record record;
    Extras extras;
    bool operator==(const PastSide&) const = default;
};

/// A turn that is over: what happened in it, and the pieces as it left them.
struct TurnRecord : Forces {
    int turn = 0;
    Log log;
    std::map<std::string, PastSide> sides; ///< Those that have anything on record, by id.
    std::vector<Picture> pictures;         ///< Its photograph, if it had one.

    bool operator==(const TurnRecord&) const = default;
};

/// An arrow or a note on the table, which only one side may see.
struct Sketch {
    std::string side;
    Vec from;
    std::optional<Vec> to; ///< Unset for a note alone.
    std::string text;
    bool operator==(const Sketch&) const = default;
};

/// A deployment that a side keeps in mind: its pieces as they would stand, and the arrows and notes that go with it.
struct Plan : Forces {
    std::string side;
    std::string name;
    std::vector<Sketch> sketches;
    bool operator==(const Plan&) const = default;
};

/// A place in the sequence of play.
struct Stage {
    std::string phase;
    std::string turn_of; ///< The side whose turn it is; empty where the sides share their turns.
    std::string acting;  ///< Empty where all act together.
    bool operator==(const Stage&) const = default;
};

/// How a battle ended.
struct Victory {
    int turn = 0;
    std::string winner; ///< Empty for a draw.
    bool operator==(const Victory&) const = default;
};

struct DrawnCard {
    std::string deck;
    std::string card;
    std::string owner; ///< The piece or side whose card it is, if it is anyone's.

    bool operator==(const DrawnCard&) const = default;
};

/// What cards and effects have done to the order of play.
struct TurnOrder {
    std::vector<DrawnCard> drawn; ///< Those that are out of their decks.
    std::string first;            ///< The side that goes first; empty for the first in the list.
    std::string first_next_turn;
    std::optional<Period> ending; ///< What is cut short as soon as nothing is owed.

    bool operator==(const TurnOrder&) const = default;
};

/// A unit, a character or a side, by its place among them; or the whole battle.
struct Subject {
    Holder holder = Holder::Unit;
    std::size_t index = 0;
    auto operator<=>(const Subject&) const = default;
};

inline constexpr Subject whole_battle{Holder::Battle, 0};

enum class BattleState { Deployment, FreePlay, Sequence, Over };
constexpr auto spellings(BattleState /*unused*/) {
    return words("deployment", "free-play", "sequence", "over");
}

/// All that a battle's file holds, apart from its rules: the table, the pieces as they stand, where the game has got
/// to, and the turns that are past. It is a plain value that is cheap to copy, since copies share whatever neither has
/// changed. Nothing in it is worked out from the rules; that is a Report. Only `rules::apply` changes one.
struct Battle : Setting, Forces {
    std::string ruleset; ///< An id, or a path from the battle's file.
    Shared<std::vector<Terrain>> terrain;
    std::vector<Picture> pictures;
    std::vector<PinnedMeasure> measures;
    Shared<std::vector<Plan>> plans;
    std::vector<Sketch> sketches;
    std::vector<Acceptance> accepted;
    std::vector<Call> calls;
    Shared<Markers> markers;
    int turn = 0;               ///< 0 is deployment.
    std::optional<Stage> stage; ///< Unset in free play.
    std::optional<Victory> victory;
    Record record; ///< Of the whole battle.
    Extras record_extras;
    TurnOrder turn_order;
    Shared<Log> log; ///< Of the present turn.
    std::vector<Shared<TurnRecord>> past_turns;
    Extras extras;

    [[nodiscard]] BattleState state() const {
        if (victory) {
            return BattleState::Over;
        }
        if (turn == 0) {
            return BattleState::Deployment;
        }
        return stage ? BattleState::Sequence : BattleState::FreePlay;
    }
    /// The first of `prefix`1, `prefix`2, ... that nothing in the battle, its past turns or its markers has as its id.
    [[nodiscard]] std::string unused_id(std::string_view prefix) const;
    /// The piece with this id or, failing that, the side or the whole battle. With `first` those are found even if a
    /// piece has their id.
    [[nodiscard]] std::optional<Subject> subject(std::string_view id, Holder first = Holder::Unit) const;
    [[nodiscard]] std::vector<Subject> subjects(Holder holder) const;
    [[nodiscard]] std::vector<Subject> all_subjects() const;
    /// Null unless it is a piece.
    [[nodiscard]] const Piece* piece_at(Subject subject) const;
    [[nodiscard]] const std::string& id_of(Subject subject) const;
    [[nodiscard]] const std::string& name_of(Subject subject) const;
    /// Empty for the whole battle.
    [[nodiscard]] const std::string& side_of(Subject subject) const;
    [[nodiscard]] const Record& record_of(Subject subject) const;
    [[nodiscard]] Record& edit_record(Subject subject);

    bool operator==(const Battle&) const = default;
};

/// The level at which a piece stands at a point of the table.
[[nodiscard]] double height_at(const Ruleset& ruleset, const std::vector<Terrain>& terrain, Vec point);

/// A battle and the rules that it is played by.
struct Game {
    std::shared_ptr<const Ruleset> ruleset;
    Battle battle;
};

/// Brings each unit's `joiners` up to date. Whatever reads or changes pieces ends with this.
void count_joiners(const Ruleset& ruleset, const Setting& setting, Forces& forces);

/// The way that a side deploys: as it says, or away from the edge that its zone lies along, or toward the enemy.
[[nodiscard]] double facing_of_side(const Setting& setting, const Side& side);

[[nodiscard]] inline Tolerance tolerance_of(const Ruleset& ruleset, const Setting& setting) {
    return setting.tolerance.value_or(ruleset.tolerance);
}

} // namespace sandtable
