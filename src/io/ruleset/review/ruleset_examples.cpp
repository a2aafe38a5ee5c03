#include "ruleset_examples.hpp"

#include "io/battle/action_json.hpp"
#include "io/battle/pieces_json.hpp"
#include "io/battle/setting_json.hpp"
#include "io/ruleset/ruleset_terms.hpp"
#include "sandtable/io/report_json.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/check.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/battle/scenario_json.hpp"
#include "sandtable/rules/remarks.hpp"
#include <set>
#include <utility>

namespace sandtable::io {
namespace {

constexpr std::string_view home_side = "red";
constexpr std::array whole_battle_keys{"turn", "phase", "acting", "over", "winner", "battle", "decision", "objectives"};

/// Gives each piece of a list the id and the side that an example may leave out.
void complete_pieces(Json* list, std::string_view prefix) {
    auto* pieces = list ? std::get_if<Json::Array>(&list->value) : nullptr;
    for (std::size_t i = 0; pieces && i < pieces->size(); ++i) {
        Json& piece = (*pieces)[i];
        const auto supply = [&](const char* key, Json value) {
            if (piece.as<Json::Object>() && (!piece.find(key) || piece.find(key)->is_null())) {
                value.position = piece.position;
                piece.erase(key);
                piece.add(key, std::move(value));
            }
        };
        supply("id", fmt::format("{}{}", prefix, i + 1));
        supply("side", home_side);
    }
}

bool meets_expectation(const Json& found, const Json& expected) {
    if (const auto* number = found.as<double>()) {
        const auto* text = expected.as<std::string>();
        const auto wanted = text                    ? parse_length(*text, LengthUnit::Millimetre)
                            : expected.as<double>() ? std::optional(*expected.as<double>())
                                                    : std::nullopt;
        return wanted && std::abs(*wanted - *number) < 1e-3;
    }
    return json_text(found) == json_text(expected);
}

/// One example, from its text to its result.
class ExampleRun {
public:
    ExampleRun(Reading& reading, const std::shared_ptr<const Ruleset>& ruleset) : reading_(reading), game_{ruleset} {
        game_.battle.sides = {Side{std::string(home_side)}, Side{"blue"}};
    }

    ExampleResult run(const std::string& id, const Field& field) {
        result_ = {id, field.problem({})};
        const std::size_t known = reading_.problems.size();
        field.object([&](Fields& keys) {
            keys.set("name", result_.name, &Field::text);
            static_cast<void>(keys["order"].angle());
            static_cast<void>(Terms::citation(keys));
            if (const Field sides = keys["sides"]) {
                game_.battle.sides = read_sides(sides, *game_.ruleset);
                refuse_extras(sides, std::vector<Shared<Side>>(game_.battle.sides.begin(), game_.battle.sides.end()));
            }
            static_cast<Forces&>(game_.battle) = read_forces(keys, *game_.ruleset, game_.battle);
            game_.battle.terrain = read_terrain(keys["terrain"], *game_.ruleset);
            game_.battle.scenario = read_scenario(keys["scenario"]);
            respell_arrivals(game_.battle);
            refuse_extras(keys["units"], game_.battle.units);
            refuse_extras(keys["characters"], game_.battle.characters);
            const Script actions = read_script(keys["actions"], *game_.ruleset);
            const Field expect = keys.need("expect");
            if (reading_.problems.size() == known) {
                judge(expect, actions);
            }
        });
        for (Problem& key : std::exchange(reading_.unknown_keys, {})) {
            reading_.fail(std::move(key));
        }
        if (reading_.problems.size() > known) {
            result_.failures.assign(reading_.problems.begin() + static_cast<std::ptrdiff_t>(known),
                                    reading_.problems.end());
        }
        return std::move(result_);
    }

private:
    /// A battle keeps the keys that it does not know; in an example they are mistakes.
    template <class T>
    void refuse_extras(const Field& list, const std::vector<Shared<T>>& pieces) {
        const std::vector<Field> fields = pieces.empty() ? std::vector<Field>() : list.items();
        for (std::size_t i = 0; i < pieces.size(); ++i) {
            for (const Extra& extra : pieces[i]->extras) {
                const auto& members = *fields[i].json().as<Json::Object>();
                const Position place = std::ranges::find(members, extra.path.front(), &Member::key)->position;
                reading_.fail(reading_.problem(
                    place, fmt::format("{}.{}", fields[i].problem({}).path, fmt::join(extra.path, ".")),
                    extra.hint.empty() ? fmt::format("unknown key \"{:.80}\"", extra.path.back())
                                       : unknown_name("key", extra.path.back(), {extra.hint})));
            }
        }
    }

    /// False if the example cannot go on.
    bool play(const Script& script, const Field& refused) {
        const auto* reason = refused ? refused.json().as<std::string>() : nullptr;
        const bool expect_refusal = reason || refused.boolean();
        for (std::size_t i = 0; i < script.steps.size(); ++i) {
            Outcome outcome = sandtable::play::run_script(game_, {script.steps[i]}, 0).outcome;
            if (auto* applied = std::get_if<Applied>(&outcome)) {
                game_ = {applied->ruleset ? applied->ruleset : game_.ruleset, std::move(applied->battle)};
                continue;
            }
            const Refusal& refusal = std::get<Refusal>(outcome);
            Problem problem = script.places[i];
            problem.message = refusal.message.text(game_.ruleset->unit);
            if (refusal.kind == Refusal::Kind::Invalid) {
                reading_.fail(std::move(problem));
                return false;
            }
            if (expect_refusal && i + 1 == script.steps.size()) {
                if (reason && problem.message.find(*reason) == std::string::npos) {
                    result_.failures.push_back(refused.problem("it is refused for another reason: " + problem.message));
                }
                return true;
            }
            problem.message.insert(0, "the rules refuse this: ");
            result_.failures.push_back(std::move(problem));
            return false;
        }
        if (expect_refusal) {
            result_.failures.push_back(refused.problem("expected the last action to be refused, but it was not"));
        }
        return true;
    }

