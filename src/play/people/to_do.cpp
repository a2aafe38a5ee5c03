#include "sandtable/play/to_do.hpp"

#include "sandtable/model/messages/real_table.hpp"
#include "sandtable/model/messages/solo.hpp"
#include "sandtable/play/solo.hpp"
#include "sandtable/rules/charge.hpp"
#include "sandtable/rules/formations.hpp"
#include "sandtable/rules/remarks.hpp"

#include <unordered_map>

namespace sandtable::play {
namespace {

using SharedWording = Wording<2>;

class ChoreList {
public:
    ChoreList(const Ruleset& ruleset, const Battle& before, const Battle& after, LengthUnit unit)
        : ruleset_(ruleset), before_(before), after_(after), unit_(unit) {}

    std::vector<Chore> list() {
        compare(before_.units, after_.units);
        compare(before_.characters, after_.characters);
        for (const auto& [key, line] : shared_) {
            const bool is_mark = line.wording == &messages::chore_mark || line.wording == &messages::chore_unmark;
            std::vector<Chore>& chores = is_mark ? marks_ : line.gives_ground ? losses_ : moves_;
            chores.push_back({line.pieces, (*line.wording)(list_of(line.names), line.detail), !is_mark});
        }
        losses_.insert(losses_.end(), moves_.begin(), moves_.end());
        losses_.insert(losses_.end(), marks_.begin(), marks_.end());
        return std::move(losses_);
    }

private:
    /// One thing to do to several pieces.
    struct SharedLine {
        const SharedWording* wording = nullptr;
        Message detail;
        Ids pieces;
        std::vector<std::string> names;
        bool gives_ground = false; ///< Such moves come first, to make room for those who follow up.
    };

    /// One that has run off the edge is in the battle until the rules take note of that.
    [[nodiscard]] bool is_shown(const Unit& unit) const {
        if (!unit.on_table() || unit.trail.left_table) {
            return false;
        }
        const Bounds table = after_.table_bounds();
        return (unit.at && table.meets({unit.at->position, unit.at->position})) ||
               table.meets(rules::arrange(ruleset_, unit, tolerance_of(ruleset_, after_)).footprint.bounds());
    }

    static bool is_shown(const Character& character) { return character.at || character.joined(); }

    /// Nobody but the computer knows where it has put a piece.
    template <class T>
    [[nodiscard]] Message adding(const T& piece) const {
        if (!piece.at || !is_computers(after_, piece.side)) {
            return messages::chore_add(piece);
        }
        return messages::chore_add_at(piece, tape_text(piece.at->position.x, unit_),
                                      tape_text(piece.at->position.y, unit_),
                                      std::llround(normal_angle(piece.at->facing)) % 360);
    }

    template <class T>
    void compare(const std::vector<Shared<T>>& were, const std::vector<Shared<T>>& are) {
        std::unordered_map<std::string_view, const Shared<T>*> earlier;
        for (const Shared<T>& piece : were) {
            if (is_shown(*piece)) {
                earlier.emplace(piece->id, &piece);
            }
        }
        for (const Shared<T>& piece : are) {
            const auto was = is_shown(*piece) ? earlier.extract(piece->id) : typename decltype(earlier)::node_type();
            if (was && !was.mapped()->same_as(piece)) {
                note_changes(**was.mapped(), *piece);
                note_states(**was.mapped(), *piece);
            } else if (!was && is_shown(*piece)) {
                moves_.push_back({{piece->id}, adding(*piece)});
            }
        }
        for (const Shared<T>& piece : were) {
            if (earlier.contains(piece->id)) {
                losses_.push_back({{piece->id}, messages::chore_remove(*piece)});
            }
        }
    }

