// All that a player takes to a game, as one booklet.
#include "sandtable/io/roster.hpp"
#include "sandtable/rules/plans.hpp"
#include "set_up_sheet.hpp"

namespace sandtable::documents {
namespace {

/// The table as it stands comes first, unless one of the plans shows it.
Booklet plan_maps(const rules::Handout& handout, const PrintOptions& options) {
    const Game& game = handout.game;
    PageFlow pages(blank_booklet(handout, options, Documents::tr("Deployment")), 2);
    const auto add = [&](const QString& heading, const Battle& battle) {
        rules::Handout shown = handout;
        shown.game.battle = battle;
        io::number_namesakes(shown.game.battle);
        add_deployment(pages, heading, shown.game, only_side(shown), handout.audience, options);
    };
    Battle present = game.battle;
    std::erase_if(present.sketches, [&](const Sketch& each) { return each.side != handout.audience.side; });
    std::vector<Plan> plans;
    std::ranges::copy_if(*present.plans, std::back_inserter(plans), [&](const Plan& plan) {
        return handout.audience.side.empty() || plan.side == handout.audience.side;
    });
    if (std::ranges::none_of(plans, [&](const Plan& plan) {
            return rules::follows_plan(*game.ruleset, present, plan) &&
                   (present.sketches.empty() || plan.sketches == present.sketches);
        })) {
        add(plans.empty() ? QString() : Documents::tr("As the table stands"), present);
    }
    for (const Plan& plan : plans) {
        add(name_in_text(plan.name), rules::under_plan(*game.ruleset, present, plan));
    }
    add_table_plan(pages, game, options);
    return pages.finish();
}

} // namespace

Booklet club_pack(const rules::Handout& handout, const PrintOptions& options) {
    Booklet pack = blank_booklet(handout, options, Documents::tr("Club pack"));
    const auto append = [&](Booklet part) {
        pack.part_titles[pack.pages.size()] = part.title;
        std::ranges::move(part.pages, std::back_inserter(pack.pages));
    };
    append(plan_maps(handout, options));
    const Battle own = only_side(handout).battle;
    if (!own.piece_ids().empty()) {
        append(army_roster(handout, options));
        append(unit_cards(handout, options));
    }
    append(quick_reference(handout, options));
    if (options.trays && !own.units.empty()) {
        append(movement_trays(handout, {options.paper, options.unit}));
    }
    if (options.markers) {
        append(marker_cards(handout, options));
    }
    return pack;
}

} // namespace sandtable::documents
