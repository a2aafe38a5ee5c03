// Which page a request gets.
#include "pages.hpp"

namespace sandtable::server {

void fill_page(Page& page) {
    static const std::map<std::string, void (*)(Page&)> pages{
        {"", fill_sheet},          {"warnings", fill_warnings},     {"orders", fill_group_orders},
        {"arrival", fill_arrival}, {"piece", fill_piece},           {"drag", fill_drag},
        {"losses", fill_losses},   {"happenings", fill_happenings}, {"event", fill_event},
        {"test", fill_free_test},  {"players", fill_players},       {"findings", fill_findings},
        {"log", fill_log},         {"check", fill_quick_check},     {"to-do", fill_to_do},
        {"more", fill_more},       {"pick", fill_free_pick}};
    const auto fill = pages.find(page.entry("page"));
    if (fill == pages.end()) {
        throw Rejection(Status::NotFound, Phones::tr("There is no such page."));
    }
    try {
        fill->second(page);
    } catch (const expr::Error& error) {
        page.add_card("stuck", "bad").add_text(page.view.text(play::stuck_on(page.ruleset(), error).title));
    }
}

} // namespace sandtable::server
