#include "muster.hpp"

#include "allotment.hpp"
#include "direct_leaders.hpp"
#include "sandtable/model/messages/planning.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/rules/leadership.hpp"

namespace sandtable::planning {
namespace {

template <class T, class Key>
std::vector<std::vector<const T*>> sorted_into_likes(const std::vector<const T*>& pieces, const Key& key_of) {
    std::map<decltype(key_of(*pieces.front())), std::size_t> places;
    std::vector<std::vector<const T*>> groups;
    for (const T* piece : pieces) {
        const auto [place, fresh] = places.try_emplace(key_of(*piece), groups.size());
        (fresh ? groups.emplace_back() : groups[place->second]).push_back(piece);
    }
    return groups;
}

/// The pieces of one side that are free to be brigaded.
class Muster {
public:
    Muster(const Game& game, const std::string& side, const Ids& pinned, const Ids& spared = {})
        : ruleset_(*game.ruleset), rules_(*ruleset_.brigade) {
        for (const auto& character : game.battle.characters) {
            if (character->side == side && !has(spared, character->id)) {
                (has(pinned, character->id) ? pinned_ : characters_).push_back(&*character);
            }
        }
        for (const auto& unit : game.battle.units) {
            if (unit->side == side && !has(pinned, unit->brigade)) {
                units_.push_back(&*unit);
            }
        }
        standing_ = standing_by_price(ruleset_, units_);
        sort_characters_into_corps();
        Members dearest_first = units_;
        std::ranges::stable_sort(dearest_first, std::greater(), [&](const Unit* each) { return standing_.at(each); });
        pools_ = sorted_into_likes(dearest_first, [&](const Unit& each) {
            std::vector<bool> follows(corps_.size());
            std::transform(corps_.begin(), corps_.end(), follows.begin(),
                           [&](const auto& like) { return may_lead(*like[0], each); });
            return std::tuple(each.type, normal_id(each.kind), follows);
        });
    }

    [[nodiscard]] const Members& units() const { return units_; }

    /// The best brigades, and whether they are proved to be.
    std::pair<Brigading, bool> best(const std::function<bool(int, int)>& progress) {
        const AllotmentProblem problem = as_problem();
        const Allotment allotment = allot(problem, progress);
        if (Brigading present = sound_brigades(); units_in(present) >= allotment.units) {
            return {std::move(present), allotment.proved};
        }
        Brigading brigades = dealt(problem, allotment);
        return {most_fitting(allotment.units).value_or(std::move(brigades)), allotment.proved};
    }

    [[nodiscard]] Message why_left(const Unit& unit, const Brigading& brigades) const {
        constexpr std::size_t most_named = 4;
        MessageList reasons{Join::Semicolons};
        std::size_t willing = 0;
        for (const auto* group : {&characters_, &pinned_}) {
            for (const Character* character : *group) {
                if (willing > most_named || !may_lead(*character, unit)) {
                    continue;
                }
                if (++willing <= most_named) {
                    reasons.items.push_back(group == &pinned_ ? messages::brigade_pinned(*character)
                                                              : why_not_with(*character, unit, brigades));
                }
            }
        }
        if (willing > 0 && has_no_fellows(unit)) {
            return messages::no_fellows();
        }
        if (willing > 0) {
            return willing > most_named ? messages::reasons_and_more(reasons) : messages::reasons(reasons);
        }
        if (characters_.empty() && pinned_.empty()) {
            return messages::no_character();
        }
        if (const Ids able = able_to_direct(unit, most_named); !able.empty()) {
            return messages::leader_elsewhere(list_of(able));
        }
        const Character& first = *(characters_.empty() ? pinned_ : characters_).front();
        return messages::no_leader(rules::brigade_objection(ruleset_, first, unit)->message);
    }

private:
    void sort_characters_into_corps() {
        corps_ = sorted_into_likes(characters_, [&](const Character& each) {
            return std::tuple(each.race, each.items, rules::capacity_of(ruleset_, each));
        });
    }

    /// The names of some of the characters whose direct control the unit would accept.
    [[nodiscard]] Ids able_to_direct(const Unit& unit, std::size_t most) const {
        Ids names;
        for (const auto* group : {&characters_, &pinned_}) {
            for (const Character* character : *group) {
                if (ruleset_.direct && names.size() < most && !rules::direct_objection(ruleset_, *character, unit)) {
                    names.push_back(character->label());
                }
            }
        }
        return names;
    }

    [[nodiscard]] bool may_lead(const Character& character, const Unit& unit) const {
        const auto key = std::tuple(character.race, character.items, unit.type, unit.race);
        const auto [place, fresh] = verdicts_.try_emplace(key, false);
        if (fresh) {
            place->second = !rules::brigade_objection(ruleset_, character, unit);
        }
        return place->second;
    }

