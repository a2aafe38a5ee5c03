#include "sandtable/io/ruleset_review.hpp"

#include "ruleset_examples.hpp"
#include "ruleset_source.hpp"
#include "sandtable/expr/dice.hpp"
#include "sandtable/rules/sampling.hpp"

#include <fmt/format.h>

namespace sandtable::io {
namespace {

/// A value of the flattened document, with the path to it.
struct Site {
    const Json* json = nullptr;
    std::string path;
};

Site site_at(const Json& root, const Ids& keys) {
    Site site{&root};
    for (const std::string& key : keys) {
        if (const Json* inner = site.json->find(key)) {
            site = {inner, site.path + (site.path.empty() ? "" : ".") + key};
        }
    }
    return site;
}

/// Where an expression is written, by itself or as a gap in a sentence.
std::optional<Site> site_of_expression(const Site& within, const std::string& expression) {
    if (const auto* text = within.json->as<std::string>()) {
        const bool here = *text == expression || text->find("{" + expression + "}") != std::string::npos ||
                          text->find("{length:" + expression + "}") != std::string::npos;
        return here ? std::optional(within) : std::nullopt;
    }
    if (const auto* members = within.json->as<Json::Object>()) {
        for (const Member& member : *members) {
            const Site inner{&member.value, within.path + (within.path.empty() ? "" : ".") + member.key};
            if (auto found = site_of_expression(inner, expression)) {
                return found;
            }
        }
    }
    return std::nullopt;
}

void add_trials(RulesetReview& review, const Reading& reading, const Json& root, const Ruleset& ruleset) {
    const rules::SamplingResult result = rules::test_on_samples(ruleset);
    const auto at = [&](const Site& site, std::string message) {
        return reading.problem(site.json->position, site.path, std::move(message));
    };
    for (const rules::FailedExpression& failure : result.failures) {
        std::optional<Site> site;
        for (const Ids& keys : {failure.rule, Ids{"values"}, Ids{"facts"}, Ids{}}) {
            site = site ? site : site_of_expression(site_at(root, keys), failure.text);
        }
        review.errors.push_back(
            at(site.value_or(site_at(root, failure.rule)),
               fmt::format("the result of \"{:.80}\" is not a number for {}; does it divide by zero?{}", failure.text,
                           failure.unit,
                           failure.text.find("sqrt") == std::string::npos ? "" : " Or take the root of less than 0?")));
    }
    const auto warn = [&](const char* collection, const Ids& ids, const char* message) {
        for (const std::string& id : ids) {
            review.warnings.push_back(at(site_at(root, {collection, id}), message));
        }
    };
    warn("races", result.leaderless_races, R"(nobody can lead this race: list its leaders' races in "follows")");
    warn("formations", result.unusable_formations,
         R"(nobody may use this formation: its "for" and "allow" rule out every unit that was tried)");
    warn("formations", result.impossible_formations,
         R"(no count can satisfy this formation: its "require" and "except" rule out every one that was tried)");
}

/// A ruleset's own names hide built-in ones, so that a later release cannot change its meaning by adding one.
void refuse_hiding_names(RulesetReview& review, const Reading& reading, const Json& root, const Ruleset& ruleset) {
    const auto built_in = spellings(Variable{});
    Ids taken(built_in.begin(), built_in.end());
    for (const auto& [collection, ids] : {std::pair("facts", ruleset.facts.ids()), {"values", ruleset.values.ids()}}) {
        for (const std::string& id : ids) {
            if (std::ranges::count(taken, normal_id(id), normal_id) > 0) {
                const Site site = site_at(root, {collection, id});
                review.errors.push_back(
                    reading.problem(site.json->position, site.path,
                                    "this name already means something in expressions; choose another"));
            }
            taken.push_back(id);
        }
    }
}

bool out_of_reach(const TestRules& test, int total) {
    for (const TestModifier& modifier : test.modifiers) {
        total -= std::max(0, modifier.value);
    }
    const auto dice = expr::Dice::parse(test.dice);
    return dice && test.level_name.empty() && dice->ways_to_reach(total) == 0;
}

/// What is allowed but is hardly ever meant.
void add_doubts(RulesetReview& review, const Reading& reading, const Json& root, const Ruleset& ruleset) {
    const auto doubt = [&](const Ids& keys, std::string message) {
        const Site site = site_at(root, keys);
        review.warnings.push_back(reading.problem(site.json->position, site.path, std::move(message)));
    };
    for (const auto& [keys, least_likely] :
         std::initializer_list<std::pair<Ids, double>>{{{"command", "brigade", "unit_distance"}, 25},
                                                       {{"command", "brigade", "leader_distance"}, 25},
                                                       {{"command", "radius", "distance"}, 25},
                                                       {{"movement", "allowance"}, 25},
                                                       {{"minimum_gap", "distance"}, 5}}) {
        const Json& written = *site_at(root, keys).json;
        const auto* text = written.as<std::string>();
        const bool bare = text && parse_length(*text, LengthUnit::Millimetre) != parse_length(*text, LengthUnit::Inch);
        const auto length = bare                   ? parse_length(*text, LengthUnit::Millimetre)
                            : written.as<double>() ? std::optional(*written.as<double>())
                                                   : std::nullopt;
        if (length && *length > 0 && *length < least_likely && ruleset.unit != LengthUnit::Millimetre) {
            doubt(keys, fmt::format(R"(with no unit this is millimetres; did you mean "{} {}"?)", *length,
                                    symbol_of(ruleset.unit)));
        }
    }
    const auto unread_traits = [&](const char* collection, const auto& holders) {
        for (const auto& holder : holders) {
            for (const auto& trait : holder.traits) {
                const Ids keys{collection, holder.id, "traits", trait.first};
                const bool inherited = site_at(root, keys).json->position.file != 0;
                if (!inherited &&
                    std::ranges::count(ruleset.meanings, Meaning(QueryOf{Query::Trait, trait.first})) == 0) {
                    doubt(keys, "no expression reads this trait");
                }
            }
        }
    };
    unread_traits("types", ruleset.types);
    unread_traits("races", ruleset.races);
    unread_traits("weapons", ruleset.weapons);
    unread_traits("formations", ruleset.formations);
    if (const auto& test = ruleset.test) {
        for (auto result = test->results.begin(); result != test->results.end(); ++result) {
            if (const auto twin =
                    std::ranges::find(test->results.begin(), result, result->at_least, &TestResult::at_least);
                twin != result) {
                doubt({"test", "results", result->id},
                      fmt::format(R"(this has the same "at_least" as {}, so one of them never applies)", twin->id));
            }
        }
        if (ruleset.reform && ruleset.reform->pass && out_of_reach(*test, *ruleset.reform->pass)) {
            doubt({"reform", "pass"}, "the test's dice and modifiers can never total this");
        }
    }
    const auto disorders = [&](const Event& event) {
        return site_at(root, {"events", event.id}).json->find("disorders");
    };
    if (const auto event = std::ranges::find_if(ruleset.events, disorders);
        event != ruleset.events.end() && !ruleset.reform) {
        doubt({"events", event->id, "disorders"}, R"(nothing ends this disorder: add a "reform" section)");
    }
}

/// Points what went wrong in an inherited rule, or in a misspelt one, at the house rule that caused it.
void blame_amendments(RulesetReview& review, const Reading& reading) {
    for (const Amendment& change : reading.amendments) {
        const std::string guess = change.resembles ? fmt::format(R"(; did you mean "{}"?)", *change.resembles) : "";
        if (change.kind == Amendment::Kind::DeletesNothing) {
            review.warnings.push_back(change.place);
            review.warnings.back().message = "there is nothing of this name to delete" + guess;
        }
        for (Problem& error : review.errors) {
            if (change.kind == Amendment::Kind::Adds && error.path == change.place.path &&
                error.message.ends_with("is missing") && change.resembles) {
                error.message += " from this new entry" + guess;
            } else if (change.kind == Amendment::Kind::Deletes && error.file != change.place.file &&
                       error.message.find("unknown ") != std::string::npos &&
                       error.message.find(fmt::format(R"( "{}")", change.key)) != std::string::npos) {
                const std::string user = std::exchange(error, change.place).path;
                error.message =
                    fmt::format("this is deleted, but the inherited {} still names it; change that too", user);
            }
        }
    }
}

} // namespace

std::size_t RulesetReview::failed_examples() const {
    return examples.size() - std::ranges::count_if(examples, &ExampleResult::passed);
}

RulesetReview review_ruleset(const std::string& text, const QString& path) {
    RulesetReview review;
    Reading reading{.all_problems = true};
    try {
        const Json flattened = flatten_ruleset(reading, text, path, review.files);
        const auto ruleset = read_ruleset(reading, flattened, UnknownKeys::Refuse);
        refuse_hiding_names(review, reading, flattened, *ruleset);
        if (review.errors.empty()) {
            add_trials(review, reading, flattened, *ruleset);
            add_doubts(review, reading, flattened, *ruleset);
        }
        if (review.errors.empty()) {
            review.ruleset = ruleset;
            review.examples = run_examples(reading, flattened, ruleset);
        }
    } catch (const FileError& error) {
        review.errors = error.problems();
    }
    // A duplicate key is noted before a syntax error stops the reading.
    for (const Problem& problem : reading.problems) {
        if (std::ranges::count(review.errors, problem) == 0) {
            review.errors.push_back(problem);
        }
    }
    blame_amendments(review, reading);
    std::ranges::stable_sort(review.errors, {}, [](const Problem& p) { return std::tie(p.file, p.line, p.column); });
    return review;
}

} // namespace sandtable::io
