#include "troops.hpp"

#include "list_words.hpp"

#include <QRegularExpression>

namespace sandtable::io::roster {
namespace {

/// No infantry of these games is as quick, in millimetres.
constexpr double riding_pace = 177;

bool is_oblong(Size base) {
    return base.depth >= 1.5 * base.width;
}

double area_of(const std::optional<Size>& base) {
    return base ? base->width * base->depth : 0;
}

} // namespace

const QString& Troops::Line::name() const {
    return profile->name.isEmpty() || names_alike(profile->name, "base") ? holder->name : profile->name;
}

Troops::Troops(const Selection& entry, long long count) : entry_(entry), count_(count) {
    gather(entry);
    // A long category is a rule for choosing the army, which may name any troop type.
    entry.each([&](const Selection& part) {
        std::ranges::copy_if(part.categories, std::back_inserter(stated_), [&](const QString& category) {
            return (&part == &entry || part.is_troops()) && !part.is_crew() && category.count(' ') < 3;
        });
    });
    find_mount();
}

void Troops::gather(const Selection& part) {
    if (part.is_crew() && &part != &entry_) {
        // New Recruit calls a unit's champion crew too.
        crewed_ = crewed_ || count_ == 1 || part.number > count_;
        return;
    }
    (part.is_troops() || &part == &entry_ ? names_ : gear_).append(part.words());
    for (const ListProfile& profile : part.profiles) {
        if (const QString type = profile.value({"troop type", "unit type"}); !type.isEmpty() && part.type != "mount") {
            stated_.append(type);
        }
        if ((!profile.base_text().isEmpty() || profile.move()) && !Selection{profile.name}.is_crew()) {
            lines_.push_back({&profile, &part});
        }
    }
    if (part.type == "mount" && mount_.isEmpty()) {
        mount_ = part.name;
        mount_words_ = part.words();
    }
    for (const Selection& inner : part.parts) {
        gather(inner);
    }
}

/// A mount is marked as one, or has a longer base or a quicker move than someone else in the entry.
void Troops::find_mount() {
    double slowest = unbounded;
    double smallest = unbounded;
    for (const Line& line : lines_) {
        slowest = std::min(slowest, line.profile->move().value_or(unbounded));
        smallest = std::min(smallest, line.profile->base() ? area_of(line.profile->base()) : unbounded);
    }
    for (const Line& line : lines_) {
        const auto base = line.profile->base();
        const auto move = line.profile->move();
        const bool longer = base && area_of(base) > smallest && (is_oblong(*base) || count_ == 1);
        const bool quicker = move && *move > slowest && *move >= riding_pace;
        if (mount_.isEmpty() && (longer || quicker) && !is_own(line)) {
            mount_words_ = mount_ = line.name();
        }
        if (!mount_move_ && (line.holder->type == "mount" || line.name() == mount_)) {
            mount_move_ = move;
        }
    }
}

bool Troops::is_own(const Line& line) const {
    return names_alike(line.name(), entry_.name);
}

std::optional<Emblem> Troops::emblem() const {
    static const QRegularExpression riding_gear(R"(\b(cavalry|barding|lances?)\b)");
    for (const QString& words : stated_) {
        if (const auto found = emblem_in(words)) {
            return found;
        }
    }
    const auto named = emblem_in(names_.join(' '));
    if (named && named != Emblem::Paw) {
        return named;
    }
    if (crewed_) {
        return Emblem::Gun;
    }
    if (count_ > 1 && (!mount_.isEmpty() || plain_words((gear_ + entry_.hints).join(' ')).contains(riding_gear))) {
        return Emblem::Horse;
    }
    if (named || count_ == 1 || !runs()) {
        return named;
    }
    return gear_.isEmpty() ? Emblem::Paw : Emblem::Horse; // Beasts carry nothing.
}

bool Troops::runs() const {
    return !lines_.empty() && std::ranges::all_of(lines_, [](const Line& line) {
        return line.profile->move() >= riding_pace || (line.profile->base() && is_oblong(*line.profile->base()));
    });
}

Troops::Base Troops::base(std::optional<Emblem> taken_for) const {
    std::vector<Line> given;
    std::ranges::copy_if(lines_, std::back_inserter(given),
                         [](const Line& line) { return !line.profile->base_text().isEmpty(); });
    if (given.empty()) {
        return {};
    }
    const auto area = [](const Line& line) { return area_of(line.profile->base()); };
    Line chosen = std::ranges::max(given, {}, area);
    std::string doubt;
    if (taken_for == Emblem::Gun || taken_for == Emblem::Wheel) {
        std::erase_if(given, [&](const Line& line) { return !is_own(line) && emblem_in(line.name()) != taken_for; });
        if (given.empty()) {
            return {{}, "a base is given only for \"" + chosen.name().toStdString() + "\", so the ruleset's is used"};
        }
        chosen = std::ranges::max(given, {}, area);
    } else if (taken_for == Emblem::Foot) {
        chosen = std::ranges::max(given, {}, [&](const Line& line) {
            return std::pair(line.holder->type == "model" ? line.holder->number : 0, is_own(line));
        });
        const auto differs = [&](const Line& line) { return line.holder->is_troops() && area(line) != area(chosen); };
        doubt = std::ranges::any_of(given, differs) ? "its models have different bases" : "";
    } else if (const auto size = chosen.profile->base();
               size && !is_oblong(*size) && size->width <= 30 &&
               (taken_for == Emblem::Horse || (!taken_for && !mount_.isEmpty()))) {
        return {{}, "only the rider's base is given, so the ruleset's is used"};
    }
    if (!chosen.profile->base()) {
        doubt =
            "the base size \"" + chosen.profile->base_text().toStdString() + "\" is unclear, so the ruleset's is used";
    }
    return {chosen.profile->base(), doubt};
}

std::optional<double> Troops::move() const {
    if (!mount_.isEmpty()) {
        return mount_move_;
    }
    const auto moves = [&](const Line& line) {
        return line.profile->move() && (line.holder == &entry_ || line.holder->is_troops() || is_own(line));
    };
    const auto found = std::ranges::find_if(lines_, moves);
    return found == lines_.end() ? std::nullopt : found->profile->move();
}

} // namespace sandtable::io::roster
