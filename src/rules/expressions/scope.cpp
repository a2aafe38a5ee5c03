#include "scope.hpp"

#include "sandtable/model/limits.hpp"
#include "sandtable/model/messages/common.hpp"

namespace sandtable::rules {
namespace {

/// Expressions compare exactly, so a length within the noise of a tenth of a millimetre is given as that tenth.
double without_noise(double length) {
    const double tidy = std::round(length * 10) / 10;
    return std::abs(length - tidy) < noise ? tidy : length;
}

} // namespace

double UnitScope::value(expr::Symbol symbol) const {
    const Meaning& meaning = ruleset_.meanings[symbol];
    if (const auto* name = std::get_if<Variable>(&meaning)) {
        return variable(*name);
    }
    if (const auto* question = std::get_if<QueryOf>(&meaning)) {
        return query(*question);
    }
    if (const auto* named = std::get_if<ValueIndex>(&meaning)) {
        return remembered(ruleset_.facts.size() + named->index, ruleset_.values[named->index].is);
    }
    return fact(std::get<FactIndex>(meaning).index);
}

const FactRule& UnitScope::rule_for(std::size_t fact) const {
    const GunState* gun = gun_state_of(ruleset_, unit_);
    for (const FactOverrides* overrides : {gun ? &gun->facts : nullptr, formation_ ? &formation_->facts : nullptr}) {
        if (overrides && overrides->contains(fact)) {
            return overrides->at(fact);
        }
    }
    return ruleset_.facts[fact].rule;
}

double UnitScope::fact(std::size_t index) const {
    const double result = remembered(index, rule_for(index).is);
    return ruleset_.facts[index].type == FactType::Boolean ? static_cast<double>(result != 0) : result;
}

double UnitScope::remembered(std::size_t slot, const expr::Expression& expression) const {
    known_.resize(ruleset_.facts.size() + ruleset_.values.size());
    if (!known_[slot]) {
        known_[slot] = expression(*this);
    }
    return *known_[slot];
}

double UnitScope::variable(Variable name) const {
    const TurnState& turn = unit_.this_turn;
    switch (name) {
    case Variable::Count:
        return measurements_.count;
    case Variable::Formed:
        return measurements_.formed();
    case Variable::Skirmishers:
        return measurements_.skirmishers;
    case Variable::Files:
        return measurements_.files;
    case Variable::Ranks:
        return measurements_.ranks();
    case Variable::FullRanks:
    case Variable::ShortestFile:
        return measurements_.full_ranks();
    case Variable::Front:
        return measurements_.front;
    case Variable::Frontage:
        return without_noise(measurements_.size.width);
    case Variable::Depth:
        return without_noise(measurements_.size.depth);
    case Variable::Open:
        return measurements_.open;
    case Variable::Crewed:
        return static_cast<double>(
            std::clamp<long long>(bases_of(ruleset_, unit_) - measurements_.count, 0, measurements_.count));
    case Variable::Move:
        return unit_.move.value_or(0);
    case Variable::Hidden:
        return unit_.hidden;
    case Variable::Disordered:
        return unit_.disordered;
    case Variable::Routing:
        return unit_.routing;
    case Variable::Engaged:
        return unit_.engaged;
    case Variable::Turn:
        return situation_.battle ? situation_.battle->turn : 0;
    case Variable::DisorderTurn:
        return unit_.disorder_turn;
    case Variable::Moved:
        return turn.moved;
    case Variable::ChangedFormation:
        return turn.changed_formation;
    case Variable::Reformed:
        return turn.reformed;
    case Variable::Rallied:
        return turn.rallied;
    case Variable::Strength:
        return static_cast<double>(bases_of(ruleset_, unit_));
    case Variable::Lost:
        return unit_.lost_since_check;
    case Variable::Controlled:
        return situation_.control != Control::None;
    case Variable::Directed:
        return situation_.control == Control::Direct;
    case Variable::LeaderMf:
        return situation_.leader_mf;
    case Variable::NearestEnemy:
        if (turn.enemy_at_start) {
            return without_noise(*turn.enemy_at_start);
        }
        return situation_.nearest_enemy ? without_noise(situation_.nearest_enemy()) : limits::length;
    }
    return 0;
}

double UnitScope::query(const QueryOf& question) const {
    const std::string& id = question.id;
    switch (question.query) {
    case Query::Type:
        return unit_.type == id;
    case Query::Race:
        return unit_.race == id;
    case Query::Formation:
        return formation_ && formation_->id == id;
    case Query::Gun: {
        const GunState* gun = gun_state_of(ruleset_, unit_);
        return gun && gun->id == id;
    }
    case Query::Weapon:
        return has(unit_.weapons, id);
    case Query::Trait:
        return trait(id);
    case Query::With:
        return has(situation_.with, id);
    case Query::MovedIn:
        return has(unit_.this_turn.moved_in, id);
    case Query::GunMoved:
        return has(unit_.this_turn.gun_moved, id);
    case Query::On:
        return situation_.at && situation_.is_on_terrain && situation_.is_on_terrain(id, situation_.at->position);
    }
    return 0;
}

double UnitScope::trait(std::string_view id) const {
    std::optional<double> greatest;
    const auto consider = [&](const auto* holder) {
        if (holder) {
            if (const auto found = holder->traits.find(id); found != holder->traits.end()) {
                greatest = std::max(greatest.value_or(found->second), found->second);
            }
        }
    };
    consider(ruleset_.types.find(unit_.type));
    consider(ruleset_.races.find(unit_.race));
    consider(formation_);
    for (const std::string& weapon : unit_.weapons) {
        consider(ruleset_.weapons.find(weapon));
    }
    return greatest.value_or(0);
}

std::string UnitScope::word(Word which) const {
    switch (which) {
    case Word::Name:
        return unit_.label();
    case Word::Type:
        return ruleset_.types.name_of(unit_.type);
    case Word::Race:
        if (unit_.race.empty()) {
            return unit_.kind.empty() ? "such" : unit_.kind;
        }
        return ruleset_.races.name_of(unit_.race);
    case Word::Formation:
        return formation_ ? formation_->name : "formation";
    case Word::Gun: {
        const GunState* gun = gun_state_of(ruleset_, unit_);
        return gun ? gun->name : "";
    }
    }
    return {};
}

Message UnitScope::say(const Sentence& sentence) const {
    std::string pattern;
    std::vector<Argument> arguments;
    for (const auto& part : sentence.parts) {
        if (const auto* text = std::get_if<std::string>(&part)) {
            for (const char c : *text) {
                pattern.append(c == '{' ? 2 : 1, c);
            }
            continue;
        }
        if (const auto* number = std::get_if<Sentence::Number>(&part)) {
            const double result = number->value(*this);
            arguments.push_back({fmt::format("value{}", arguments.size() + 1),
                                 number->is_length ? Argument::Value(Measured{result}) : format_number(result)});
        } else if (const Word which = std::get<Word>(part);
                   std::ranges::count(arguments, spelling(which), &Argument::name) == 0) {
            arguments.push_back({std::string(spelling(which)), word(which)});
        }
        pattern += fmt::format("{{{}}}", std::holds_alternative<Word>(part) ? spelling(std::get<Word>(part))
                                                                            : arguments.back().name);
    }
    return {std::move(pattern), std::move(arguments)};
}

const Condition* UnitScope::broken(const Conditions& conditions) const {
    const auto found = std::ranges::find_if(conditions, [&](const Condition& each) { return !each.that.holds(*this); });
    return found == conditions.end() ? nullptr : &*found;
}

const GunState* gun_state_of(const Ruleset& ruleset, const Unit& unit) {
    const TroopType* type = ruleset.gun_states.empty() ? nullptr : ruleset.types.find(unit.type);
    if (!type || !type->guns) {
        return nullptr;
    }
    const GunState* given = ruleset.gun_states.find(unit.gun);
    return given ? given : &ruleset.gun_states.front();
}

Finding finding_on(const Piece& piece, std::string_view code, Message message, std::optional<Citation> citation,
                   Severity severity) {
    return {code, severity, {piece.id}, std::move(message), std::move(citation)};
}

Finding rule_failure(const Unit& unit, const expr::Error& error) {
    return finding_on(unit, code::rule_failed, messages::rule_failed(unit, error.what()));
}

} // namespace sandtable::rules