    void judge(const Field& expect, const Script& actions) {
        expect.object([&](Fields& keys) {
            const Field legal = keys["legal"];
            const Field findings = keys["findings"];
            const Field units = keys["units"];
            const Field characters = keys["characters"];
            const Field sides = keys["sides"];
            for (const char* key : whole_battle_keys) {
                static_cast<void>(keys[key]);
            }
            if (expect.members().empty()) {
                expect.fail(R"(expects nothing; give such as "legal", "findings", "refused" or "units")");
            }
            const Ids ids = game_.battle.piece_ids();
            if (!play(actions, keys["refused"])) {
                return;
            }
            const Report report = rules::check(*game_.ruleset, game_.battle);
            judge_verdict(report, legal, findings);
            Json written = parse_json(report_json(game_, report), {});
            for (std::size_t i = 0; i < report.units.size(); ++i) {
                std::get<Json::Array>(written.find("units")->value)[i].add(
                    "allowance", rules::move_allowance(*game_.ruleset, game_.battle, report, i));
            }
            judge_entries(*written.find("units"), units, "unit", ids);
            judge_entries(*written.find("characters"), characters, "character", ids);
            judge_entries(*written.find("sides"), sides, "side", {});
            for (const char* key : whole_battle_keys) {
                compare_key(keys, expect, key, *written.find(key));
            }
        });
    }

    void judge_entries(const Json& list, const Field& expectations, std::string_view what, const Ids& at_first) {
        const Json::Array& entries = *list.as<Json::Array>();
        Ids ids(entries.size());
        std::ranges::transform(entries, ids.begin(),
                               [](const Json& entry) { return *entry.find("id")->as<std::string>(); });
        for (const auto& [id, expected] : expectations.members()) {
            const bool present = has(ids, id);
            if (!present && (!has(at_first, id) || game_.battle.piece(id))) {
                expected.fail(unknown_name(what, id, ids));
            } else if (datum_of(expected.json()) == Datum("gone")) {
                if (present) {
                    result_.failures.push_back(
                        expected.problem(fmt::format("expected the {} to be gone, but it is not", what)));
                }
            } else if (present) {
                compare(entries[std::ranges::find(ids, id) - ids.begin()], expected);
            } else {
                result_.failures.push_back(
                    expected.problem(fmt::format("expected a {}, but there is no longer one", what)));
            }
        }
    }

    void judge_verdict(const Report& report, const Field& legal, const Field& findings) {
        std::set<std::string> found;
        for (const Finding& finding : report.findings) {
            found.emplace(finding.code);
        }
        const std::string first = found.empty() ? "" : ": " + report.findings[0].message.text(game_.ruleset->unit);
        if (legal && legal.boolean() != report.legal()) {
            result_.failures.push_back(legal.problem(report.legal() ? "expected an error, but it is legal"
                                                                    : "expected it to be legal" + first));
        }
        const Ids written = findings.ids();
        const std::set<std::string> expected(written.begin(), written.end());
        const auto in_words = [](const std::set<std::string>& codes) {
            return codes.empty() ? "no finding" : listed({codes.begin(), codes.end()});
        };
        if (findings && expected != found) {
            result_.failures.push_back(findings.problem(
                fmt::format("expected {}, but found {}{}", in_words(expected), in_words(found), first)));
        }
    }

    void compare(const Json& found, const Field& expected) {
        const auto* members = found.as<Json::Object>();
        if (!members) {
            if (!meets_expectation(found, expected.json())) {
                result_.failures.push_back(
                    expected.problem(fmt::format("expected {:.80}, but found {:.80}", on_one_line(expected.json()),
                                                 as_found(found, expected.json()))));
            }
            return;
        }
        expected.object([&](Fields& keys) {
            for (const Member& member : *members) {
                compare_key(keys, expected, member.key, member.value);
            }
        });
    }

    /// A number is a length if it was expected as one.
    [[nodiscard]] std::string as_found(const Json& found, const Json& expected) const {
        const auto* number = found.as<double>();
        const auto* text = expected.as<std::string>();
        return number && text && parse_length(*text, LengthUnit::Millimetre)
                   ? format_exact_length(*number, game_.ruleset->unit)
                   : on_one_line(found);
    }

    void compare_key(Fields& keys, const Field& expected, std::string_view key, const Json& found) {
        if (const Field field = keys[key]) {
            compare(found, field);
        } else if (keys.mentions(key) && !found.is_null()) {
            result_.failures.push_back(
                expected.problem(fmt::format("expected no {}, but found {:.80}", key, on_one_line(found))));
        }
    }

    Reading& reading_;
    Game game_;
    ExampleResult result_;
};

} // namespace

std::vector<ExampleResult> run_examples(Reading& reading, const Json& flattened,
                                        const std::shared_ptr<const Ruleset>& ruleset) {
    const Json* written = flattened.find("examples");
    if (!written) {
        return {};
    }
    Json root;
    root.add("examples", *written);
    if (auto* examples = std::get_if<Json::Object>(&root.find("examples")->value)) {
        for (Member& example : *examples) {
            complete_pieces(example.value.find("units"), "u");
            complete_pieces(example.value.find("characters"), "c");
        }
    }
    std::vector<ExampleResult> results;
    Field(reading, root).object([&](Fields& keys) {
        for (const auto& [id, field] : Terms::in_order(keys["examples"])) {
            results.push_back(ExampleRun(reading, ruleset).run(id, field));
        }
    });
    return results;
}

} // namespace sandtable::io
