#include "sandtable/cli/subcommand.hpp"
#include "sandtable/io/files.hpp"
#include "sandtable/io/ruleset_review.hpp"

#include <fmt/format.h>

namespace sandtable::cli {
namespace {

Status run_validate(const QCommandLineParser& call) {
    const QString path = io::require_ruleset(call.positionalArguments().front());
    const io::RulesetReview review = io::review_ruleset(io::read_text(path), path);
    for (io::Problem warning : review.warnings) {
        warning.message.insert(0, "warning: ");
        print_error(warning.text());
    }
    if (!review.errors.empty()) {
        throw io::FileError(review.errors);
    }
    const Ruleset& ruleset = *review.ruleset;
    const std::string examples = counted(std::ssize(review.examples), "example");
    print_examples("Overturns the inherited example", review.overturned);
    print_examples("Example fails", review.examples);
    if (const std::size_t failed = review.failed_examples(); failed > 0) {
        print(fmt::format("{} fails {} of its {}.", ruleset.name, failed, examples));
        return Status::Illegal;
    }
    print(fmt::format("{} is sound: {}, {} and {}; {}.", ruleset.name, counted(std::ssize(ruleset.types), "troop type"),
                      counted(std::ssize(ruleset.formations), "formation"),
                      counted(std::ssize(ruleset.events), "event"),
                      review.examples.empty() ? "it has no examples" : examples + " passed"));
    return Status::Done;
}

} // namespace

void print_examples(std::string_view heading, const std::vector<io::ExampleResult>& examples) {
    for (const io::ExampleResult& example : examples) {
        if (!example.passed()) {
            print(fmt::format("{}: {}", heading, example.name));
        }
        for (const io::Problem& failure : example.failures) {
            print("  " + failure.text());
        }
    }
}

Subcommand validate_command() {
    return {"validate", {"RULESET"}, "Find the mistakes in a ruleset, and run its examples.", {}, run_validate};
}

} // namespace sandtable::cli
