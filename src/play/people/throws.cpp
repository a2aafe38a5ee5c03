#include "sandtable/play/throws.hpp"

#include "sandtable/model/messages/real_table.hpp"

#include <fmt/format.h>

#include <charconv>
#include <fmt/ranges.h>

namespace sandtable::play {
namespace {

/// What the dice must show for a result: at least the number, or at most.
struct Threshold {
    std::string result;
    bool is_least = true;
    long long number = 0;
};

/// Of the thresholds that every throw meets, only the nearest can give its result. Those that no throw meets are left
/// out, unless there are no others.
std::vector<Threshold> within_the_dice(const std::vector<Threshold>& thresholds, const expr::Dice& dice) {
    std::vector<Threshold> kept;
    for (const Threshold& each : thresholds) {
        const long long end = each.is_least ? dice.lowest() : dice.highest();
        const auto is_nearer = [&](const Threshold& other) {
            return other.is_least == each.is_least &&
                   (each.is_least ? each.number < other.number && other.number <= end
                                  : each.number > other.number && other.number >= end);
        };
        if (std::ranges::none_of(thresholds, is_nearer)) {
            kept.push_back(
                {each.result, each.is_least, each.is_least ? std::max(each.number, end) : std::min(each.number, end)});
        }
    }
    const auto is_beyond = [&](const Threshold& each) {
        return each.is_least ? each.number > dice.highest() : each.number < dice.lowest();
    };
    if (!std::ranges::all_of(kept, is_beyond)) {
        std::erase_if(kept, is_beyond);
    }
    return kept;
}

std::string_view without_spaces_around(std::string_view text) {
    const std::size_t first = text.find_first_not_of(' ');
    return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(' ') - first + 1);
}

std::optional<int> typed_number(std::string_view text) {
    text = without_spaces_around(text);
    text.remove_prefix(text.starts_with('+') ? 1 : 0);
    int number = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    const bool whole = error == std::errc() && end == text.end();
    return whole && number >= -limits::whole_number && number <= limits::whole_number ? std::optional(number)
                                                                                      : std::nullopt;
}

bool begins(const TestResult& result, std::string_view typed) {
    const std::string start = normal_id(typed);
    return !start.empty() && normal_id(result.name).starts_with(start);
}

/// The result with this very name, or else the only one whose name begins so.
const TestResult* result_begun(const Test& test, std::string_view typed) {
    std::vector<const TestResult*> found;
    for (const TestResult& result : test.results) {
        if (result.name == typed) {
            return &result;
        }
        if (begins(result, typed)) {
            found.push_back(&result);
        }
    }
    return found.size() == 1 ? found.front() : nullptr;
}

} // namespace

Message throw_phrase(const expr::Dice& dice, std::optional<int> score) {
    MessageList parts{Join::Commas, {Message::plain(dice.text())}};
    if (score) {
        const bool are_usual = dice.text() == fmt::format("{}d6", dice.count());
        parts.items = {are_usual ? messages::throw_pool(dice.count(), *score)
                                 : messages::throw_to_score(dice.text(), *score)};
    }
    if (const std::vector<int>& again = dice.faces_rolled_again(); !again.empty()) {
        const bool is_run = again.size() > 2 && again.back() - again.front() + 1 == std::ssize(again);
        parts.items.push_back(messages::throw_again(is_run ? fmt::format("{}–{}", again.front(), again.back())
                                                           : fmt::format("{}", fmt::join(again, "/"))));
    }
    if (const std::optional<int> kept = dice.kept()) {
        parts.items.push_back((*kept > 0 ? messages::keep_best : messages::keep_worst)(std::abs(*kept)));
    }
    return message_of(parts);
}

Throw::Throw(Position position, act::Test test, Ids with)
    : position_(std::move(position)), test_(std::move(test)), with_(std::move(with)),
      sheet_(rules::test_sheet(position_.ruleset(), position_.battle(), position_.report(), test_, with_)) {}

bool Throw::is_counted() const {
    return throw_rule().score || (!throw_rule().counts.empty() && !can_roll());
}

