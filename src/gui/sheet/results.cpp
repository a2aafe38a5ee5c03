#include "gui/sheet/results.hpp"

#include "gui/sheet/turn_sheet.hpp"
#include "sandtable/play/secrets.hpp"

namespace sandtable::gui {

void Results::note(Editor& editor, const Log& log, bool is_sequel) {
    constexpr std::size_t most_results = 30;
    const bool undone = editor.document().history().serial() != serial_ + 1;
    if (undone || !is_sequel) {
        std::erase_if(results_, [&](const cards::Result& each) {
            return undone || !each.is_open || !(each.is_fight() || each.is_half_thrown);
        });
    }
    serial_ = editor.document().history().serial();
    cards::add_results(results_, editor.present(), play::known_to_people(editor.document().game().battle, log),
                       editor.unit());
    results_.resize(std::min(results_.size(), most_results));
}

void Results::show(SheetPage& page) const {
    if (page.editor.document().history().serial() != serial_) {
        return;
    }
    for (const cards::Result& result : results_) {
        Card& card = page.add_card();
        card.setObjectName("result");
        card.add_text(result.title, Look::Strong);
        card.add_text(result.verdict, Look::Good);
        card.add_text(result.lines.join('\n'), Look::Quiet);
    }
}

} // namespace sandtable::gui