    [[nodiscard]] bool has_no_fellows(const Unit& unit) const {
        const auto shares = [&](const Unit* other) {
            const std::array pair{&unit, other};
            return other != &unit && std::ranges::count(rules::composition_faults(ruleset_, Character(), pair),
                                                        code::brigade_mix, &Finding::code) == 0;
        };
        const auto [place, fresh] = loners_.try_emplace({unit.type, normal_id(unit.kind)}, false);
        if (fresh) {
            place->second = rules_.least_units > 1 && pinned_.empty() && std::ranges::none_of(units_, shares);
        }
        return place->second;
    }

    [[nodiscard]] Message why_not_with(const Character& character, const Unit& unit, const Brigading& brigades) const {
        const auto found = brigades.find(character.id);
        Members members = found == brigades.end() ? Members() : found->second;
        members.push_back(&unit);
        const std::vector<Finding> faults = rules::composition_faults(ruleset_, character, members);
        const int capacity = rules::capacity_of(ruleset_, character);
        if (faults.empty()) {
            return messages::search_stopped(character);
        }
        const bool full =
            found != brigades.end() && std::ranges::count(faults, code::command_capacity, &Finding::code) > 0;
        if (!full && std::ranges::count(faults, code::brigade_mix, &Finding::code) > 0) {
            return messages::may_not_mix(character);
        }
        if (found == brigades.end() && rules_.limited && capacity < rules_.least_units) {
            return messages::capacity_too_low(character, rules::capacity_phrase(ruleset_, character));
        }
        if (faults.front().code != code::command_capacity) {
            return messages::no_fellows_under(character);
        }
        return messages::brigade_full(character, rules::capacity_phrase(ruleset_, character));
    }

    /// The brigades as they now are, less those that are not legal.
    [[nodiscard]] Brigading sound_brigades() const {
        Brigading all;
        for (const Unit* unit : units_) {
            all[unit->brigade].push_back(unit);
        }
        Brigading sound;
        for (const Character* character : characters_) {
            Members& members = all[character->id];
            std::erase_if(members, [&](const Unit* unit) { return !may_lead(*character, *unit); });
            if (!members.empty() && rules::composition_faults(ruleset_, *character, members).empty()) {
                sound[character->id] = members;
            }
        }
        return sound;
    }

    void add_offers(AllotmentProblem& problem, std::size_t corps, const BrigadeMix* mix, int most) const {
        std::map<std::string, std::vector<Offer::Source>> by_kind;
        for (std::size_t pool = 0; pool < pools_.size(); ++pool) {
            const Unit& unit = *pools_[pool].front();
            if ((!mix || has(mix->types, unit.type)) && may_lead(*corps_[corps].front(), unit)) {
                by_kind[mix && mix->one_kind ? normal_id(unit.kind) : ""].push_back(
                    {pool, !mix || mix->needs.empty() || has(mix->needs, unit.type)});
            }
        }
        for (auto& [kind, sources] : by_kind) {
            int available = 0;
            for (const Offer::Source& source : sources) {
                available += problem.pool_sizes[source.pool];
            }
            Offer offer{corps, std::max(1, rules_.least_units), std::min(most, available), std::move(sources)};
            if (offer.most >= offer.least) {
                problem.offers.push_back(std::move(offer));
            }
        }
    }

    [[nodiscard]] AllotmentProblem as_problem() const {
        AllotmentProblem problem;
        const auto size = [](const auto& like) { return static_cast<int>(like.size()); };
        std::ranges::transform(pools_, std::back_inserter(problem.pool_sizes), size);
        std::ranges::transform(corps_, std::back_inserter(problem.corps), size);
        for (std::size_t corps = 0; corps < corps_.size(); ++corps) {
            const int most = rules_.limited ? rules::capacity_of(ruleset_, *corps_[corps].front()) : size(units_);
            for (const BrigadeMix& mix : rules_.mixes) {
                add_offers(problem, corps, &mix, most);
            }
            // One unit alone, where that is a brigade, is no mix.
            add_offers(problem, corps, nullptr, rules_.mixes.empty() ? most : std::min(most, 1));
        }
        return problem;
    }

    Brigading dealt(const AllotmentProblem& problem, const Allotment& allotment) {
        Brigading brigades;
        for (std::size_t i = 0; i < problem.offers.size(); ++i) {
            hand_out(problem.offers[i], allotment.shares[i], brigades);
        }
        return brigades;
    }