    void share(const SharedWording& wording, const Piece& piece, const Message& detail, bool gives_ground = false) {
        const std::string key = piece.side + '\n' + wording(std::string(), detail).text(unit_);
        const std::size_t place = places_.try_emplace(key, places_.size()).first->second;
        SharedLine& line = shared_.try_emplace(place, SharedLine{&wording, detail}).first->second;
        line.pieces.push_back(piece.id);
        line.names.push_back(piece.label());
        line.gives_ground = line.gives_ground || gives_ground;
    }

    void note_count(const Unit& unit, int lost, const Message& bases,
                    const SharedWording& taking = messages::chore_lose) {
        if (lost != 0) {
            losses_.push_back({{unit.id}, (lost > 0 ? taking : messages::chore_restore)(bases, unit)});
        }
    }

    /// Losing one end of the front shifts its middle by half of what is lost.
    static const SharedWording& way_of_losing(const Arrangement& from, const Arrangement& to) {
        const double narrowed = from.at && to.at ? from.body().half_width - to.body().half_width : 0;
        const double shifted = narrowed > 1 ? dot(to.at->position - from.at->position, from.body().right) : 0;
        if (narrowed <= 1 || std::abs(std::abs(shifted) - narrowed) > 1) {
            return messages::chore_lose;
        }
        return shifted > 0 ? messages::chore_lose_left : messages::chore_lose_right;
    }

    void note_changes(const Unit& was, const Unit& is) {
        const int lost = was.count - is.count;
        const int crew = is.crew_lost - was.crew_lost;
        const Tolerance tolerance = tolerance_of(ruleset_, after_);
        const Arrangement from = rules::arrange(ruleset_, was, tolerance);
        const Arrangement to = rules::arrange(ruleset_, is, tolerance);
        note_count(is, lost, Message::plain(counted(std::abs(lost), ruleset_.base_word)), way_of_losing(from, to));
        note_count(is, crew, messages::chore_crew(std::abs(crew)));
        const bool formed = from.formation != to.formation || was.open != is.open ||
                            was.skirmishers != is.skirmishers ||
                            (lost == 0 && crew == 0 && from.measurements.files != to.measurements.files);
        if (formed) {
            moves_.push_back({{is.id}, messages::chore_form(is, rules::formation_phrase(ruleset_, is, to))});
        }
        if (was.gun != is.gun && ruleset_.gun_states.find(is.gun)) {
            moves_.push_back({{is.id}, messages::chore_gun(is, ruleset_.gun_states.name_of(is.gun))});
        }
        if (!from.at || !to.at || (is.trail.error > 0 && is.trail.error != was.trail.error)) {
            return;
        }
        std::vector<std::string> met;
        for (const std::string& enemy : is.opponents) {
            if (!has(was.opponents, enemy)) {
                met.push_back(after_.label_of(enemy));
            }
        }
        // Losing one end shifts the middle of the front, although nobody has moved.
        const double slack = std::abs(from.body().half_width - to.body().half_width);
        note_move(is, from.body(), *from.at, *to.at, slack, met);
    }

    void note_changes(const Character& was, const Character& is) {
        if (is.joined() && (!was.joined() || was.leads != is.leads)) {
            moves_.push_back({{is.id}, messages::chore_join(is, after_.label_of(is.leads))});
        } else if (was.at && is.at && is.trail.error == 0) {
            note_move(is, Box::at(*was.at, base_of(ruleset_, was)), *was.at, *is.at, 0, {});
        }
    }

