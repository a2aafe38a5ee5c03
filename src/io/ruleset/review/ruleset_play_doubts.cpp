// Rules of play that are well formed, but could never do anything.
#include "io/ruleset/ruleset_uses.hpp"
#include "ruleset_doubts.hpp"
#include "sandtable/expr/dice.hpp"

#include <fmt/format.h>

namespace sandtable::io {
namespace {

std::string_view built_in_name(const Meaning& meaning) {
    const auto* question = std::get_if<QueryOf>(&meaning);
    return question ? spelling(question->query) : spelling(std::get<Variable>(meaning));
}

bool is_question(const Meaning& meaning, Query query) {
    return std::holds_alternative<QueryOf>(meaning) && std::get<QueryOf>(meaning).query == query;
}

/// Whether only a unit, or in some cases a character, has an answer to it.
bool is_asked_of_pieces(const Meaning& meaning) {
    using enum Query;
    const auto* variable = std::get_if<Variable>(&meaning);
    return (variable && *variable >= Variable::Count && *variable <= Variable::Crewed) ||
           std::ranges::any_of(std::array{Type, Race, Formation, Weapon, Order, On, StandsIn, Inside, WhollyInside},
                               [&](Query query) { return is_question(meaning, query); });
}

/// One effect, with where it is written and whom it is worked out for. That is unset where it could be anybody.
struct PlacedEffect {
    const Effect& effect;
    Ids keys;
    std::optional<Holder> cause;
};

class PlayDoubter {
public:
    PlayDoubter(Doubts& doubts, const Reading& reading, const Json& root, const Ruleset& ruleset)
        : doubts_(doubts), reading_(reading), root_(root), ruleset_(ruleset), names_(ruleset) {}

    void add_all() {
        dice_not_yet_thrown();
        for (const Test& test : ruleset_.tests) {
            for (std::size_t place = 0; place < test.throws(); ++place) {
                const bool is_stage = test.stage(place) && site_at(root_, {"tests", test.id}).json->find("stages");
                idle_throw(test, place,
                           is_stage ? Ids{"tests", test.id, "stages", test.stages[place].id} : Ids{"tests", test.id});
            }
        }
        gather_effects();
        for (const PlacedEffect& each : effects_) {
            idle_effect(each);
        }
        if (ruleset_.victory) {
            asked_of_no_piece(ruleset_.victory->ends, {"victory", "ends"}, Holder::Side);
            asked_of_no_piece(ruleset_.victory->score, {"victory", "score"}, Holder::Side);
        }
        unused_rules();
    }

private:
    void dice_not_yet_thrown() {
        for (const Formula& formula : reading_.formulas) {
            const std::string& path = formula.place.path;
            const auto is_under = [&](std::string_view key) { return path.find(key) != std::string::npos; };
            if (!path.starts_with("tests.") || is_under(".results.") || is_under(".effects") ||
                path.ends_with(".opposed")) {
                continue;
            }
            const bool before_adding = is_under(".modifiers.") || is_under(".allow.") || path.ends_with(".when");
            const auto is_early = [&](const Meaning& meaning) {
                const auto* question = std::get_if<QueryOf>(&meaning);
                const bool of_dice = meaning == Meaning(Variable::Roll) || meaning == Meaning(Variable::Doubles) ||
                                     meaning == Meaning(Variable::Successes) ||
                                     (question && question->query == Query::Showing);
                return (of_dice && !path.ends_with(".total")) || meaning == Meaning(Variable::Total) ||
                       (before_adding && meaning == Meaning(Variable::Added));
            };
            if (const Meaning* used = names_.find_use(formula.expression, is_early)) {
                doubts_.add(formula.place,
                            fmt::format("{} is always 0 here, as it is worked out later", built_in_name(*used)));
            }
        }
    }

    /// Calls `visit` with each name in the expressions that are written under a path.
    template <class Visit>
    void for_each_name_under(const std::string& path, const Visit& visit) const {
        for (const Formula& formula : reading_.formulas) {
            if (formula.place.path.starts_with(path + '.')) {
                for (const expr::Symbol symbol : formula.expression.symbols()) {
                    visit(formula.place, ruleset_.meanings[symbol]);
                }
            }
        }
    }

