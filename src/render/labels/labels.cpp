#include "labels.hpp"

#include "sandtable/rules/remarks.hpp"

namespace sandtable::render {
namespace {

/// The nearest leaves room for the outline of the selection.
constexpr std::array label_gaps{4.0, 10.0, 20.0, 34.0};
/// At which the name of a character may follow the row or two that name his unit.
constexpr std::array following_gaps{4.0, 20.0, 23.0, 27.0, 33.0, 37.0};
/// In a greater crowd names would hide the army, so only pieces that are drawn large have one.
constexpr std::size_t most_named = 300;
/// A box whose measures are pixels is drawn through this.
const Viewport in_pixels;

/// The point of a box that is nearest to another.
Vec nearest_on(const Box& box, Vec point) {
    const Vec offset = point - box.centre;
    return box.centre + box.right * std::clamp(dot(offset, box.right), -box.half_width, box.half_width) +
           box.back() * std::clamp(dot(offset, box.back()), -box.half_depth, box.half_depth);
}

double reach_of_label(QSizeF label, Vec way) {
    return (std::abs(way.x) * label.width() + std::abs(way.y) * label.height()) / 2;
}

double reach_of_box(const Box& box, Vec way) {
    return std::abs(dot(way, box.right)) * box.half_width + std::abs(dot(way, box.back())) * box.half_depth;
}

/// The middle of a label that leaves `gap` to the side of a piece that looks along `way`. Text is level, so from the
/// middle of that side the label goes straight along `outward`, which is up, down, left or right on the surface.
Vec middle_beside(const Box& piece, QSizeF label, Vec way, Vec outward, double gap) {
    const Vec side = way * reach_of_box(piece, way);
    const double past_side = (gap + reach_of_label(label, way)) / dot(way, outward);
    const double past_all = reach_of_box(piece, outward) - dot(side, outward) + gap + reach_of_label(label, outward);
    return piece.centre + side + outward * std::min(past_side, past_all);
}

QLineF leader_between(const QRectF& label, const Box& piece) {
    constexpr double touching = 12;
    const auto on_label = [&](Vec to) {
        return Vec{std::clamp(to.x, label.left(), label.right()), std::clamp(to.y, label.top(), label.bottom())};
    };
    const Vec to = nearest_on(piece, on_label(nearest_on(piece, on_label(piece.centre))));
    const Vec from = on_label(to);
    return norm(to - from) > touching ? QLineF(from.x, from.y, to.x, to.y) : QLineF();
}

} // namespace

Labeller::Labeller(const Map& map, NameTags& tags)
    : map_(map), tags_(tags), surface_({}, map.view.size), units_(map.view.size), others_(map.view.size) {
    if (map.options.rulers) {
        surface_.adjust(ruler_width, ruler_width, 0, 0);
        others_.take(QRectF(0, surface_.bottom() - 24, 220, 24)); // The scale bar.
    }
    for (std::size_t i = 0; i < map.battle.units.size(); ++i) {
        if (map.shows_unit(i)) {
            const UnitReport& unit = map.report.units[i];
            const Box own = on_surface(unit.footprint.hull(), unit.at->facing);
            entries_.push_back({{Holder::Unit, i}, own, own});
            units_.take(own);
        }
    }
    for (std::size_t i = 0; i < map.battle.characters.size(); ++i) {
        if (map.shows_character(i)) {
            const Stand& stand = *map.report.characters[i].stand;
            const Character& character = *map.battle.characters[i];
            const auto host = character.joined() ? map.battle.unit_index(character.leads) : std::nullopt;
            const UnitReport* unit = host ? &map.report.units[*host] : nullptr;
            const Box own = on_surface(stand.box(), stand.pose.facing);
            entries_.push_back(
                {{Holder::Character, i}, own, unit ? on_surface(unit->footprint.hull(), unit->at->facing) : own});
            others_.take(own);
        }
    }
    // Names are hard to read on a dark surround, so they leave the table only to follow a piece that has.
    const QRectF table = map.view.to_screen(map.battle.table_bounds());
    if (std::ranges::all_of(
            entries_, [&](const Pending& each) { return table.contains(in_pixels.to_screen(each.own.centre)); })) {
        surface_ &= table.adjusted(-3, -3, 3, 3);
    }
}

/// The same ground in pixels, with its front on the side that is nearest to `facing`.
Box Labeller::on_surface(Box box, double facing) const {
    constexpr double least_half = 3.5; // A character is drawn no smaller.
    for (int turns = 0; turns < 3 && dot(box.back(), ahead_of(facing)) > -0.7; ++turns) {
        box.right = box.back();
        std::swap(box.half_width, box.half_depth);
    }
    box.centre = map_.view.turn(box.centre - map_.view.origin) * map_.view.scale;
    box.right = map_.view.turn(box.right);
    box.half_width = std::max(least_half, box.half_width * map_.view.scale);
    box.half_depth = std::max(least_half, box.half_depth * map_.view.scale);
    return box;
}

void Labeller::reserve(const QRectF& area) {
    others_.take(area);
}

void Labeller::reserve(const QLineF& line) {
    const double half = line.isNull() ? 6 : 3;
    const int steps = static_cast<int>(std::clamp(line.length() / half, 1.0, 2000.0));
    for (int step = 0; step <= steps; ++step) {
        others_.take(QRectF(line.pointAt(1.0 * step / steps) - QPointF(half, half), QSizeF(half, half) * 2));
    }
}

bool Labeller::is_free(const QRectF& area) const {
    constexpr double space = 4; // So that two names side by side do not read as one.
    return area.left() >= surface_.left() && area.top() >= surface_.top() && area.right() <= surface_.right() &&
           area.bottom() <= surface_.bottom() && units_.is_free(area) &&
           others_.is_free(area.adjusted(-space, 0, space, 0));
}

std::vector<Label> Labeller::place(std::string_view chosen, const KeptLabels* kept) {
    const auto faults = faults_of(map_.report);
    for (Pending& entry : entries_) {
        if (const auto fault = faults.find(map_.battle.id_of(entry.subject)); fault != faults.end()) {
            entry.fault = fault->second;
        }
    }
    if (kept && kept->labels.size() == entries_.size()) {
        take_kept(*kept);
    }
    std::array<std::vector<Pending*>, 3>
        by_turn; // Units, which are what one looks for, then characters, then the chosen.
    choose_tags(chosen, by_turn);
    for (const auto& some : by_turn) {
        place_all(some);
    }
    std::vector<Label> labels;
    for (Pending& entry : entries_) {
        if (entry.label.tag) {
            entry.label.leader = leader_of(entry);
            labels.push_back(entry.label);
        }
    }
    return labels;
}

KeptLabels Labeller::keep() const {
    KeptLabels kept{map_.battle};
    kept.labels.reserve(entries_.size());
    for (const Pending& entry : entries_) {
        kept.labels.push_back({map_.battle.piece_at(entry.subject), entry.own.centre,
                               rules::facts_of(map_.report, entry.subject), entry.fault,
                               entry.label.tag ? std::optional(*entry.label.tag) : std::nullopt, entry.label.area});
    }
    return kept;
}

void Labeller::take_kept(const KeptLabels& kept) {
    for (std::size_t i = 0; i < entries_.size(); ++i) {
        Pending& entry = entries_[i];
        const KeptLabels::Kept& was = kept.labels[i];
        entry.is_kept = was.piece == map_.battle.piece_at(entry.subject) && was.centre == entry.own.centre &&
                        was.fault == entry.fault &&
                        std::ranges::equal(was.facts, rules::facts_of(map_.report, entry.subject), {},
                                           &FactValue::value, &FactValue::value) &&
                        (!was.tag || is_free(was.area));
        if (entry.is_kept && was.tag) {
            entry.label = {was.piece, &*was.tag, was.area};
            others_.take(was.area);
        }
    }
}

void Labeller::choose_tags(std::string_view chosen, std::array<std::vector<Pending*>, 3>& by_turn) {
    constexpr double large = 17;
    const int pixels = usual_name_pixels - (map_.view.scale < 0.6 ? 1 : 0);
    const auto brigades = brigade_letters(map_.battle);
    std::map<std::string_view, QRgb> sides;
    for (const Side& side : map_.battle.sides) {
        sides[side.id] = side_colour(map_.battle, side.id).rgb();
    }
    for (Pending& entry : entries_) {
        const Piece& piece = *map_.battle.piece_at(entry.subject);
        if (entry.is_kept || (map_.options.sparse && piece.id != chosen)) {
            continue;
        }
        const Unit* unit = entry.subject.holder == Holder::Unit ? &*map_.battle.units[entry.subject.index] : nullptr;
        const FactValues& facts = rules::facts_of(map_.report, entry.subject);
        const bool stands_out =
            entries_.size() <= most_named || 2 * std::max(entry.own.half_width, entry.own.half_depth) >= large;
        Caption caption{.letters = rules::counters_of(map_.ruleset, piece.record, facts, unit), .is_character = !unit};
        caption.fault = entry.fault;
        if (map_.options.names && (stands_out || piece.id == chosen)) {
            const auto brigade = brigades.find(unit ? unit->brigade : piece.id);
            caption.name = piece.label();
            caption.brigade = brigade == brigades.end() ? "" : brigade->second;
            caption.words = caption.letters.empty() ? "" : counters_in_words(map_.ruleset, piece.record, facts, unit);
            caption.side = sides[piece.side];
        } else if (caption.letters.empty() && !caption.fault) {
            continue;
        }
        entry.label.piece = &piece;
        entry.choices = &tags_.choices(caption, pixels);
        by_turn.at(!stands_out ? 2 : unit ? 0 : 1).push_back(&entry);
    }
    std::ranges::stable_partition(by_turn[2], [&](const Pending* each) { return each->label.piece->id != chosen; });
}

/// Every piece first gets the least label, so that a long name cannot take all the room of a neighbour's.
void Labeller::place_all(std::span<Pending* const> entries) {
    const std::span<const double> gaps(label_gaps);
    const auto behind = [&](const Pending& entry, Scope scope) {
        return Search{scope, entry.is_joined() ? following_gaps : gaps.first(2)};
    };
    for (Pending* entry : entries) {
        const std::span least(&entry->choices->least, 1);
        if (!move_to_best(*entry, least, behind(*entry, Scope::Behind)) &&
            !move_to_best(*entry, least, {Scope::AllRound, gaps})) {
            put_on_piece(*entry);
        }
    }
    for (Pending* entry : entries) {
        if (!entry->label.tag && entries_.size() <= most_named) {
            put_further_off(*entry);
        }
    }
    // One that had no room for its whole name may have some once its neighbours' labels have moved.
    for (const Scope scope : {Scope::RightBehind, Scope::Behind, Scope::AllRound}) {
        for (Pending* entry : entries) {
            const Search search = scope == Scope::AllRound ? Search{scope, gaps.first(3)} : behind(*entry, scope);
            entry->is_whole = entry->is_whole || move_to_best(*entry, entry->choices->whole, search);
        }
    }
    for (Pending* entry : entries) {
        const Search near{Scope::AllRound, gaps.first(2)};
        if (!entry->is_whole) {
            move_to_best(*entry, entry->choices->shortened, near);
        } else if (!entry->choices->in_words.empty() &&
                   !move_to_best(*entry, entry->choices->in_words, behind(*entry, Scope::RightBehind))) {
            move_to_best(*entry, entry->choices->in_words, is_behind(*entry) ? behind(*entry, Scope::Behind) : near);
        }
    }
}

QLineF Labeller::leader_of(const Pending& entry) {
    // From ahead or behind, a line to a character who stands in a unit would run through the unit's name.
    const QPointF middle = entry.label.area.center();
    const double aside = std::abs(dot(Vec{middle.x(), middle.y()} - entry.beside.centre, entry.beside.right));
    const bool in_file = entry.is_joined() && aside < entry.beside.half_width + 10;
    return in_file ? QLineF() : leader_between(entry.label.area, entry.own);
}

bool Labeller::is_behind(const Pending& entry) {
    const QPointF middle = entry.label.area.center();
    return dot(Vec{middle.x(), middle.y()} - entry.beside.centre, entry.beside.back()) > entry.beside.half_depth;
}

/// Gives a piece the first of the tags for which there is room. With none, it keeps what it has.
bool Labeller::move_to_best(Pending& entry, std::span<const NameTag> tags, Search search) {
    if (tags.empty()) {
        return false;
    }
    Label& label = entry.label;
    if (label.tag) {
        others_.release(label.area);
    }
    const bool found = std::ranges::any_of(tags, [&](const NameTag& tag) {
        const auto area = room_for(entry.beside, tag.size, search);
        label = area ? Label{label.piece, &tag, *area} : label;
        return area.has_value();
    });
    if (label.tag) {
        others_.take(label.area);
    }
    return found;
}

/// A unit with no room beside it bears its label itself, if that lies within it and hides nothing else.
void Labeller::put_on_piece(Pending& entry) {
    const NameTag& tag = entry.choices->least;
    QRectF area({}, tag.size);
    area.moveCenter(in_pixels.to_screen(entry.own.centre));
    const Bounds ground = map_.view.to_table(area);
    const auto is_within = [&](Vec point) { return norm(nearest_on(entry.own, point) - point) < 1; };
    const bool has_name = !entry.choices->whole.empty(); // A counter alone would only hide the unit.
    if (has_name && entry.subject.holder == Holder::Unit && others_.is_free(area) &&
        is_within({area.left(), area.top()}) && is_within({area.right(), area.top()}) &&
        map_.report.units_meeting(ground) == std::vector{entry.subject.index}) {
        entry.label = {entry.label.piece, &tag, area};
        others_.take(area);
    }
}

/// The last resort: anywhere on a widening ring round the piece.
void Labeller::put_further_off(Pending& entry) {
    constexpr int directions = 24;
    const NameTag& tag = entry.choices->least;
    for (const double gap : {6, 18, 30, 45, 60, 80}) {
        for (int step = 0; step < directions; ++step) {
            const Vec way = ahead_of(step * 360.0 / directions);
            const double distance = reach_of_box(entry.own, way) + gap + reach_of_label(tag.size, way);
            QRectF area({}, tag.size);
            area.moveCenter(in_pixels.to_screen(entry.own.centre + way * distance));
            area.moveTopLeft(area.topLeft().toPoint());
            if (is_free(area)) {
                entry.label = {entry.label.piece, &tag, area};
                others_.take(area);
                return;
            }
        }
    }
}

std::optional<QRectF> Labeller::room_for(const Box& beside, QSizeF size, Search search) const {
    // The flanks come last, since a name there is easily taken for a neighbour's.
    const std::array ways{beside.back(), -beside.back(), beside.right, -beside.right};
    for (const double gap : search.gaps) {
        for (std::size_t side = 0; side < (search.scope == Scope::AllRound ? ways.size() : 1); ++side) {
            const Vec way = ways.at(side);
            const Vec outward =
                std::abs(way.y) > 0.4 ? Vec{0, std::copysign(1.0, way.y)} : Vec{std::copysign(1.0, way.x), 0};
            const Vec along{-outward.y, outward.x};
            const Vec middle = middle_beside(beside, size, way, outward, gap);
            // It may slide until one of its ends is level with the piece's, but not so far as to seem another's.
            const double half = reach_of_box(beside, along);
            const double slide = std::min(std::abs(reach_of_label(size, along) - half), 0.6 * half + 10);
            const std::array shifts{0.0, slide, -slide};
            for (const double shift : std::span(shifts).first(search.scope == Scope::RightBehind ? 1 : 3)) {
                const Vec corner = middle + along * shift - Vec{size.width(), size.height()} * 0.5;
                const QRectF area(QPointF(std::round(corner.x), std::round(corner.y)), size);
                if (is_free(area)) {
                    return area;
                }
            }
        }
    }
    return std::nullopt;
}

} // namespace sandtable::render
