#include "gui/panels/turn_lists_panel.hpp"

#include "gui/shell/editor.hpp"
#include "gui/table/table_view.hpp"
#include "gui/widgets/text.hpp"
#include "gui/widgets/wrapping.hpp"
#include "sandtable/rules/umpiring.hpp"

#include <QScrollBar>

namespace sandtable::gui {
namespace {

void fill_turn_lists(QTreeWidget& tree, const Editor& editor) {
    const int scrolled = tree.verticalScrollBar()->value();
    tree.clear();
    if (!editor.is_open()) {
        return;
    }
    const Battle& battle = editor.battle();
    const rules::TurnLists lists = rules::turn_lists(editor.ruleset(), battle, editor.report());
    std::vector<rules::Listed> thinned;
    for (std::size_t i = 0; i < battle.units.size(); ++i) {
        if (const Unit& unit = *battle.units[i]; unit.losses > 0) {
            const int left = editor.report().units[i].measurements.count;
            const QString text =
                TurnListsPanel::tr("%1: %2 left of %3")
                    .arg(isolated_name(unit.label()), QString::number(left), QString::number(left + unit.losses));
            thinned.push_back({i, Message::plain(text.toStdString())});
        }
    }
    const auto add_list = [&](const QString& title, const std::vector<rules::Listed>& units) {
        auto* heading = new QTreeWidgetItem(&tree, {TurnListsPanel::tr("%1 (%2)").arg(title).arg(units.size())});
        QFont font = tree.font();
        font.setBold(!units.empty());
        heading->setFont(0, font);
        heading->setFlags(Qt::ItemIsEnabled);
        for (const rules::Listed& listed : units) {
            auto* item = new QTreeWidgetItem(heading, {editor.text(listed.text)});
            item->setData(0, Qt::UserRole, qs(battle.units[listed.unit]->id));
            item->setToolTip(0, plain_tip(item->text(0)));
        }
    };
    add_list(TurnListsPanel::tr("Disordered"), lists.disordered);
    add_list(TurnListsPanel::tr("May reform"), lists.may_reform);
    if (lists.has_order_tests) {
        add_list(TurnListsPanel::tr("Must take an order test"), lists.order_tests);
    }
    add_list(TurnListsPanel::tr("Moved this turn"), lists.moved);
    add_list(TurnListsPanel::tr("Losses"), thinned);
    tree.expandAll();
    tree.verticalScrollBar()->setValue(scrolled);
}

} // namespace

TurnListsPanel::TurnListsPanel(Editor& editor, TableView& table) : editor_(editor), table_(table) {
    setObjectName("turn_lists");
    setAccessibleName(tr("This turn"));
    setHeaderHidden(true);
    setIndentation(12);
    wrap_rows(*this);
    connect(&editor, &Editor::settled, this, &TurnListsPanel::refresh);
    connect(this, &QTreeWidget::itemClicked, this, &TurnListsPanel::show_unit);
    connect(this, &QTreeWidget::itemActivated, this, &TurnListsPanel::show_unit);
}

void TurnListsPanel::refresh() {
    stale_ = visibleRegion().isEmpty() || editor_.previewing();
    if (!stale_) {
        fill_turn_lists(*this, editor_);
    }
}

void TurnListsPanel::paintEvent(QPaintEvent* event) {
    QTreeWidget::paintEvent(event);
    if (stale_) {
        QTimer::singleShot(0, this, &TurnListsPanel::refresh);
    }
}

void TurnListsPanel::show_unit(const QTreeWidgetItem* item) {
    const std::string id = item->data(0, Qt::UserRole).toString().toStdString();
    if (const auto unit = editor_.battle().unit_index(id)) {
        table_.reveal(editor_.report().units[*unit].footprint.bounds());
        editor_.select({id});
    }
}

} // namespace sandtable::gui
