#include "rules/expressions/scope.hpp"

#include "rules/expressions/world.hpp"
#include "rules/scenario/place_names.hpp"
#include "sandtable/model/messages/common.hpp"
#include "sandtable/model/messages/scenario.hpp"

#include <fmt/format.h>

namespace sandtable::rules {

using expr::Value;

PieceScope::PieceScope(const Ruleset& ruleset, const Unit& unit, const Formation* formation, Measurements measurements,
                       Occasion occasion)
    : ruleset_(ruleset), record_(&unit.record), unit_(&unit), formation_(formation),
      measurements_(std::move(measurements)), occasion_(std::move(occasion)) {}

PieceScope::PieceScope(const Ruleset& ruleset, const Character& character)
    : ruleset_(ruleset), record_(&character.record), character_(&character) {}

PieceScope::PieceScope(const World& world, Subject subject, Occasion occasion, std::shared_ptr<const Arrangement> own)
    : ruleset_(world.ruleset), world_(&world), subject_(subject), record_(&world.battle.record_of(subject)),
      own_(std::move(own)), occasion_(std::move(occasion)) {
    if (subject.holder == Holder::Unit) {
        const Arrangement& laid = own_ ? *own_ : world.layout().units[subject.index];
        unit_ = &*world.battle.units[subject.index];
        formation_ = laid.formation;
        measurements_ = laid.measurements;
    } else if (subject.holder == Holder::Character) {
        character_ = &*world.battle.characters[subject.index];
    }
}

PieceScope PieceScope::on_occasion(Occasion occasion) const {
    PieceScope other = *this;
    other.occasion_ = std::move(occasion);
    other.known_.clear();
    return other;
}

const Piece* PieceScope::own_piece() const {
    return unit_ ? static_cast<const Piece*>(unit_) : character_;
}

template <class Work>
Value PieceScope::remembered(std::size_t slot, const Work& work) const {
    constexpr std::size_t usually_asked = 20;
    Bounds unwatched;
    Bounds& looked = world_ ? world_->looked : unwatched;
    if (const auto found = std::ranges::find(known_, slot, &Known::slot); found != known_.end()) {
        looked.add(found->looked);
        return found->value;
    }
    const Bounds before = std::exchange(looked, {});
    try {
        const Value value = record_ ? work() : Value();
        known_.reserve(usually_asked);
        known_.push_back({slot, value, looked});
        looked.add(before);
        return value;
    } catch (const expr::Error&) {
        looked.add(before);
        throw;
    }
}

Value PieceScope::value(expr::Symbol symbol, const Scope& origin) const {
    const Meaning& meaning = ruleset_.meanings[symbol];
    const auto& from = static_cast<const PieceScope&>(origin);
    if (stands_for_ || from.stands_for_) {
        return far_value(meaning, from);
    }
    const std::size_t first_value = ruleset_.facts.size();
    Value result;
    if (const auto* name = std::get_if<Variable>(&meaning)) {
        return *name >= Variable::Distance && *name <= Variable::LinedUp ? relative_to(from, *name) : variable(*name);
    }
    if (const auto* question = std::get_if<QueryOf>(&meaning)) {
        const bool relative = question->query == Query::Contact || question->query == Query::Arc;
        result = relative ? Value::truth(lies_on_side_of(from, *question)) : query(*question);
    } else if (const auto* named = std::get_if<ValueIndex>(&meaning)) {
        const NamedValue& own = ruleset_.values[named->index];
        if (own.as_move_began && unit_ && unit_->this_turn.as_move_began.contains(own.id)) {
            return Value::truth(unit_->this_turn.as_move_began.at(own.id));
        }
        result = remembered(first_value + named->index, [&] { return own.is.value(*this); });
    } else if (const auto* table = std::get_if<TableIndex>(&meaning)) {
        result = remembered(first_value + ruleset_.values.size() + table->index,
                            [&] { return table_value(ruleset_.tables[table->index], *this); });
    } else if (const auto* blank = std::get_if<BlankIndex>(&meaning)) {
        result = Value::unknown();
        if (world_) {
            world_->note(ruleset_.blanks[blank->index]);
        }
    } else if (const auto* derived = std::get_if<FactIndex>(&meaning)) {
        result = owner({&ruleset_.facts[derived->index].of, 1}).fact(derived->index);
    } else if (const auto* held = std::get_if<AttributeIndex>(&meaning)) {
        const Attribute& declared = ruleset_.attributes[held->index];
        result = owner(declared.of).attribute(declared);
    } else if (const auto* chosen = std::get_if<ChoiceOf>(&meaning)) {
        const Attribute& declared = ruleset_.attributes[chosen->index];
        result = Value::truth(normal_id(owner(declared.of).choice(declared)) == chosen->id);
    } else {
        const Relation relation = std::get<Relation>(meaning);
        result = Value::truth((relation == Relation::Self ? from : related(relation)).record_ != nullptr);
    }
    if (!result.known && result.missing == expr::no_symbol) {
        result.missing = symbol;
    }
    return result;
}

Value PieceScope::far_value(const Meaning& meaning, const PieceScope& origin) const {
    FarTarget& far = stands_for_ ? *stands_for_ : *origin.stands_for_;
    const PieceScope& asker = stands_for_ ? origin : *this;
    const auto* question = std::get_if<QueryOf>(&meaning);
    const bool of_range = stands_for_ && meaning == Meaning(Variable::InRange);
    const bool of_touch = meaning == Meaning(Variable::Touching) || meaning == Meaning(Variable::TouchedBy) ||
                          meaning == Meaning(Variable::FoughtBy) || (question && question->query == Query::Contact);
    far.asked_range = far.asked_range || of_range;
    far.asked_more = far.asked_more || !asker.occasion_.far_target || (!of_range && !of_touch);
    return {};
}

const expr::Scope& PieceScope::piece(expr::Symbol symbol, const Scope& origin) const {
    const Relation relation = std::get<Relation>(ruleset_.meanings[symbol]);
    if (relation == Relation::Target && occasion_.far_target) {
        far_target_ = far_target_ ? far_target_ : std::make_shared<PieceScope>(ruleset_);
        far_target_->stands_for_ = occasion_.far_target;
        return *far_target_;
    }
    return relation == Relation::Self ? origin : related(relation);
}

std::vector<const expr::Scope*> PieceScope::group(expr::Symbol symbol, std::optional<double> within) const {
    if (stands_for_) {
        stands_for_->asked_more = true;
    }
    const std::vector<const PieceScope*> all = members(std::get<Group>(ruleset_.meanings[symbol]), within);
    return {all.begin(), all.end()};
}

std::optional<Subject> PieceScope::target() const {
    if (occasion_.target || !unit_) {
        return occasion_.target;
    }
    std::string_view id = unit_->this_turn.charges;
    for (const HeldOrder& held : unit_->orders) {
        id = id.empty() ? held.target : id;
    }
    return id.empty() ? std::nullopt : world_->battle.subject(id);
}

const PieceScope& PieceScope::related(Relation relation) const {
    if (relation == Relation::Self) {
        return *this;
    }
    if (FarTarget* far = relation == Relation::Target && occasion_.far_target ? occasion_.far_target : stands_for_) {
        far->asked_more = true;
    }
    std::optional<Subject> other;
    if (world_) {
        other = relation == Relation::Target ? target() : world_->related(*subject_, relation);
    }
    return other ? world_->scope(*other) : owner({});
}

std::vector<const PieceScope*> PieceScope::members(Group which, std::optional<double> within) const {
    if (!world_) {
        return unit_ && which >= Group::Brigade ? std::vector{this} : std::vector<const PieceScope*>();
    }
    std::vector<const PieceScope*> all;
    for (const Subject member : world_->members(*this, which, within)) {
        all.push_back(member == subject_ ? this : &world_->scope(member));
    }
    return all;
}

const PieceScope& PieceScope::owner(std::span<const Holder> holders) const {
    const auto among = [&](Holder holder) { return std::ranges::count(holders, holder) > 0; };
    if (!record_ || (unit_ && among(Holder::Unit)) || (character_ && among(Holder::Character))) {
        return *this;
    }
    if (unit_ && among(Holder::Character) && related(Relation::Commander).record_) {
        return related(Relation::Commander);
    }
    if (among(Holder::Side) && subject_ != whole_battle) {
        return own_piece() ? related(Relation::Side) : *this;
    }
    if (among(Holder::Battle) && world_) {
        return subject_ == whole_battle ? *this : world_->scope(whole_battle);
    }
    if (!nobody_) {
        nobody_ = std::make_shared<PieceScope>(ruleset_);
    }
    return *nobody_;
}

std::optional<Ground> PieceScope::ground() const {
    if (own_) {
        return own_->at ? std::optional(Ground{&own_->footprint, own_->body(), own_->at->facing, own_->stands})
                        : std::nullopt;
    }
    return world_ ? world_->ground(*subject_) : std::nullopt;
}

const FactRule& PieceScope::rule_for(std::size_t fact) const {
    const GunState* gun = unit_ ? gun_state_of(ruleset_, *unit_) : nullptr;
    for (const FactOverrides* overrides : {gun ? &gun->facts : nullptr, formation_ ? &formation_->facts : nullptr}) {
        if (overrides && overrides->contains(fact)) {
            return overrides->at(fact);
        }
    }
    return ruleset_.facts[fact].rule;
}

Value PieceScope::fact(std::size_t index, const FactRule* rule) const {
    return remembered(index, [&] {
        Value result = (rule ? *rule : rule_for(index)).is.value(*this);
        if (const FactType type = ruleset_.facts[index].type; result.known && type != FactType::Number) {
            result = type == FactType::Boolean ? Value::truth(result.is_true()) : Value::length(result.number);
        }
        return result;
    });
}

std::string_view PieceScope::choice(const Attribute& declared) const {
    if (!record_) {
        return {};
    }
    const auto* given = std::get_if<std::string>(record_->find(declared.id));
    return given ? *given : declared.usual_choice;
}

Value PieceScope::attribute(const Attribute& declared) const {
    const Datum* given = record_ && !declared.is_worded() ? record_->find(declared.id) : nullptr;
    const auto* flag = std::get_if<bool>(given);
    const auto* number = std::get_if<double>(given);
    if (const auto plain = flag ? std::optional(*flag ? 1.0 : 0.0) : number ? std::optional(*number) : std::nullopt) {
        return declared.type == ValueType::Length ? Value::length(*plain) : Value::of(*plain);
    }
    if (!given && !declared.is_worded() && declared.usual.constant() == 0 && declared.type != ValueType::Length) {
        return {};
    }
    const auto from_last = static_cast<std::size_t>(&ruleset_.attributes.back() - &declared);
    const std::size_t first = ruleset_.facts.size() + ruleset_.values.size() + ruleset_.tables.size();
    return remembered(first + from_last, [&] {
        if (declared.is_worded()) {
            return Value::truth(!choice(declared).empty());
        }
        const Value result = given ? Value::truth(record_->is_set(declared.id)) : declared.usual.value(*this);
        return result.known && declared.type == ValueType::Length ? Value::length(result.number) : result;
    });
}

std::string PieceScope::label() const {
    if (own_piece()) {
        return own_piece()->label();
    }
    return world_ ? world_->battle.name_of(*subject_) : messages::nobody().display();
}

std::string PieceScope::word(Word which) const {
    if (which == Word::Name) {
        return label();
    }
    if (which == Word::Race && own_piece() && !own_piece()->race.empty()) {
        return ruleset_.races.name_of(own_piece()->race);
    }
    if (!unit_) {
        return {};
    }
    const GunState* gun = gun_state_of(ruleset_, *unit_);
    switch (which) {
    case Word::Type:
        return ruleset_.types.name_of(unit_->type);
    case Word::Race:
        return unit_->kind.empty() ? "such" : unit_->kind;
    case Word::Formation:
        return formation_ ? formation_->name : "formation";
    default:
        return gun ? gun->name : "";
    }
}

Message PieceScope::say(const Sentence& sentence) const {
    std::string pattern;
    std::vector<Argument> arguments;
    const auto fill = [&](std::string name, Argument::Value value) {
        name = name.empty() ? fmt::format("value{}", arguments.size() + 1) : name;
        pattern += '{' + name + '}';
        if (std::ranges::count(arguments, name, &Argument::name) == 0) {
            arguments.push_back({std::move(name), std::move(value)});
        }
    };
    for (const auto& part : sentence.parts) {
        if (const auto* text = std::get_if<std::string>(&part)) {
            for (const char c : *text) {
                pattern.append(c == '{' ? 2 : 1, c);
            }
        } else if (const auto* which = std::get_if<Word>(&part)) {
            fill(std::string(spelling(*which)), word(*which));
        } else if (const auto* relation = std::get_if<Relation>(&part)) {
            fill(std::string(spelling(*relation)), related(*relation).label());
        } else if (const auto* held = std::get_if<AttributeIndex>(&part)) {
            const Attribute& declared = ruleset_.attributes[held->index];
            fill({}, declared.choices.name_of(owner(declared.of).choice(declared)));
        } else {
            const auto& number = std::get<Sentence::Number>(part);
            const Value result = number.value.value(*this);
            if (result.known && number.is_length) {
                fill({}, Measured{result.number});
            } else {
                fill({}, result.known ? format_number(result.number) : "?");
            }
        }
    }
    return {std::move(pattern), std::move(arguments)};
}

const Condition* PieceScope::broken(const Conditions& conditions) const {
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

std::optional<double> whole_move(const PieceScope& scope) {
    const MovementRules& movement = scope.ruleset().movement;
    const bool is_character = scope.subject() && scope.subject()->holder == Holder::Character;
    if (is_character && !movement.characters) {
        return std::nullopt;
    }
    const Value allowance = (is_character ? movement.characters->allowance : movement.allowance).value(scope);
    return allowance.known ? std::optional(allowance.is_true() ? std::max(0.0, allowance.number) : 0) : std::nullopt;
}

Finding finding_on(const Piece& piece, std::string_view code, Message message, std::optional<Citation> citation,
                   Severity severity) {
    return {code, severity, {piece.id}, std::move(message), std::move(citation)};
}

Message explained(const Ruleset& ruleset, const expr::Error& error) {
    const auto* unknown = dynamic_cast<const expr::Unknown*>(&error);
    if (!unknown || unknown->missing == expr::no_symbol) {
        return Message::plain(error.what());
    }
    const Meaning& meaning = ruleset.meanings[unknown->missing];
    if (const auto* table = std::get_if<TableIndex>(&meaning)) {
        return messages::blank_in_table(ruleset.tables[table->index].name);
    }
    if (const auto* blank = std::get_if<BlankIndex>(&meaning)) {
        return messages::value_not_given(ruleset.blanks[blank->index].name);
    }
    if (const auto* held = std::get_if<AttributeIndex>(&meaning)) {
        return messages::value_not_given(ruleset.attributes[held->index].name);
    }
    if (const auto* question = std::get_if<QueryOf>(&meaning)) {
        return is_about_places(question->query) ? messages::battle_lacks(question->id) : Message::plain(error.what());
    }
    const auto* fact = std::get_if<FactIndex>(&meaning);
    return messages::value_not_given(fact ? ruleset.facts[fact->index].name
                                          : ruleset.values[std::get<ValueIndex>(meaning).index].name);
}

Finding rule_failure(const Ruleset& ruleset, const Piece& piece, const expr::Error& error) {
    return finding_on(piece, code::rule_failed, messages::rule_failed(piece, explained(ruleset, error)));
}

} // namespace sandtable::rules