const Unit* Throw::unit_it_may_narrow() const {
    const std::optional<std::size_t> target = position_.battle().unit_index(test_.target);
    if (!target || rule().counts.empty()) {
        return nullptr;
    }
    // Losses come from the rear rank first. Where the dice are not known, a rank's worth is taken as the most.
    const Measurements& laid = position_.report().units[*target].measurements;
    const int pool = sheet_.dice && sheet_.score ? sheet_.dice->count() : 0;
    const int behind_front = laid.count - laid.files;
    return laid.count > 1 && behind_front <= std::max(laid.files, pool - 1) ? position_.battle().unit(test_.target)
                                                                            : nullptr;
}

Message Throw::dice_phrase() const {
    if (!sheet_.needs_dice) {
        return messages::throw_none();
    }
    const std::optional<expr::Dice> dice = sheet_.dice ? sheet_.dice : expr::Dice::parse(throw_rule().dice);
    if (!dice || (is_counted() && !can_roll())) {
        return messages::throw_unknown();
    }
    return throw_phrase(*dice, sheet_.score);
}

Message Throw::what_to_throw() const {
    const TestStage* stage = rule().stage(sheet_.place);
    return stage && stage->name != rule().name ? messages::throw_in_stage(stage->name, dice_phrase()) : dice_phrase();
}

Message Throw::what_is_needed() const {
    if (!sheet_.problem.empty() || !sheet_.needs_dice || !rule().stages.empty()) {
        return {};
    }
    const int added = rule().total || rule().score ? 0 : sheet_.added;
    std::vector<Threshold> thresholds;
    for (const auto& [result, is_least, total] : sheet_.bounds) {
        if (total && !result->when && (is_least || !result->at_least)) {
            thresholds.push_back(
                {result->name, is_least, std::llround(is_least ? std::ceil(*total) : std::floor(*total)) - added});
        }
    }
    if (sheet_.dice && !rule().total && !rule().score) {
        thresholds = within_the_dice(thresholds, *sheet_.dice);
    }
    MessageList needs{Join::Commas};
    for (const Threshold& each : thresholds) {
        needs.items.push_back(each.is_least ? messages::needs_at_least(each.result, each.number)
                                            : messages::needs_at_most(each.result, each.number));
    }
    if (needs.items.empty()) {
        return {};
    }
    return added == 0 ? message_of(needs) : messages::needs_before_adding(needs, fmt::format("{:+}", added));
}

Message Throw::what_to_type() const {
    if (is_counted() && !throw_rule().counts.empty()) {
        return messages::type_count(throw_rule().counts);
    }
    if (sheet_.problem.empty()) {
        return sheet_.dice ? messages::type_what() : messages::type_sum();
    }
    return rule().results.empty() ? messages::type_total() : messages::type_outcome();
}

Throw::Reading Throw::with_total(int total) const {
    act::Test taken = test_;
    taken.roll.result = total;

    // Only the values that are missing could say what the total means.
    const bool is_last = sheet_.place + 1 == rule().throws();
    const bool means_nothing =
        is_last && !sheet_.problem.empty() &&
        std::ranges::any_of(sheet_.bounds, [](const rules::ResultBound& each) { return !each.total; });
    return means_nothing ? Reading(messages::type_outcome()) : Reading(taken.roll);
}

Throw::Reading Throw::read_count(int count) const {
    if (sheet_.dice && sheet_.score) {
        const int dice = std::abs(sheet_.dice->kept().value_or(sheet_.dice->count()));
        if (sheet_.needs_faces && dice > 0) {
            return dice == 1 && sheet_.dice->could_show(std::array{count}) ? read_faces({count})
                                                                           : messages::type_each_die();
        }
        if (count < 0 || count > dice) {
            return messages::more_than_dice(dice);
        }
        act::Roll roll = test_.roll;
        roll.successes = count;
        return throw_rule().total ? Reading(roll) : with_total(count);
    }
    const Unit* target = rule().target == TestTarget::None ? nullptr : position_.battle().unit(test_.target);
    if (const long long bases = target ? bases_of(position_.ruleset(), *target) : count; count > bases) {
        return messages::more_than_target(bases, *target, count);
    }
    return count < 0 ? Reading(what_to_type()) : with_total(count);
}

