#include "sandtable/rules/leadership.hpp"

#include "rules/expressions/scope.hpp"
#include "sandtable/model/messages/command.hpp"
#include "sandtable/model/messages/common.hpp"

namespace sandtable::rules {
namespace {

std::optional<Finding> side_or_race_objection(const Ruleset& ruleset, const Character& character, const Unit& unit) {
    if (character.side != unit.side) {
        return finding_on(unit, code::command_side, messages::other_side(character, unit), Citation{Origin::Ruling});
    }
    const TroopType* type = ruleset.types.find(unit.type);
    const Race* race = type && type->identity == Identity::Race ? ruleset.races.find(unit.race) : nullptr;
    if (!race || !ruleset.races.find(character.race) || has(race->follows, character.race)) {
        return std::nullopt;
    }
    std::vector<std::string> accepted;
    accepted.reserve(race->follows.size());
    for (const std::string& id : race->follows) {
        accepted.push_back(ruleset.races.name_of(id));
    }
    return finding_on(unit, code::command_race,
                      accepted.empty() ? messages::race_follows_nobody(
                                             unit, character, ruleset.races.name_of(character.race), race->name)
                                       : messages::race_refuses(unit, character, ruleset.races.name_of(character.race),
                                                                race->name, list_of(accepted, Join::Or)),
                      race->citation);
}

bool fits_mix(const BrigadeMix& mix, std::span<const Unit* const> members) {
    const auto belongs = [&](const Unit* unit) {
        return has(mix.types, unit->type) && (!mix.one_kind || normal_id(unit->kind) == normal_id(members[0]->kind));
    };
    const auto is_needed = [&](const Unit* unit) { return has(mix.needs, unit->type); };
    return std::ranges::all_of(members, belongs) && (mix.needs.empty() || std::ranges::any_of(members, is_needed));
}

Message mix_message(const Ruleset& ruleset, const Character& character, std::span<const Unit* const> members) {
    std::vector<std::string> present;
    for (const Unit* unit : members) {
        const std::string sort =
            ruleset.types.name_of(unit->type) + (unit->kind.empty() ? "" : " (" + unit->kind + ")");
        if (!has(present, sort)) {
            present.push_back(sort);
        }
    }
    std::vector<std::string> allowed;
    for (const BrigadeMix& mix : ruleset.brigade->mixes) {
        allowed.push_back(mix.name);
    }
    return (present.size() == 1 ? messages::mix_of_one_sort : messages::wrong_mix)(character, list_of(present),
                                                                                   list_of(allowed, Join::Or));
}

} // namespace

int stat_of(const Ruleset& ruleset, const Character& character, std::string_view stat) {
    const Attribute* declared = ruleset.attributes.find(stat);
    if (!declared) {
        return 0;
    }
    std::optional<double> number = character.record.number(stat);
    try {
        number = number ? *number : PieceScope(ruleset, character).attribute(*declared).number;
    } catch (const expr::Error&) {
        return 0; // `check` has a finding on him that names the rule.
    }
    return static_cast<int>(std::clamp<double>(*number, -limits::whole_number, limits::whole_number));
}

Message capacity_phrase(const Ruleset& ruleset, const Character& character) {
    const Attribute* stat = ruleset.attributes.find(ruleset.capacity);
    const Message phrase = messages::named_value(stat ? stat->abbreviation : "", capacity_of(ruleset, character));
    return character.record.find(ruleset.capacity) ? phrase : messages::assumed_value(phrase);
}

std::optional<Finding> brigade_objection(const Ruleset& ruleset, const Character& character, const Unit& unit) {
    if (auto objection = side_or_race_objection(ruleset, character, unit)) {
        return objection;
    }
    const TroopType* type = ruleset.types.find(unit.type);
    if (!type || type->handling.brigade_item.empty() || has(character.items, type->handling.brigade_item)) {
        return std::nullopt;
    }
    return finding_on(
        unit, code::command_animal,
        messages::needs_item(unit, type->name, character, ruleset.items.name_of(type->handling.brigade_item)),
        type->handling.citation);
}

std::optional<Finding> direct_objection(const Ruleset& ruleset, const Character& character, const Unit& unit) {
    if (auto objection = side_or_race_objection(ruleset, character, unit)) {
        return objection;
    }
    const TroopType* type = ruleset.types.find(unit.type);
    if (!type || type->handling.direct_skill.empty()) {
        return std::nullopt;
    }
    const std::string& skill = type->handling.direct_skill;
    if (std::ranges::any_of(character.skills, [&](const std::string& held) {
            return held == skill || normal_id(held) == normal_id(skill + ":" + unit.kind);
        })) {
        return std::nullopt;
    }
    return finding_on(
        unit, code::command_animal,
        messages::needs_skill(unit, type->name, character,
                              ruleset.skills.name_of(skill) + (unit.kind.empty() ? "" : " (" + unit.kind + ")")),
        type->handling.citation);
}

std::vector<Finding> composition_faults(const Ruleset& ruleset, const Character& character,
                                        std::span<const Unit* const> members) {
    std::vector<Finding> faults;
    if (!ruleset.brigade || members.empty()) {
        return faults;
    }
    const BrigadeRules& brigade = *ruleset.brigade;
    const auto size = static_cast<int>(members.size());
    const auto add = [&](std::string_view code, std::string_view key, Message message, std::optional<double> limit) {
        faults.push_back(finding_on(character, code, std::move(message), brigade.citation_of(key)));
        faults.back().measured = limit ? std::optional<double>(size) : std::nullopt;
        faults.back().limit = limit;
    };
    if (size < brigade.least_units) {
        const Message too_small = size == 1 ? messages::brigade_of_one(character, *members[0], brigade.least_units)
                                            : messages::brigade_too_small(character, size, brigade.least_units);
        add(code::brigade_too_small, "least_units",
            too_small.then(ruleset.direct ? messages::lead_one_directly() : Message()), brigade.least_units);
    }
    if (const int most = capacity_of(ruleset, character); brigade.limited && size > most) {
        add(code::command_capacity, "limited",
            messages::brigade_too_large(character, size, capacity_phrase(ruleset, character), most), most);
    }
    if (size > 1 && !brigade.mixes.empty() &&
        std::ranges::none_of(brigade.mixes, [&](const BrigadeMix& mix) { return fits_mix(mix, members); })) {
        add(code::brigade_mix, "mixes", mix_message(ruleset, character, members), std::nullopt);
        if (std::ranges::any_of(brigade.mixes,
                                [](const BrigadeMix& mix) { return mix.citation.origin == Origin::House; })) {
            faults.back().citation = {Origin::House, brigade.citation.where};
        }
    }
    return faults;
}

} // namespace sandtable::rules
