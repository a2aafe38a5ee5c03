#include "ruleset_doubts.hpp"

#include "io/ruleset/ruleset_uses.hpp"
#include "sandtable/expr/dice.hpp"

#include <fmt/format.h>

namespace sandtable::io {
namespace {

/// A number that was written with no unit.
std::optional<double> unitless(const Json& json) {
    if (const auto* text = json.as<std::string>()) {
        const auto number = parse_length(*text, LengthUnit::Millimetre);
        return number != parse_length(*text, LengthUnit::Inch) ? number : std::nullopt;
    }
    return json.as<double>() ? std::optional(*json.as<double>()) : std::nullopt;
}

bool out_of_reach(const Test& test, const Attribute* level, double total) {
    for (const TestModifier& modifier : test.modifiers) {
        total -= std::max(0.0, modifier.value.constant().value_or(limits::whole_number));
    }
    const auto dice = expr::Dice::parse(test.dice);
    return dice && (!level || level->spare) && test.times.constant() == 1 && !test.score && !test.total &&
           dice->highest() < total;
}

/// The name, if it is one that only a battle around the piece can answer.
std::string_view name_in_battle(const Meaning& meaning) {
    if (const auto* variable = std::get_if<Variable>(&meaning); variable && *variable >= Variable::Turn) {
        return spelling(*variable);
    }
    if (const auto* question = std::get_if<QueryOf>(&meaning); question && question->query >= Query::With) {
        return spelling(question->query);
    }
    if (const auto* relation = std::get_if<Relation>(&meaning); relation && *relation != Relation::Self) {
        return spelling(*relation);
    }
    return std::holds_alternative<Group>(meaning) ? spelling(std::get<Group>(meaning)) : "";
}

class Doubter {
public:
    Doubter(Doubts& doubts, const Reading& reading, const Json& root, const Ruleset& ruleset)
        : doubts_(doubts), reading_(reading), root_(root), ruleset_(ruleset), names_(ruleset) {}

    void add_all() {
        misspelt_entries();
        if (ruleset_.unit != LengthUnit::Millimetre) {
            bare_distances();
            bare_numbers();
        }
        unread_traits();
        names_out_of_place();

        for (const Test& test : ruleset_.tests) {
            twin_results(test);
            missing_target(test);
        }
        endless_disorder();
    }

private:
    void misspelt_entries() {
        for (const Amendment& change : reading_.amendments) {
            const auto was_moved = [&](const Relocation& moved) {
                return moved.path.starts_with(change.place.path + '.');
            };
            const bool migrated = change.place.path.find(".effects.") != std::string::npos
                                      ? std::ranges::any_of(reading_.relocations, was_moved)
                                      : change.key.ends_with("_allowance") || change.place.path == "test";
            if (change.kind == Amendment::Kind::Adds && change.resembles && change.position.file == 0 && !migrated &&
                reading_.entries.contains(change.position) && !change.is.find("note")) {
                doubts_.add(
                    change.place,
                    fmt::format(R"(this adds a new entry and changes none; did you mean "{}"?{})", *change.resembles,
                                change.is.as<Json::Object>() ? R"( If it is meant to be new, give it a "note".)" : ""));
            }
        }
    }

    void doubt_unit(const Problem& place, double number) {
        doubts_.add(place, fmt::format(R"(with no unit this is millimetres; did you mean "{} {}"?)", number,
                                       symbol_of(ruleset_.unit)));
    }

    /// Whether a number would be nearer to a length of the same kind if it were in the game's unit.
    [[nodiscard]] bool lacks_unit(std::optional<double> number, double like) const {
        return number > 0 && like > *number * std::sqrt(millimetres_in(ruleset_.unit));
    }

