// The list of things to do on the real table.
#include "pages.hpp"

namespace sandtable::server {
namespace {

Press ticking(std::vector<std::size_t> lines) {
    return [lines = std::move(lines)](const Pressing& /*pressing*/) {
        return Wanted{.kind = Wanted::Kind::Tick, .lines = lines};
    };
}

void add_lines_to_do(Page& page) {
    page.point.clear();
    const std::vector<ToDoLine>& lines = page.view.to_do;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const ToDoLine& line = lines[i];
        const QString id = "line-" + QString::number(line.number);
        if (lines.front().when != lines.back().when && (i == 0 || line.when != lines[i - 1].when)) {
            page.add_card("when-" + id, "bare").add_text(line.when, "quiet");
        }
        const Part tick = page.button(line.done ? "not-" + id : id, {}, ticking({line.number}));
        page.add_card(id).add_row(
            {tick.as("tick").with("on", line.done).with("label", line.text), text(line.text, line.done ? "done" : "")});
    }
}

/// Lines that come while the tap is on its way are not ticked unread.
Part all_done_button(Page& page) {
    std::vector<std::size_t> left;
    for (const ToDoLine& line : page.view.to_do) {
        if (!line.done) {
            left.push_back(line.number);
        }
    }
    page.point = QString::number(page.view.to_do.back().number);
    return page.button("all-done", Phones::tr("All done"), ticking(left));
}

} // namespace

void add_to_do(Page& page) {
    if (!page.view.to_do.empty()) {
        page.add_card("to-do", "bare")
            .add_row({text(Phones::tr("To do on the table"), "section"), all_done_button(page).as("chip")});
        add_lines_to_do(page);
    }
}

void fill_to_do(Page& page) {
    page.title = Phones::tr("To do on the table");
    if (page.view.to_do.empty()) {
        page.add_card("nothing", "bare")
            .add_text(Phones::tr("Nothing is left on this list, which began when the table was shared."), "quiet");
        return;
    }
    add_lines_to_do(page);
    page.footer.push_back(all_done_button(page).as("primary"));
}

} // namespace sandtable::server
