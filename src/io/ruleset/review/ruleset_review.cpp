#include "sandtable/io/ruleset_review.hpp"

#include "io/ruleset/older/ruleset_migration.hpp"
#include "io/ruleset/ruleset_source.hpp"
#include "ruleset_examples.hpp"
#include "sandtable/io/files.hpp"
#include "sandtable/rules/sampling.hpp"

#include "ruleset_doubts.hpp"
#include <fmt/format.h>

namespace sandtable::io {
namespace {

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

/// Two of a ruleset's names cannot be the same, but one of them may hide a built-in name.
void judge_names(RulesetReview& review, const Reading& reading, const Json& root, const Ruleset& ruleset) {
    using enum Variable;
    Ids taken;
    for (const Variable name :
         {Count,    Formed,   Skirmishers, Files,      Ranks,    FullRanks,   ShortestFile, Front, Frontage,
          Depth,    Open,     Crewed,      Move,       Hidden,   Turn,        DisorderTurn, Moved, ChangedFormation,
          Reformed, Strength, Lost,        Controlled, Directed, NearestEnemy}) {
        taken.emplace_back(spelling(name));
    }
    Ids hideable = all_spellings<Variable>();
    std::erase(hideable, spelling(Variable::CanMove)); // It only stands in for the fact of that name.
    const auto judge = [&](const char* collection, const std::string& id, bool may_hide) {
        const Site site = site_at(root, {collection, id});
        const auto among = [&](const Ids& names) { return std::ranges::count(names, normal_id(id), normal_id) > 0; };
        if (among(taken) && !may_hide) {
            review.errors.push_back(reading.problem(
                site.json->position, site.path, "this name already means something in expressions; choose another"));
        } else if (among(hideable) && site.json->position.file == 0) {
            review.warnings.push_back(
                reading.problem(site.json->position, site.path,
                                "this hides a built-in name of expressions, which then cannot be used"));
        }
        taken.push_back(id);
    };
    for (const Attribute& attribute : ruleset.attributes) {
        if (!may_share_its_name(attribute)) {
            judge(attribute.is_state ? "states" : "stats", attribute.id, true);
        }
    }
    for (const auto& [collection, ids] : {std::pair("facts", ruleset.facts.ids()),
                                          {"values", ruleset.values.ids()},
                                          {"tables", ruleset.tables.ids()}}) {
        for (const std::string& id : ids) {
            judge(collection, id, false);
        }
    }
}

void add_inheritance(RulesetReview& review) {
    try {
        review.inherited = load_ruleset(review.files.at(1));
        if (review.ruleset) {
            review.overturned = overturned_examples(review.files.at(1), review.ruleset);
        }
    } catch (const FileError&) {
        review.inherited = nullptr; // It may be a fragment that only this file completes.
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

std::vector<ExampleResult> overturned_examples(const QString& old_path, const std::shared_ptr<const Ruleset>& rules) {
    Reading whole{.all_problems = true};
    QStringList chain;
    const auto old_rules =
        read_ruleset(whole, flatten_ruleset(whole, read_text(old_path), old_path, chain), UnknownKeys::Warn);
    std::vector<ExampleResult> overturned;
    for (qsizetype i = 0; i < chain.size(); ++i) {
        const std::string& name = whole.files.at(i);
        const Json file = parse_json(read_text(chain[i]), name);
        const auto run_under = [&](const std::shared_ptr<const Ruleset>& ruleset) {
            Reading reading{.files = {name}, .all_problems = true};
            return run_examples(reading, file, ruleset);
        };
        const std::vector<ExampleResult> before = run_under(old_rules);
        const std::vector<ExampleResult> after = run_under(rules);
        for (std::size_t each = 0; each < before.size(); ++each) {
            if (before[each].passed() && !after[each].passed()) {
                overturned.push_back(after[each]);
            }
        }
    }
    return overturned;
}

RulesetReview review_ruleset(const std::string& text, const QString& path) {
    RulesetReview review;
    Reading reading{.all_problems = true};
    try {
        const Json flattened = flatten_ruleset(reading, text, path, review.files);
        const auto ruleset = read_ruleset(reading, flattened, UnknownKeys::Refuse);
        judge_names(review, reading, flattened, *ruleset);
        if (review.errors.empty()) {
            add_trials(review, reading, flattened, *ruleset);
            std::ranges::move(doubts_about(reading, flattened, *ruleset), std::back_inserter(review.warnings));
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
    if (review.files.size() > 1) {
        add_inheritance(review);
    }
    std::ranges::stable_sort(review.errors, {}, [](const Problem& p) { return std::tie(p.file, p.line, p.column); });
    return review;
}

} // namespace sandtable::io