    void bare_distances() {
        for (const auto& [keys, least_likely] :
             std::initializer_list<std::pair<Ids, double>>{{{"command", "brigade", "unit_distance"}, 25},
                                                           {{"command", "brigade", "leader_distance"}, 25},
                                                           {{"command", "radius", "distance"}, 25},
                                                           {{"movement", "allowance"}, 25},
                                                           {{"minimum_gap", "distance"}, 5}}) {
            if (const auto length = unitless(*site_at(root_, keys).json); length > 0 && length < least_likely) {
                doubt_unit(doubts_.place_of(keys), *length);
            }
        }
        for (const Amendment& change : reading_.amendments) {
            const auto* was = change.was.as<std::string>();
            const auto length =
                was && !unitless(change.was) ? parse_length(*was, LengthUnit::Millimetre) : std::nullopt;
            if (length && change.position.file == 0 && lacks_unit(unitless(change.is), *length)) {
                doubt_unit(change.place, *unitless(change.is));
            }
        }
        std::map<std::string, double> lengths;
        for_each_trait([&](const Ids& keys, expr::Value value) {
            if (value.slack > 0) {
                lengths.try_emplace(keys.back(), value.number);
            }
        });
        for_each_trait([&](const Ids& keys, expr::Value value) {
            const Json& written = *site_at(root_, keys).json;
            if (written.position.file == 0 && lengths.contains(keys.back()) &&
                lacks_unit(unitless(written), lengths.at(keys.back()))) {
                doubt_unit(doubts_.place_of(keys), value.number);
            }
        });
    }

    void bare_numbers() {
        for (const Formula& formula : reading_.formulas) {
            if (formula.position.file != 0) {
                continue;
            }
            if (const auto bare = names_.bare_length(formula.expression)) {
                doubt_unit(formula.place, *bare);
            } else if (formula.is_distance && !names_.is_length(formula.expression)) {
                doubts_.add(formula.place,
                            fmt::format(R"(nothing in this has a unit, so it is millimetres; multiply it by "1 {}")",
                                        symbol_of(ruleset_.unit)));
            }
        }
    }

    void for_each_trait(const std::function<void(const Ids&, expr::Value)>& visit) const {
        for_each_trait_holder(ruleset_, [&](const char* collection, const std::string& id, const Traits& traits) {
            for (const auto& [trait, value] : traits) {
                visit({collection, id, "traits", trait}, value);
            }
        });
    }

    void unread_traits() {
        for_each_trait([&](const Ids& keys, expr::Value /*value*/) {
            if (site_at(root_, keys).json->position.file == 0 && !ruleset_.reads(QueryOf{Query::Trait, keys.back()})) {
                doubts_.add(keys, "no expression reads this trait");
            }
        });
    }

    /// A formation is judged with no battle around it, and distances before anyone's command is known.
    void names_out_of_place() {
        const auto needs_battle = [](const Meaning& meaning) { return !name_in_battle(meaning).empty(); };
        for (const Formation& formation : ruleset_.formations) {
            for (const auto& [key, conditions] :
                 {std::pair("allow", &formation.allow), {"require", &formation.require}}) {
                for (const Condition& condition : *conditions) {
                    const Ids keys{"formations", formation.id, key, condition.id, "that"};
                    const bool own = site_at(root_, keys).json->position.file == 0;
                    if (const Meaning* used = own ? names_.find_use(condition.that, needs_battle) : nullptr) {
                        doubts_.add(keys,
                                    fmt::format(R"({} is not known here, as a formation is judged by the unit alone; )"
                                                R"(put this rule under "warn" or "findings")",
                                                name_in_battle(*used)));
                    }
                }
            }
        }
        const auto is_control = [](const Meaning& meaning) {
            return meaning == Meaning(Variable::Controlled) || meaning == Meaning(Variable::Directed) ||
                   meaning == Meaning(Relation::Leader);
        };
        for (const Formula& formula : reading_.formulas) {
            const bool of_command = formula.is_distance && formula.place.path.starts_with("command.");
            if (const Meaning* used = of_command ? names_.find_use(formula.expression, is_control) : nullptr) {
                doubts_.add(formula.place,
                            fmt::format("{} is not known here, as it rests on this distance", name_in_battle(*used)));
            }
        }
    }

