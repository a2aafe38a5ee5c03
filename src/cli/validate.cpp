#include "sandtable/cli/command.hpp"
#include "sandtable/io/ruleset_file.hpp"

#include <fmt/format.h>

namespace sandtable::cli {
namespace {

Status run_validate(const QCommandLineParser& call) {
    const auto ruleset = io::load_ruleset(call.positionalArguments().front(), {}, io::UnknownKeys::Refuse);
    print(fmt::format("{} is sound: {}, {} and {}.", ruleset->name, counted(std::ssize(ruleset->types), "troop type"),
                      counted(std::ssize(ruleset->formations), "formation"),
                      counted(std::ssize(ruleset->events), "event")));
    return Status::Done;
}

} // namespace

Command validate_command() {
    return {"validate", {"RULESET"}, "Find the mistakes in a ruleset, given by id or file.", {}, run_validate};
}

} // namespace sandtable::cli
