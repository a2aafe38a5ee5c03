#include "sandtable/play/tally.hpp"

#include "sandtable/model/messages/playtest.hpp"

namespace sandtable::play {
namespace {

constexpr double z_95 = 1.959964;

void add_count(Count& sum, Count more) {
    sum = std::clamp(sum + more, -Tally::most_count, Tally::most_count);
}

int cells_along(double length, Size table) {
    return std::max(1, static_cast<int>(std::lround(LossGrid::longest * length / std::max(table.width, table.depth))));
}

std::optional<Count> first_in_both(const std::vector<GameRange>& some, const std::vector<GameRange>& others) {
    for (const GameRange& range : others) {
        const auto next = std::ranges::upper_bound(some, range.first, {}, &GameRange::end);
        if (next != some.end() && next->first < range.end) {
            return std::max(next->first, range.first);
        }
    }
    return std::nullopt;
}

template <class Item, class Key>
bool same_by(const std::vector<Item>& some, const std::vector<Item>& others, Key key) {
    return std::ranges::equal(some, others, {}, key, key);
}

std::optional<Message> why_apart(const Tally& whole, const Tally& part) {
    if (whole.release != part.release) {
        return messages::merge_other_release(part.release, whole.release);
    }
    if (whole.rules_digest != part.rules_digest || !same_by(whole.uses, part.uses, &RuleTally::id)) {
        return messages::merge_other_rules();
    }
    if (whole.battle_digest != part.battle_digest || whole.table != part.table ||
        !same_by(whole.sides, part.sides, &SideTally::id) || !same_by(whole.units, part.units, &UnitTally::id)) {
        return messages::merge_other_battle();
    }
    if (!same_by(whole.sides, part.sides, &SideTally::player)) {
        return messages::merge_other_players();
    }
    if (whole.seed != part.seed) {
        return messages::merge_other_seed(std::to_string(part.seed), std::to_string(whole.seed));
    }
    if (const std::optional<Count> twice = first_in_both(whole.numbers, part.numbers)) {
        return messages::merge_overlap(*twice);
    }
    return std::nullopt;
}

void add_tally(Tally& whole, const Tally& part) {
    whole.add_numbers(part.numbers);
    whole.drawn += part.drawn;
    whole.unfinished += part.unfinished;
    whole.pairs += part.pairs;
    for (const auto& [cause, ending] : part.causes) {
        whole.add_cause(cause, ending);
    }
    for (std::size_t i = 0; i < whole.sides.size(); ++i) {
        SideTally& side = whole.sides[i];
        side.won += part.sides[i].won;
        add_count(side.gain, part.sides[i].gain);
        add_count(side.gain_squared, part.sides[i].gain_squared);
        for (std::size_t cell = 0; cell < side.losses.size(); ++cell) {
            add_count(side.losses[cell], part.sides[i].losses[cell]);
        }
    }
    for (std::size_t i = 0; i < whole.units.size(); ++i) {
        for (const auto sum :
             {&UnitTally::survived, &UnitTally::bases_left, &UnitTally::bases_dealt, &UnitTally::points_dealt}) {
            add_count(whole.units[i].*sum, part.units[i].*sum);
        }
    }
    for (std::size_t i = 0; i < whole.uses.size(); ++i) {
        add_count(whole.uses[i].uses, part.uses[i].uses);
        add_count(whole.uses[i].games, part.uses[i].games);
    }
}

} // namespace

Ending& Ending::operator+=(const Ending& other) {
    if (other.games > 0) {
        first = games == 0 ? other.first : std::min(first, other.first);
    }
    add_count(games, other.games);
    for (const auto& [turn, count] : other.turns) {
        add_count(turns[turn], count);
    }
    return *this;
}

LossGrid::LossGrid(Size whole)
    : table(whole), columns(cells_along(whole.width, whole)), rows(cells_along(whole.depth, whole)) {}

std::size_t LossGrid::cell_at(Vec point) const {
    const auto place = [](double share, int count) {
        return static_cast<std::size_t>(std::clamp(share * count, 0.0, count - 1.0));
    };
    return place(point.y / table.depth, rows) * columns + place(point.x / table.width, columns);
}

Bounds LossGrid::area_of(std::size_t cell) const {
    const Size size{table.width / columns, table.depth / rows};
    const auto [down, across] = std::div(static_cast<int>(cell), columns);
    return Bounds::of({across * size.width, down * size.depth}, size);
}

Count Tally::finished() const {
    Count count = drawn.games;
    for (const SideTally& side : sides) {
        count += side.won.games;
    }
    return count;
}

// Wilson's interval, which holds for few games and lopsided results too. Draws only make it a little wide.
Estimate Tally::score(const SideTally& side) const {
    const auto n = static_cast<double>(finished());
    if (n == 0) {
        return {0, 0, 1};
    }
    const double share = static_cast<double>(2 * side.won.games + drawn.games) / (2 * n);
    const double doubt = z_95 * z_95 / n;
    const double middle = (share + doubt / 2) / (1 + doubt);
    const double margin = std::sqrt(doubt * (share * (1 - share) + doubt / 4)) / (1 + doubt);
    return {share, std::clamp(middle - margin, 0.0, share), std::clamp(middle + margin, share, 1.0)};
}

// Bonett and Price's interval for paired shares. It adds one game that went each way, so that a few games which all
// agree do not pass for certainty.
Estimate Tally::gain(const SideTally& side) const {
    const auto n = static_cast<double>(pairs);
    const double sum = static_cast<double>(side.gain) / 2;
    const double middle = sum / (n + 2);
    const double variance = (static_cast<double>(side.gain_squared) / 4 + 2) / (n + 2) - middle * middle;
    const double margin = z_95 * std::sqrt(std::max(0.0, variance) / (n + 2));
    return {n > 0 ? sum / n : 0, std::max(-1.0, middle - margin), std::min(1.0, middle + margin)};
}

void Tally::add_numbers(const std::vector<GameRange>& more) {
    std::vector<GameRange> all;
    std::ranges::merge(numbers, more, std::back_inserter(all), {}, &GameRange::first, &GameRange::first);
    numbers.clear();
    for (const GameRange& range : all) {
        if (!numbers.empty() && numbers.back().end == range.first) {
            numbers.back().end = range.end;
        } else {
            numbers.push_back(range);
        }
    }
}

void Tally::add_cause(const std::string& cause, const Ending& ending) {
    causes[cause] += ending;
    if (causes.size() > most_causes) {
        causes.erase(std::prev(causes.end()));
    }
}

std::optional<Message> merge(Tallies& whole, const Tallies& part) {
    if (whole.size() != part.size()) {
        return messages::merge_other_comparison();
    }
    for (std::size_t i = 0; i < whole.size(); ++i) {
        if (std::optional<Message> why = why_apart(whole[i], part[i])) {
            return i == 0 ? why : messages::merge_other_comparison();
        }
    }
    for (std::size_t i = 0; i < whole.size(); ++i) {
        add_tally(whole[i], part[i]);
    }
    return std::nullopt;
}

} // namespace sandtable::play
