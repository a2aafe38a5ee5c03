#include "battles.hpp"
#include "sandtable/io/battle_file.hpp"
#include "sandtable/io/report_json.hpp"
#include "sandtable/play/headings.hpp"
#include "sandtable/play/throws.hpp"
#include "stand_ins.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace sandtable::cli {
namespace {

/// Prints briefings for people.
class BriefingPrinter {
public:
    explicit BriefingPrinter(const Game& game) : ruleset_(*game.ruleset), battle_(game.battle) {}

    void operator()(const play::Briefing& briefing) const {
        print("\n" + text(briefing.decision.title) + (briefing.decision.waits() ? " (each in its go)" : ""));
        for (const play::NamedBudget& budget : briefing.budgets) {
            print(fmt::format("  {}: {} {} left", name_of(budget.holder), format_number(budget.left), budget.name));
        }
        std::ranges::for_each(briefing.units, *this);
        std::ranges::for_each(briefing.tests, *this);
        std::ranges::for_each(briefing.moves, *this);
        std::ranges::for_each(briefing.picks, *this);
        for (const play::Warning& warning : briefing.warnings) {
            print("  warning: " + text(warning.message));
        }
        print_if_any("  ", briefing.refusal);
        if (briefing.unlisted > 0) {
            print(fmt::format("  and {} more", briefing.unlisted));
        }
    }

    void operator()(const play::UnitOrders& unit) const {
        print(fmt::format("  {} ({})", name_of(unit.unit), unit.unit));
        std::vector<std::string> plain;
        for (const play::OrderChoice& choice : unit.orders) {
            if (choice.legal() && choice.choices.empty()) {
                plain.push_back(choice.order->id);
            }
        }
        if (!plain.empty()) {
            print(fmt::format("    {}", fmt::join(plain, ", ")));
        }
        for (const play::OrderChoice& choice : unit.orders) {
            if (choice.legal() && !choice.choices.empty()) {
                const bool charges = choice.order->does == OrderKind::Charge;
                print(fmt::format("    {}: {}", choice.order->id,
                                  legal_ones(choice.choices, charges ? unit.forecasts : Forecasts())));
            }
        }
        for (const play::OrderChoice& choice : unit.orders) {
            print_if_any(fmt::format("    not {}: ", choice.order->id), choice.why_not);
        }
    }

    void operator()(const play::AimedCard& card) const {
        const rules::TestSheet& sheet = card.sheet;
        const bool aimed = ruleset_.tests.find(card.test.test)->target != TestTarget::None && !card.test.target.empty();
        print(fmt::format("  {} ({}){}", name_of(card.test.id), card.test.id,
                          aimed ? " against " + name_of(card.test.target) : ""));
        print_if_any("    ", card.why);
        std::vector<std::string> parts;
        for (const auto& [figure, value] : sheet.figures) {
            if (value) {
                parts.push_back(figure->name + ": " + (figure->is_length ? length(*value) : format_number(*value, 2)));
            }
        }
        for (const rules::ModifierLine& line : sheet.modifiers) {
            if (line.applies) {
                parts.push_back(line.modifier->name +
                                (line.value ? fmt::format(" {:+}", *line.value) : " (not known)"));
            }
        }
        if (!parts.empty()) {
            print(fmt::format("    {}", fmt::join(parts, "; ")));
        }
        if (card.why_not_rolled.empty()) {
            print("    " + throw_text(sheet));
        }
        print_if_any("    ", card.why_not_rolled);
        if (std::ranges::count_if(card.targets, &play::Choice::legal) > 1) {
            print("    targets: " + legal_ones(card.targets, {}));
        }
    }

    void operator()(const play::Pick& pick) const {
        print(fmt::format("  {} ({}){}", name_of(pick.id), pick.id, pick.owed.optional ? ", optional" : ""));
        print_if_any("    ", pick.owed.why);
        for (const rules::Alternative& each : pick.alternatives) {
            print(fmt::format("    {}{} ({}{}{})", each.count > 1 ? fmt::format("{} x ", each.count) : "",
                              text(each.label), each.entry->id, each.piece.empty() ? "" : ", ", each.piece));
        }
    }