    void idle_throw(const Test& test, std::size_t place, const Ids& keys) {
        const ThrowRule& rule = test.throw_rule(place);
        const bool is_fixed = rule.times.constant() == 1 && rule.cases.empty();
        const auto dice = rule.cases.empty() ? expr::Dice::parse(rule.dice) : std::nullopt;
        const double kept = rule.keep ? std::abs(rule.keep->constant().value_or(0)) : 0;
        if (dice && is_fixed && kept >= dice->count()) {
            doubts_.add(keys, fmt::format("this keeps {} of {} dice, which is all of them", kept, dice->count()));
        }
        const std::vector<int> faces = dice ? dice->roll([](int sides) { return sides; }) : std::vector<int>();
        const int highest = faces.empty() ? limits::whole_number : std::ranges::max(faces);
        if (rule.score && rule.score->constant() > highest && rule.modifiers.empty() && rule.level.empty()) {
            doubts_.add(keys, fmt::format(R"(no die shows more than {}, so none reaches the "score")", highest));
        }
        for_each_name_under(site_at(root_, keys).path, [&](const Problem& where, const Meaning& meaning) {
            const auto face = is_question(meaning, Query::Showing)
                                  ? expr::Dice::read_faces(std::get<QueryOf>(meaning).id)
                                  : std::nullopt;
            if (!rule.score && (meaning == Meaning(Variable::Missed) || meaning == Meaning(Variable::Successes))) {
                doubts_.add(where, fmt::format(R"({} means nothing without a "score")", built_in_name(meaning)));
            } else if (place == 0 && meaning == Meaning(Variable::Previous)) {
                doubts_.add(where, "previous is 0 in the first stage");
            } else if (face && !face->empty() && face->front() > highest) {
                doubts_.add(where, fmt::format("no die shows more than {}", highest));
            } else if (kept == 1 && meaning == Meaning(Variable::Doubles)) {
                doubts_.add(where,
                            "doubles looks only at the dice that are kept; throw each in a stage, and compare those");
            }
        });
    }

    void gather(const Effects& effects, const Ids& keys, std::optional<Holder> cause, bool of_phase = false) {
        for (const Effect& effect : effects) {
            effects_.push_back({effect, keys, of_phase ? effect.of : cause});
            effects_.back().keys.push_back(effect.id);
        }
    }

    void gather_effects() {
        for (const Event& event : ruleset_.events) {
            gather(event.effects, {"events", event.id, "effects"}, event.of);
            gather(event.contact, {"events", event.id, "contact"}, event.of);
        }
        for (const Test& test : ruleset_.tests) {
            gather(test.effects, {"tests", test.id, "effects"}, test.of);
            for (const TestResult& result : test.results) {
                gather(result.effects, {"tests", test.id, "results", result.id, "effects"}, test.of);
            }
        }
        for (const Phase& phase : ruleset_.phases) {
            gather(phase.effects, {"phases", phase.id, "effects"}, {}, true);
            gather(phase.afterwards, {"phases", phase.id, "afterwards"}, {}, true);
        }
        for (const ChoiceRule& choice : ruleset_.choices) {
            for (const ChoiceOption& option : choice.options) {
                gather(option.effects, {"choices", choice.id, "options", option.id, "effects"}, choice.of);
            }
        }
        for (const Order& order : ruleset_.orders) {
            gather(order.effects, {"orders", order.id, "effects"}, Holder::Unit);
        }
        for (const auto& [activity, rule] : ruleset_.activities) {
            gather(rule.effects, {"actions", std::string(spelling(activity)), "effects"}, Holder::Unit);
        }
        gather(ruleset_.losses.destroyed, {"losses", "destroyed"}, Holder::Unit);
        gather(ruleset_.losses.killed, {"losses", "killed"}, Holder::Character);
        for (const Deck& deck : ruleset_.decks) {
            const std::optional<Holder> drawer = drawer_of(deck);
            for (const DeckCard& card : deck.cards) {
                gather(card.effects, {"decks", deck.id, "cards", card.id, "effects"},
                       card.of == Holder::Battle ? drawer : card.of);
            }
        }
    }

    static bool asks_for(const Effect& effect, const std::string& id, bool is_card) {
        const auto* ask = std::get_if<effect::Ask>(&effect.does);
        return ask && ask->pick.id == id && ask->pick.is_card == is_card;
    }

    static bool is_on_self(const Effect& effect) { return effect.on == decltype(effect.on)(Relation::Self); }

    /// The least holder for whom it is drawn.
    [[nodiscard]] std::optional<Holder> drawer_of(const Deck& deck) const {
        Holder drawer = Holder::Battle;
        for (const PlacedEffect& each : effects_) {
            if (asks_for(each.effect, deck.id, true)) {
                if (!each.cause || !is_on_self(each.effect)) {
                    return std::nullopt;
                }
                drawer = std::min(drawer, *each.cause);
            }
        }
        return drawer;
    }

    /// The greatest holder on which the effect does anything.
    [[nodiscard]] Holder reach_of(const Effect& effect) const {
        const auto holder_of = [&](const auto& catalogue, const std::string& id) {
            return catalogue.find(id) ? catalogue.find(id)->of : Holder::Battle;
        };
        return std::visit(
            [&]<class Deed>(const Deed& deed) {
                if constexpr (requires { deed.state; }) {
                    return std::ranges::max(ruleset_.attributes.find(deed.state)->of);
                } else if constexpr (std::is_same_v<Deed, effect::Owe>) {
                    return holder_of(ruleset_.tests, deed.test);
                } else if constexpr (std::is_same_v<Deed, effect::Raise>) {
                    return holder_of(ruleset_.events, deed.event);
                } else if constexpr (std::is_same_v<Deed, effect::Ask>) {
                    return deed.pick.is_card ? Holder::Battle : holder_of(ruleset_.choices, deed.pick.id);
                } else if constexpr (std::is_same_v<Deed, effect::Lose>) {
                    return Holder::Character;
                } else if constexpr (std::is_same_v<Deed, effect::Activate> || std::is_same_v<Deed, effect::GoFirst>) {
                    return Holder::Side;
                } else if constexpr (std::is_same_v<Deed, effect::Say> || std::is_same_v<Deed, effect::Shuffle> ||
                                     std::is_same_v<Deed, effect::End>) {
                    return Holder::Battle;
                } else {
                    return Holder::Unit;
                }
            },
            effect.does);
    }

