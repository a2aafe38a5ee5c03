#include "stand_ins.hpp"

#include "sandtable/cli/subcommand.hpp"
#include "sandtable/io/stand_ins.hpp"
#include "sandtable/model/messages/profiles.hpp"
#include "sandtable/rules/blanks.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/rules/open_values.hpp"

#include <fmt/format.h>

namespace sandtable::cli {

void print_if_standing_in(const Game& game) {
    if (rules::uses_stand_ins(*game.ruleset, game.battle)) {
        print(messages::stand_ins_in_use().display());
    }
}

std::string stand_in_advice(const Ruleset& ruleset, std::string_view command) {
    const auto offer = rules::has_stand_ins(ruleset) ? std::nullopt : io::stand_ins_for(ruleset);
    if (!offer) {
        return {};
    }
    const std::string id = offer->id.toStdString();
    return "Stand-in values, which are not the book's, can fill every blank: " +
           (ruleset.name == offer->game_name
                ? fmt::format("give `{}` the option --ruleset {}.", command, id)
                : fmt::format(R"(add "stand_ins": "{}" to your house rules, and name them to `{}` with --ruleset.)", id,
                              command));
}

void advise_if_lacking(const Game& game, const Refusal& refusal, std::string_view command) {
    const std::string text = refusal.message.display();
    const Blanks blanks = rules::blanks_of(*game.ruleset, game.battle, rules::check(*game.ruleset, game.battle));
    if (std::ranges::none_of(blanks, [&](const Blank& blank) { return text.find(blank.name) != std::string::npos; })) {
        return;
    }
    if (const std::string advice = stand_in_advice(*game.ruleset, command); !advice.empty()) {
        print_error(advice);
    }
}

} // namespace sandtable::cli