    void twin_results(const Test& test) {
        using Bound = std::optional<double>;
        std::map<std::pair<Bound, Bound>, std::string> bands;
        for (const TestResult& result : test.results) {
            const std::pair<Bound, Bound> band{result.at_least ? result.at_least->constant() : -unbounded,
                                               result.at_most ? result.at_most->constant() : unbounded};
            if (band.first && band.second && *band.first > *band.second) {
                doubts_.add(Ids{"tests", test.id, "results", result.id},
                            R"("at_least" is more than "at_most", so this never applies)");
            }
            if (!result.when && band.first && band.second && !bands.try_emplace(band, result.id).second) {
                doubts_.add(
                    Ids{"tests", test.id, "results", result.id},
                    fmt::format(R"(this has the same "at_least" as {}, so one of them never applies)", bands[band]));
            }
        }
        const auto& reform = ruleset_.reform;
        if (reform && reform->pass && reform->test == test.id &&
            out_of_reach(test, ruleset_.attributes.find(test.level), *reform->pass)) {
            doubts_.add(Ids{"reform", "pass"}, "the test's dice and modifiers can never total this");
        }
    }

    void missing_target(const Test& test) {
        const auto look_through = [&](const Effects& effects, const Ids& keys) {
            for (const Effect& effect : effects) {
                if (test.target == TestTarget::None && !test.opposed &&
                    effect.on == decltype(effect.on)(Relation::Target)) {
                    Ids place = keys;
                    place.insert(place.end(), {"effects", effect.id, "on"});
                    doubts_.add(place, R"(this test names no target; give it "target": "enemy" or "friend")");
                }
            }
        };
        look_through(test.effects, {"tests", test.id});
        for (const TestResult& result : test.results) {
            look_through(result.effects, {"tests", test.id, "results", result.id});
        }
    }

    void endless_disorder() {
        const auto set_by = [&](const Effect& effect) -> const effect::Set* {
            const auto* set = std::get_if<effect::Set>(&effect.does);
            const Attribute* state = set ? ruleset_.attributes.find(set->state) : nullptr;
            return state && state->means == StateMeaning::Disorder && state->lapses.empty() ? set : nullptr;
        };
        std::optional<Ids> cause;
        bool ends = ruleset_.reform.has_value();
        const auto look_through = [&](const Effects& effects, const Ids& keys) {
            for (const Effect& effect : effects) {
                const effect::Set* set = set_by(effect);
                ends |= set && (!set->number || set->number->constant() != 1);
                cause = set && !cause ? keys : cause;
            }
        };
        for (const Event& event : ruleset_.events) {
            look_through(event.effects, {"events", event.id});
        }
        for (const Test& test : ruleset_.tests) {
            for (const TestResult& result : test.results) {
                look_through(result.effects, {"tests", test.id, "results", result.id});
            }
        }
        for (const Order& order : ruleset_.orders) {
            look_through(order.effects, {"orders", order.id});
        }
        for (const Phase& phase : ruleset_.phases) {
            look_through(phase.effects, {"phases", phase.id});
            look_through(phase.afterwards, {"phases", phase.id});
        }
        if (cause && !ends) {
            doubts_.add(*cause, R"(nothing ends this disorder: add a "reform" section)");
        }
    }

    Doubts& doubts_;
    const Reading& reading_;
    const Json& root_;
    const Ruleset& ruleset_;
    OwnNames names_;
};

} // namespace

Site site_at(const Json& root, const Ids& keys) {
    Site site{&root};
    for (const std::string& key : keys) {
        if (const Json* inner = site.json->find(key)) {
            site = {inner, site.path + (site.path.empty() ? "" : ".") + key};
        }
    }
    return site;
}

void Doubts::add(Problem place, std::string message) {
    place.message = std::move(message);
    if (all_.size() < limits::findings && std::ranges::count(all_, place) == 0) {
        all_.push_back(std::move(place));
    }
}

Problem Doubts::place_of(const Ids& keys) const {
    const Site site = site_at(root_, keys);
    return reading_.problem(site.json->position, site.path, {});
}

std::vector<Problem> doubts_about(const Reading& reading, const Json& root, const Ruleset& ruleset) {
    Doubts doubts(reading, root);
    Doubter(doubts, reading, root, ruleset).add_all();
    add_doubts_about_play(doubts, reading, root, ruleset);
    return doubts.all();
}

} // namespace sandtable::io
