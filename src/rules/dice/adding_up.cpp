#include "adding_up.hpp"

#include "sandtable/model/messages/dice.hpp"

namespace sandtable::rules {
namespace {

const ThrowRule& next_throw(const PieceScope& scope) {
    return scope.occasion().test->throw_rule(scope.occasion().stages.size());
}

bool is_named(const ThrowRule& rule, const TestModifier& modifier, const Ids& ids) {
    return std::ranges::any_of(ids, [&](const std::string& id) { return rule.modifiers.match(id) == &modifier; });
}

/// Fills in every line, and then throws for the first whose value is not known.
void add_modifiers(ThrowSheet& sheet, const PieceScope& scope, const ThrowRule& rule, const act::Roll& roll) {
    long long added = sheet.level + roll.bonus;
    std::optional<expr::Symbol> missing;
    const auto note_gap = [&](expr::Value value) {
        if (!value.known && !missing) {
            missing = value.missing;
        }
        return value;
    };
    for (const TestModifier& modifier : rule.modifiers) {
        const bool left_out = is_named(rule, modifier, roll.without);
        const expr::Value shown = modifier.when ? modifier.when->value(scope) : expr::Value();
        ModifierLine line{.modifier = &modifier, .shown = !shown.known || shown.is_true()};
        line.applies = (line.shown || is_named(rule, modifier, roll.modifiers)) && !left_out;
        if (line.applies) {
            note_gap(shown);
            const expr::Value value = note_gap(modifier.value.value(scope));
            line.value = value.known ? std::optional(whole(value.number)) : std::nullopt;
            added += line.value.value_or(0);
        } else if (const auto constant = modifier.value.constant()) {
            line.value = whole(*constant);
        }
        sheet.modifiers.push_back(line);
    }
    sheet.added = whole(static_cast<double>(added));
    if (missing) {
        throw expr::Unknown(*missing);
    }
}

/// Empty where they are not known.
std::string dice_text(const ThrowRule& rule, const PieceScope& scope) {
    for (const DiceCase& each : rule.cases) {
        if (!each.when.holds(scope)) {
            continue;
        }
        std::string text;
        for (const auto& part : each.dice.parts) {
            const auto* number = std::get_if<Sentence::Number>(&part);
            text += number ? std::to_string(whole(number->value(scope))) : std::get<std::string>(part);
        }
        return text;
    }
    return rule.cases.empty() ? rule.dice : std::string();
}

void reroll_and_keep(ThrowSheet& sheet, const ThrowRule& rule, const PieceScope& scope) {
    if (rule.reroll) {
        sheet.dice->roll_again([&](int face) {
            Occasion one_die = scope.occasion();
            one_die.thrown = {face, !sheet.score || face >= *sheet.score ? 1 : 0, {face}};
            return rule.reroll->holds(scope.on_occasion(std::move(one_die)));
        });
    }
    if (const int kept = rule.keep ? whole((*rule.keep)(scope)) : 0;
        kept != 0 && std::abs(kept) < sheet.dice->count()) {
        sheet.dice->keep(kept);
    }
}

/// Where only a total is given, the dice came to that total less what would have been added to them.
MadeThrow throw_with_total(const PieceScope& thrower, const act::Roll& roll) {
    MadeThrow made{.faces = roll.dice, .thrown = {.faces = roll.dice}, .total = *roll.result};
    const ThrowRule& rule = next_throw(thrower);
    ThrowSheet sheet;
    try {
        add_up(sheet, thrower, roll);
    } catch (const expr::Error&) {
        sheet = {}; // A total that is given needs none of the ruleset's values.
    }
    made.sheet.added = sheet.added;
    if (sheet.dice && !roll.dice.empty() && sheet.dice->could_show(roll.dice)) {
        made.thrown = sheet.dice->outcome(roll.dice, sheet.score);
    } else if (!rule.total) {
        (rule.score ? made.thrown.successes : made.thrown.sum) = *roll.result - (rule.score ? 0 : sheet.added);
    }
    return made;
}

/// Takes the faces of one throw from the front of the roll's. Answers false if they are not there.
bool take_faces(MadeThrow& made, const PieceScope& thrower, act::Roll& roll) {
    const ThrowSheet& sheet = made.sheet;
    if (!sheet.problem.empty() || (sheet.needs_dice && !sheet.dice)) {
        return false;
    }
    if (sheet.dice) {
        const std::size_t needed = sheet.dice->faces_needed(roll.dice);
        if (roll.dice.size() < needed || !sheet.dice->could_show(std::span(roll.dice).first(needed))) {
            return false;
        }
        const auto end = roll.dice.begin() + static_cast<std::ptrdiff_t>(needed);
        made.faces.assign(roll.dice.begin(), end);
        roll.dice.erase(roll.dice.begin(), end);
        made.thrown = sheet.dice->outcome(made.faces, sheet.score);
    }
    made.total = total_of(sheet, thrower, made.thrown);
    return true;
}

/// Answers false if the roll has nothing for this throw.
bool make_throw(MadeThrow& made, const PieceScope& thrower, act::Roll& roll, bool is_first) {
    if (roll.result) {
        made = throw_with_total(thrower, roll);
        roll.dice.clear();
        return true;
    }
    try {
        add_up(made.sheet, thrower, roll);
    } catch (const expr::Unknown&) {
        if (is_first || !roll.dice.empty()) {
            throw;
        }
        made.sheet.dice.reset();
        return false; // It is asked for by itself, and can then be given a total.
    }
    if (!roll.successes) {
        return take_faces(made, thrower, roll);
    }
    made.thrown.successes = *roll.successes;
    made.total = total_of(made.sheet, thrower, made.thrown);
    return made.sheet.score && (!made.sheet.dice || *roll.successes <= made.sheet.dice->count());
}

} // namespace

int whole(double number) {
    return static_cast<int>(std::clamp<double>(std::round(number), -limits::whole_number, limits::whole_number));
}

int number_in_test(const Occasion& occasion, Variable name) {
    const std::vector<int>& faces = occasion.thrown.faces;
    switch (name) {
    case Variable::Total:
        return occasion.total;
    case Variable::Added:
        return occasion.added;
    case Variable::Doubles:
        return std::ranges::any_of(faces, [&](int face) { return std::ranges::count(faces, face) > 1; }) ? 1 : 0;
    case Variable::Successes:
        return occasion.thrown.successes;
    case Variable::Previous:
        return occasion.stages.empty() ? 0 : occasion.stages.back();
    case Variable::Missed:
        return occasion.thrown.successes == 0 ? 1 : 0;
    case Variable::Again:
        return occasion.again ? 1 : 0;
    default: // The roll, or the face of the one die that `reroll` is asked about.
        return occasion.thrown.sum;
    }
}

int number_in_test(const Occasion& occasion, const QueryOf& question) {
    if (question.query == Query::Showing) {
        const auto as_id = [](int face) { return std::to_string(face); };
        return static_cast<int>(std::ranges::count(occasion.thrown.faces, question.id, as_id));
    }
    for (std::size_t i = 0; occasion.test && i < std::min(occasion.stages.size(), occasion.test->stages.size()); ++i) {
        if (normal_id(occasion.test->stages[i].id) == question.id) {
            return occasion.stages[i];
        }
    }
    return 0;
}

PieceScope thrower_for(const PieceScope& taker) {
    Occasion occasion = taker.occasion();
    occasion.added = 0;
    occasion.thrown = {};
    const TestStage* stage = occasion.test->stage(occasion.stages.size());
    if (!stage || !stage->by_target) {
        return taker.on_occasion(std::move(occasion));
    }
    occasion.target = taker.subject();
    return taker.related(Relation::Target).on_occasion(std::move(occasion));
}

bool is_thrown(const PieceScope& thrower) {
    const TestStage* stage = thrower.occasion().test->stage(thrower.occasion().stages.size());
    return !stage || stage->when.holds(thrower);
}

void add_up(ThrowSheet& sheet, const PieceScope& thrower, const act::Roll& roll) {
    const ThrowRule& rule = next_throw(thrower);
    const Attribute* level = thrower.ruleset().attributes.find(rule.level);
    sheet.level = roll.level.value_or(level ? whole(thrower.owner(level->of).attribute(*level).number) : 0);
    add_modifiers(sheet, thrower, rule, roll);

    Occasion occasion = thrower.occasion();
    occasion.added = sheet.added;
    const PieceScope summed = thrower.on_occasion(std::move(occasion));
    int times = std::max(0, whole(rule.times(summed)));
    if (times == 0 && !rule.score && !roll.dice.empty() && summed.occasion().test->stages.empty()) {
        times = 1; // A test that needs no dice may be rolled by choice.
    }
    sheet.needs_dice = times > 0;
    const std::string text = roll.thrown.empty() ? dice_text(rule, summed) : roll.thrown;
    if (const auto dice = text.empty() ? std::nullopt : expr::Dice::parse(text, roll.thrown.empty())) {
        sheet.dice = dice->times(times);
        sheet.problem = sheet.dice ? Message() : messages::too_many_dice(expr::Dice::most_dice);
    } else if (sheet.needs_dice && roll.thrown.empty() && !text.empty()) {
        sheet.problem = messages::no_such_dice(text);
    }
    if (rule.score) {
        sheet.score = whole((*rule.score)(summed)) - sheet.added;
    }
    if (sheet.dice) {
        sheet.needs_dice = sheet.dice->count() > 0;
        reroll_and_keep(sheet, rule, summed);
    }
}

int total_of(const ThrowSheet& sheet, const PieceScope& thrower, const expr::Thrown& thrown) {
    if (const std::optional<expr::Expression>& total = next_throw(thrower).total) {
        Occasion occasion = thrower.occasion();
        occasion.added = sheet.added;
        occasion.thrown = thrown;
        return whole((*total)(thrower.on_occasion(std::move(occasion))));
    }
    return sheet.score ? thrown.successes : sheet.added + thrown.sum;
}

Occasion after_throw(const PieceScope& taker, int added, expr::Thrown thrown, int total) {
    Occasion occasion = taker.occasion();
    occasion.added = added;
    occasion.thrown = std::move(thrown);
    occasion.total = total;
    occasion.stages.push_back(total);
    if (const Test& test = *occasion.test; test.total && occasion.stages.size() == test.stages.size()) {
        occasion.total = whole((*test.total)(taker.on_occasion(occasion)));
    }
    return occasion;
}

act::Roll for_later_stages(const act::Roll& roll, const ThrowRule& done) {
    act::Roll later{.modifiers = roll.modifiers, .without = roll.without};
    const auto is_spent = [&](const std::string& id) { return done.modifiers.match(id) != nullptr; };
    std::erase_if(later.modifiers, is_spent);
    std::erase_if(later.without, is_spent);
    return later;
}

Throwing throw_dice(const PieceScope& taker, act::Roll roll) {
    Throwing throwing{.occasion = taker.occasion()};
    bool is_first = true;
    while (throwing.occasion.stages.size() < throwing.occasion.test->throws()) {
        const PieceScope so_far = taker.on_occasion(throwing.occasion);
        const PieceScope thrower = thrower_for(so_far);
        MadeThrow made{.total = number_in_test(throwing.occasion, Variable::Previous),
                       .passed_over = !is_thrown(thrower)};
        if (!made.passed_over) {
            if (!make_throw(made, thrower, roll, is_first)) {
                throwing.next = std::move(made.sheet);
                break;
            }
            is_first = false;
            std::vector<int> faces = std::move(roll.dice);
            roll = for_later_stages(roll, next_throw(thrower));
            roll.dice = std::move(faces);
        }
        made.place = throwing.occasion.stages.size();
        throwing.occasion = after_throw(so_far, made.sheet.added, made.thrown, made.total);
        throwing.made.push_back(std::move(made));
    }
    throwing.finished = throwing.occasion.stages.size() == throwing.occasion.test->throws();
    throwing.spare = std::move(roll.dice);
    return throwing;
}

const TestResult* result_of(const Test& test, const PieceScope& scope) {
    const int total = scope.occasion().total;
    const TestResult* best = nullptr;
    double nearest = unbounded;
    for (const TestResult& result : test.results) {
        const double above = result.at_least ? total - (*result.at_least)(scope) : unbounded;
        const double below = result.at_most ? (*result.at_most)(scope)-total : unbounded;
        if (above < 0 || below < 0) {
            continue;
        }
        if (result.when && result.when->holds(scope)) {
            return &result;
        }
        if (!result.when && (!best || std::min(above, below) < nearest)) {
            best = &result;
            nearest = std::min(above, below);
        }
    }
    return best;
}

} // namespace sandtable::rules