    void asked_of_no_piece(const expr::Expression& expression, const Ids& keys, Holder holder) {
        const std::vector<expr::Symbol> symbols = expression.symbols();
        const auto meaning_of = [&](expr::Symbol symbol) -> const Meaning& { return ruleset_.meanings[symbol]; };
        const auto is_other = [](const Meaning& each) {
            return std::holds_alternative<Group>(each) || std::holds_alternative<Relation>(each);
        };
        const auto own = std::ranges::find_if(symbols, is_asked_of_pieces, meaning_of);
        if (holder >= Holder::Side && own != symbols.end() && std::ranges::none_of(symbols, is_other, meaning_of)) {
            doubts_.add(
                keys,
                fmt::format(
                    R"({} is asked of the {} here, and not of a unit; ask it in a group, or in an effect's "only")",
                    built_in_name(meaning_of(*own)), spelling(holder)));
        }
    }

    void idle_effect(const PlacedEffect& placed) {
        const auto& [effect, keys, cause] = placed;
        const auto* move = std::get_if<effect::Move>(&effect.does);
        if (const double length = move && move->distance ? move->distance->constant().value_or(0) : 0;
            length > 0 && length < 5 && ruleset_.unit != LengthUnit::Millimetre && length == std::round(length)) {
            doubts_.add(keys, fmt::format(R"(with no unit this distance is millimetres; did you mean "{} {}"?)", length,
                                          symbol_of(ruleset_.unit)));
        }
        if (!cause) {
            return;
        }
        asked_of_no_piece(effect.when, keys, *cause);
        const auto* group = std::get_if<Group>(&effect.on);
        if (is_on_self(effect) && reach_of(effect) < *cause) {
            doubts_.add(keys,
                        fmt::format(R"(this falls on the {}, where it does nothing; say whom it is "on", such as "{}")",
                                    spelling(*cause), *cause == Holder::Battle ? "units" : "army"));
        } else if (*cause == Holder::Battle && group && (*group == Group::Army || *group == Group::Friends)) {
            doubts_.add(keys, R"(the battle is on no side; put this "on" the "units", or have a side draw or test)");
        }
    }

    /// In free play the umpire can turn to any of them.
    void unused_rules() {
        if (ruleset_.phases.empty()) {
            return;
        }
        const auto is_asked = [&](const std::string& id, bool is_card) {
            return std::ranges::any_of(effects_,
                                       [&](const PlacedEffect& each) { return asks_for(each.effect, id, is_card); });
        };
        for (const Deck& deck : ruleset_.decks) {
            if (!is_asked(deck.id, true) && std::ranges::count(ruleset_.phases, deck.id, &Phase::draws) == 0 &&
                is_own({"decks", deck.id})) {
                doubts_.add(Ids{"decks", deck.id}, R"(no phase "draws" from this deck, and no effect does)");
            }
        }
        for (const ChoiceRule& choice : ruleset_.choices) {
            const auto asks = [&](const Phase& phase) {
                return std::ranges::count(phase.asks, choice.id, &ConditionalId::id) > 0;
            };
            if (!is_asked(choice.id, false) && std::ranges::none_of(ruleset_.phases, asks) &&
                is_own({"choices", choice.id})) {
                doubts_.add(Ids{"choices", choice.id}, R"(no phase "asks" this choice, and no effect does)");
            }
        }
        const bool activates = std::ranges::any_of(effects_, [](const PlacedEffect& each) {
            return std::holds_alternative<effect::Activate>(each.effect.does);
        });
        for (const Phase& phase : ruleset_.phases) {
            const auto is_active = [](const Meaning& meaning) { return meaning == Meaning(Variable::Active); };
            if (!activates && !phase.one_at_a_time && names_.find_use(phase.open_to, is_active)) {
                doubts_.add(Ids{"phases", phase.id, "open_to"},
                            R"(nobody is ever active, as no effect has "activate")");
            }
        }
    }

    [[nodiscard]] bool is_own(const Ids& keys) const { return site_at(root_, keys).json->position.file == 0; }

    Doubts& doubts_;
    const Reading& reading_;
    const Json& root_;
    const Ruleset& ruleset_;
    OwnNames names_;
    std::vector<PlacedEffect> effects_;
};

} // namespace

void add_doubts_about_play(Doubts& doubts, const Reading& reading, const Json& root, const Ruleset& ruleset) {
    PlayDoubter(doubts, reading, root, ruleset).add_all();
}

} // namespace sandtable::io
