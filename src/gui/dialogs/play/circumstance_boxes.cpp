#include "gui/dialogs/play/circumstance_boxes.hpp"

#include "gui/widgets/text.hpp"

#include <QVBoxLayout>

namespace sandtable::gui {

CircumstanceBoxes::CircumstanceBoxes(const Ruleset& ruleset, const Ids& shown) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    for (const std::string& id : ruleset.circumstance_ids()) {
        const QString name = plain_caption(title_of(ruleset.circumstance_name(id)));
        auto* box = new QCheckBox(has(shown, id) ? tr("%1 (on the table)").arg(name) : name);
        box->setObjectName("with-" + qs(id));
        box->setChecked(has(shown, id));
        column->addWidget(box);
        boxes_.emplace_back(id, box);
    }
}

Ids CircumstanceBoxes::offer(const Ids& ids) {
    Ids ticked;
    for (const auto& [id, box] : boxes_) {
        box->setVisible(has(ids, id));
        if (has(ids, id) && box->isChecked()) {
            ticked.push_back(id);
        }
    }
    return ticked;
}

} // namespace sandtable::gui
