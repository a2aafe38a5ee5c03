#include "sandtable/io/ruleset_review.hpp"

#include "ruleset_examples.hpp"
#include "ruleset_source.hpp"
#include "sandtable/rules/trials.hpp"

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
    const rules::Trials trials = rules::try_out(ruleset);
    const auto at = [&](const Site& site, std::string message) {
        return reading.problem(site.json->position, site.path, std::move(message));
    };
    for (const rules::FailedExpression& failure : trials.failures) {
        std::optional<Site> site;
        for (const Ids& keys : {failure.rule, Ids{"values"}, Ids{"facts"}, Ids{}}) {
            site = site ? site : site_of_expression(site_at(root, keys), failure.text);
        }
        review.errors.push_back(
            at(site.value_or(site_at(root, failure.rule)),
               fmt::format("the result of \"{:.80}\" is not a number for {}; does it divide by zero?", failure.text,
                           failure.unit)));
    }
    const auto warn = [&](const char* collection, const Ids& ids, const char* message) {
        for (const std::string& id : ids) {
            review.warnings.push_back(at(site_at(root, {collection, id}), message));
        }
    };
    warn("races", trials.leaderless_races, R"(nobody can lead this race: list its leaders' races in "follows")");
    warn("formations", trials.unusable_formations,
         R"(nobody may use this formation: its "for" and "allow" rule out every unit that was tried)");
    warn("formations", trials.impossible_formations,
         R"(no count can satisfy this formation: its "require" and "except" rule out every one that was tried)");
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
        add_trials(review, reading, flattened, *ruleset);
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
    std::ranges::stable_sort(review.errors, {}, [](const Problem& p) { return std::tie(p.file, p.line, p.column); });
    return review;
}

} // namespace sandtable::io