Throw::Reading Throw::read_sum(int sum) const {
    if (!sheet_.problem.empty()) {
        return what_to_type();
    }
    if (!sheet_.dice || !sheet_.needs_dice) {
        return throw_rule().total ? Reading(messages::type_total()) : with_total(sum + sheet_.added);
    }
    if (sum < sheet_.dice->lowest() || sum > sheet_.dice->highest()) {
        return messages::cannot_show(sheet_.dice->text(), sum);
    }
    if (const std::array face{sum}; sheet_.dice->could_show(face) && sheet_.dice->outcome(face).sum == sum) {
        return read_faces({sum});
    }
    // A die that must be rolled again is not let stand unawares.
    const bool may_be_first_roll = sheet_.dice->count() == 1 && sheet_.dice->faces_needed(std::array{sum}) > 1;
    if (may_be_first_roll) {
        return read_faces({sum});
    }
    return throw_rule().total || sheet_.needs_faces ? Reading(messages::type_each_die())
                                                    : with_total(sum + sheet_.added);
}

Throw::Reading Throw::read_faces(const std::vector<int>& faces) const {
    const auto needed = static_cast<int>(sheet_.dice->faces_needed(faces));
    if (std::ssize(faces) >= sheet_.dice->count() && std::ssize(faces) < needed) {
        return messages::type_rerolls(needed - sheet_.dice->count());
    }
    if (!sheet_.dice->could_show(faces)) {
        return what_to_type();
    }
    act::Roll roll = test_.roll;
    roll.dice = faces;
    return roll;
}

std::variant<act::Roll, Message> Throw::read(std::string_view typed, Seed seed) const {
    typed = without_spaces_around(typed);
    act::Roll roll = test_.roll;
    if (const std::optional<int> number = typed_number(typed)) {
        return is_counted() ? read_count(*number) : read_sum(*number);
    }
    if (const std::optional<int> total = typed.starts_with('=') ? typed_number(typed.substr(1)) : std::nullopt) {
        return with_total(*total);
    }
    if (typed.empty() && can_roll()) {
        roll.dice = throw_for(seed, position_, test_, with_);
        return roll;
    }
    if (const auto faces = sheet_.dice && !typed.empty() ? expr::Dice::read_faces(typed) : std::nullopt) {
        return read_faces(*faces);
    }
    if (const TestResult* result = result_begun(rule(), typed)) {
        return act::Roll{.level = roll.level, .outcome = result->id};
    }
    if (!typed.empty() &&
        std::ranges::any_of(rule().results, [&](const TestResult& each) { return begins(each, typed); })) {
        return messages::type_more();
    }
    if (expr::Dice::parse(typed)) {
        act::Test other = test_;
        other.roll.thrown = typed;
        return Throw(position_, other, with_).read({}, seed);
    }
    return what_to_type();
}

std::vector<std::vector<rules::Owed>> tests_by_card(const Position& position, const Decision& decision) {
    const bool fights = position.ruleset().tests.find(decision.owed.front().id)->each_target;
    std::vector<std::vector<rules::Owed>> cards;
    std::vector<rules::Owed> left = decision.owed;
    while (!left.empty()) {
        std::vector<rules::Owed>& card = cards.emplace_back(1, left.front());
        left.erase(left.begin());
        for (std::size_t i = 0; fights && i < card.size(); ++i) {
            const Ids pair{position.battle().id_of(card[i].subject), card[i].target};
            const auto others = std::ranges::stable_partition(left, [&](const rules::Owed& each) {
                return !has(pair, position.battle().id_of(each.subject)) &&
                       (each.target.empty() || !has(pair, each.target));
            });
            card.insert(card.end(), others.begin(), others.end());
            left.erase(others.begin(), others.end());
        }
    }
    return cards;
}

} // namespace sandtable::play