    /// As a wheel or a turn on the spot, whichever leaves less to do sideways, and then straight lengths.
    void note_move(const Piece& piece, const Box& body, Pose from, Pose to, double slack,
                   const std::vector<std::string>& met) {
        constexpr double least_turn = 2.5;
        const double degrees = turn_between(from.facing, to.facing);
        const Motion wheel = rules::wheel_of(body, degrees);
        const Motion pivot{{}, body.centre, degrees};
        const auto aside = [&](const Motion& turn) {
            return dot(to.position - turn(from.position), right_of(to.facing));
        };
        const bool about = std::abs(degrees) > 180 - least_turn;
        const bool wheels = !about && std::abs(aside(wheel)) <= std::abs(aside(pivot));
        const Motion& turn = wheels ? wheel : pivot;
        Message way;
        const auto then = [&](const Message& next) { way = way.empty() ? next : messages::way_then(way, next); };
        const bool turns = std::abs(degrees) >= least_turn;
        if (turns) {
            then(about ? messages::way_about()
                       : (degrees < 0 ? messages::way_turn_left
                                      : messages::way_turn_right)(5 * std::llround(std::abs(degrees) / 5)));
        }
        if (const double ahead = dot(to.position - turn(from.position), ahead_of(to.facing));
            tape_length(std::abs(ahead), unit_) > 0) {
            then((ahead > 0 ? messages::way_forward : messages::way_back)(tape_text(std::abs(ahead), unit_)));
        }
        if (const double right = aside(turn);
            tape_length(std::abs(right), unit_) > 0 && !within(std::abs(right), slack)) {
            then((right > 0 ? messages::way_right : messages::way_left)(tape_text(std::abs(right), unit_)));
        }
        if (!way.empty()) {
            const SharedWording& turning = wheels ? messages::chore_wheel : messages::chore_turn;
            const bool gives_ground = dot(to.position - from.position, ahead_of(from.facing)) < -noise;
            share(turns ? turning : messages::chore_move, piece,
                  met.empty() || gives_ground ? way : messages::way_into_contact(way, list_of(met)), gives_ground);
        }
    }

    /// Those that the ruleset gives a counter. Being in a fight shows by itself. Counts that are kept quietly, such as
    /// hits, soon become losses unless the piece is a single model.
    void note_states(const Piece& was, const Piece& is) {
        const Unit* unit = after_.unit(is.id);
        for (const Attribute& state : ruleset_.attributes) {
            const bool becomes_losses = state.quiet && state.type == ValueType::Counter && unit && unit->count > 1;
            if (state.counter.empty() || state.working || becomes_losses || state.means == StateMeaning::Combat) {
                continue;
            }
            const Datum* old = was.record.is_set(state.id) ? was.record.find(state.id) : nullptr;
            const Datum* now = is.record.is_set(state.id) ? is.record.find(state.id) : nullptr;
            if (now && (!old || *old != *now)) {
                share(messages::chore_mark, is, rules::attribute_phrase(state, *now));
            } else if (old && !now) {
                share(messages::chore_unmark, is, rules::attribute_phrase(state, *old));
            }
        }
    }

    const Ruleset& ruleset_;
    const Battle& before_;
    const Battle& after_;
    LengthUnit unit_;
    std::vector<Chore> losses_; ///< And then the moves that give ground.
    std::vector<Chore> moves_;
    std::vector<Chore> marks_;
    std::map<std::string, std::size_t> places_;
    std::map<std::size_t, SharedLine> shared_; ///< In the order in which they were first met.
};

} // namespace

double tape_length(double millimetres, LengthUnit unit) {
    const double step = unit == LengthUnit::Inch ? millimetres_in(unit) / 4 : std::max(1.0, millimetres_in(unit) / 2);
    return step * std::round(millimetres / step);
}

std::string tape_text(double millimetres, LengthUnit unit) {
    if (unit != LengthUnit::Inch) {
        return format_length(tape_length(millimetres, unit), unit);
    }
    const long long quarters = std::llround(4 * std::abs(millimetres) / millimetres_in(unit));
    const std::string whole = quarters / 4 > 0 || quarters == 0 ? std::to_string(quarters / 4) : "";
    return whole + std::array{"", "¼", "½", "¾"}.at(quarters % 4) + ' ' + std::string(symbol_of(unit));
}

std::vector<Chore> chores_between(const Ruleset& ruleset, const Battle& before, const Battle& after, LengthUnit unit) {
    return ChoreList(ruleset, before, after, unit).list();
}

} // namespace sandtable::play