    /// What counts most for a unit is to be under the character who stands in it, then to keep its commander, then its
    /// price, then to be under its own race, and then to be near him.
    [[nodiscard]] double merit_of(const Character& commander, const Unit& unit) const {
        constexpr double half_merit_at = 200;
        constexpr double own_race = 2;
        constexpr double step_in_price = 4 * own_race;
        const double kept = step_in_price * static_cast<double>(units_.size() + 1);
        const double apart = commander.at && unit.at ? norm(commander.at->position - unit.at->position) : unbounded;
        return (commander.leads == unit.id ? 2 * kept : 0) + (unit.brigade == commander.id ? kept : 0) +
               step_in_price * standing_.at(&unit) + (is_own_race(commander, unit) ? own_race : 0) +
               1 / (1 + apart / half_merit_at);
    }

    /// Brigades of that many units, sought for their merit. Unset where the army is too large for the search.
    std::optional<Brigading> most_fitting(int units) {
        constexpr std::size_t most_pairs = 1200;
        const auto settled = [](const Unit* unit) { return unit->at || !unit->brigade.empty(); };
        const bool each_differs =
            std::ranges::any_of(units_, settled) || std::ranges::any_of(characters_, &Character::joined);
        if (each_differs) {
            corps_ = sorted_into_likes(characters_, [](const Character& each) { return each.id; });
        } else {
            sort_characters_into_corps();
        }
        pools_ = sorted_into_likes(units_, [&](const Unit& each) {
            return std::tuple(each_differs ? each.id : "", each.type, normal_id(each.kind), each.race,
                              standing_.at(&each));
        });
        if (corps_.size() * pools_.size() > most_pairs) {
            return std::nullopt;
        }
        AllotmentProblem problem = as_problem();
        for (Offer& offer : problem.offers) {
            for (Offer::Source& source : offer.sources) {
                source.merit = merit_of(*corps_[offer.corps].front(), *pools_[source.pool].front());
            }
        }
        const auto allotment = allot_by_merit(problem, units);
        return allotment ? std::optional(dealt(problem, *allotment)) : std::nullopt;
    }

    /// Takes a unit out of a stock, one that is already his if there is one.
    const Unit* draw(std::size_t pool, const Character& commander) {
        Members& units = pools_[pool];
        auto found = std::ranges::find(units, commander.id, &Unit::brigade);
        found = found == units.end() ? units.begin() : found;
        const Unit* unit = *found;
        units.erase(found);
        return unit;
    }

    /// Gives each brigade a core unit, then deals the rest so that sizes are even and like troops stay together.
    void hand_out(const Offer& offer, Allotment::Share share, Brigading& brigades) {
        auto& corps = corps_[offer.corps];
        const std::vector<const Character*> commanders(corps.begin(), corps.begin() + share.brigades);
        corps.erase(corps.begin(), corps.begin() + share.brigades);
        int left = 0;
        for (const int units : share.units) {
            left += units;
        }
        const auto give = [&](const Character& commander, bool core) {
            std::size_t i = 0;
            while (share.units[i] == 0 || (core && !offer.sources[i].core)) {
                ++i;
            }
            --share.units[i];
            --left;
            brigades[commander.id].push_back(draw(offer.sources[i].pool, commander));
        };
        for (const Character* commander : commanders) {
            give(*commander, true);
        }
        for (const Character* commander : commanders) {
            for (int more = (left + share.brigades - 1) / share.brigades; more > 0; --more) {
                give(*commander, false);
            }
            --share.brigades;
        }
    }

    const Ruleset& ruleset_;
    const BrigadeRules& rules_;
    std::vector<const Character*> characters_;
    std::vector<const Character*> pinned_;
    Members units_;
    std::map<const Unit*, int> standing_;
    std::vector<std::vector<const Character*>> corps_;
    std::vector<Members> pools_;
    mutable std::map<std::tuple<std::string, Ids, std::string, std::string>, bool> verdicts_;
    mutable std::map<std::pair<std::string, std::string>, bool> loners_;
};

} // namespace

int units_in(const Brigading& brigades) {
    int units = 0;
    for (const auto& [commander, members] : brigades) {
        units += static_cast<int>(members.size());
    }
    return units;
}

Mustered best_brigades(const Game& game, const std::string& side, const Ids& pinned, const Ids& spared,
                       const std::function<bool(int best, int bound)>& progress) {
    Muster muster(game, side, pinned, spared);
    auto [brigades, proved] = muster.best(progress);
    return {muster.units(), std::move(brigades), proved};
}

std::vector<Message> why_unbrigaded(const Game& game, const std::string& side, const Ids& pinned, const Members& units,
                                    const Brigading& brigades) {
    const Muster muster(game, side, pinned);
    std::vector<Message> reasons;
    std::ranges::transform(units, std::back_inserter(reasons),
                           [&](const Unit* unit) { return muster.why_left(*unit, brigades); });
    return reasons;
}

} // namespace sandtable::planning