    void operator()(const play::ProposedMove& move) const {
        std::vector<std::string> names(move.pieces.size());
        std::ranges::transform(move.pieces, names.begin(), [this](const std::string& id) { return name_of(id); });
        print(fmt::format("  {}: {}{}", listed(names), text(move.task),
                          move.distance ? ", " + length(*move.distance) : ""));
        print_if_any("    ", move.note);
        print_if_any("    ", play::lacking(move.blanks));
    }

private:
    using Forecasts = std::map<std::string, Message>;

    [[nodiscard]] std::string text(const Message& message) const { return message.display(ruleset_.unit); }
    [[nodiscard]] std::string length(double value) const { return format_length(value, ruleset_.unit); }
    [[nodiscard]] std::string name_of(const std::string& id) const {
        return isolated(battle_.name_of(*battle_.subject(id)));
    }

    void print_if_any(const std::string& before, const Message& message) const {
        if (!message.empty()) {
            print(before + text(message));
        }
    }

    [[nodiscard]] std::string legal_ones(const play::Choices& choices, const Forecasts& forecasts) const {
        std::vector<std::string> parts;
        for (const play::Choice& choice : choices) {
            if (!choice.legal()) {
                continue;
            }
            std::string part = choice.distance ? name_of(choice.id) + " at " + length(*choice.distance) : choice.id;
            if (forecasts.contains(choice.id) && !forecasts.at(choice.id).empty()) {
                part += " (" + text(forecasts.at(choice.id)) + ")";
            }
            parts.push_back(std::move(part));
        }
        return fmt::format("{}", fmt::join(parts, "; "));
    }

    /// "5d6, counting each 4 or more", or "2d6+1: holds 72%, wavers 19%, flees 8%".
    [[nodiscard]] std::string throw_text(const rules::TestSheet& sheet) const {
        if (!sheet.needs_dice) {
            return "no dice are needed";
        }
        const bool is_plain = sheet.dice->faces_rolled_again().empty() && !sheet.dice->kept();
        std::string dice = "throw " + (is_plain ? sheet.dice->text() : text(play::throw_phrase(*sheet.dice, {})));
        if (!sheet.stages.empty()) {
            dice.insert(0, fmt::format("{} ({} of {}): ", sheet.stages[sheet.place].stage->name, sheet.place + 1,
                                       sheet.stages.size()));
        }
        if (sheet.score) {
            dice += fmt::format(", and count each {} or more", *sheet.score);
        }
        std::vector<std::string> odds(sheet.chances.size());
        std::ranges::transform(sheet.chances, odds.begin(), [](const rules::ResultChance& each) {
            return fmt::format("{} {}%", each.result->name,
                               format_number(100 * each.chance.ways / each.chance.outcomes, 1));
        });
        return odds.empty() ? dice : fmt::format("{}: {}", dice, fmt::join(odds, ", "));
    }

    const Ruleset& ruleset_;
    const Battle& battle_;
};

bool lacks_values(const play::Briefing& briefing) {
    return std::ranges::any_of(briefing.tests,
                               [](const play::AimedCard& card) { return !card.sheet.blanks.empty(); }) ||
           std::ranges::any_of(briefing.moves, [](const play::ProposedMove& move) { return !move.blanks.empty(); });
}

Status run_next(const QCommandLineParser& call) {
    const play::Position position(io::load_battle(call.positionalArguments().front()));
    const std::vector<play::Briefing> briefings = play::briefings(position, chosen_side(call, position.battle()));
    if (call.isSet("json")) {
        print(io::briefings_json(position.game(), briefings));
    } else {
        print(play::heading(position.game()).display());
        print_if_standing_in(position.game());
        std::ranges::for_each(briefings, BriefingPrinter(position.game()));
        if (const std::string advice = stand_in_advice(*position.game().ruleset);
            !advice.empty() && std::ranges::any_of(briefings, lacks_values)) {
            print("\n" + advice);
        }
    }
    return Status::Done;
}

} // namespace

Subcommand next_command() {
    return {"next",
            {"BATTLE"},
            "What the battle waits for, with the legal answers.",
            {{"side", "Only what is asked of this side, as it may know it.", "ID"}, json_option()},
            run_next};
}

} // namespace sandtable::cli
