#include "gui/panels/turn_lists_panel.hpp"

#include "gui/shell/editor.hpp"
#include "gui/table/table_view.hpp"
#include "gui/widgets/text.hpp"
#include "gui/widgets/wrapping.hpp"
#include "sandtable/rules/umpiring.hpp"

#include "sandtable/rules/check.hpp"
#include <QScrollBar>

namespace sandtable::gui {
namespace {

constexpr int listed_id_role = Qt::UserRole;
constexpr int listed_side_role = Qt::UserRole + 1; ///< True if the id is a side's.
constexpr int owed_test_role = Qt::UserRole + 2;

QTreeWidgetItem* add_list_heading(QTreeWidget& tree, const QString& title, std::size_t count) {
    auto* heading = new QTreeWidgetItem(&tree, {TurnListsPanel::tr("%1 (%2)").arg(title, QString::number(count))});
    QFont font = tree.font();
    font.setBold(count > 0);
    heading->setFont(0, font);
    heading->setFlags(Qt::ItemIsEnabled);
    return heading;
}

void add_owed_list(QTreeWidget& tree, const Editor& editor) {
    const std::vector<rules::Owed> all = rules::owed_now(editor.ruleset(), editor.battle(), editor.report());
    if (all.empty() && !editor.battle().stage) {
        return;
    }
    QTreeWidgetItem* heading = add_list_heading(tree, TurnListsPanel::tr("Still owed"), all.size());
    for (const rules::Owed& owed : all) {
        auto* item = new QTreeWidgetItem(heading, {editor.text(owed.message)});
        item->setData(0, listed_id_role, qs(editor.battle().id_of(owed.subject)));
        item->setData(0, listed_side_role, owed.subject.holder == Holder::Side);
        item->setData(0, owed_test_role, qs(owed.test));
        item->setToolTip(0, owed.test.empty() ? TurnListsPanel::tr("Double-click to give the order.")
                                              : TurnListsPanel::tr("Double-click to take the test."));
    }
}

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
        QTreeWidgetItem* heading = add_list_heading(tree, title, units.size());
        for (const rules::Listed& listed : units) {
            auto* item = new QTreeWidgetItem(heading, {editor.text(listed.text)});
            item->setData(0, listed_id_role, qs(battle.units[listed.unit]->id));
            item->setToolTip(0, plain_tip(item->text(0)));
        }
    };
    add_owed_list(tree, editor);
    const auto& attributes = editor.ruleset().attributes;
    if (const auto disorder = std::ranges::find(attributes, StateMeaning::Disorder, &Attribute::means);
        disorder != attributes.end()) {
        add_list(title_of(disorder->name), lists.disordered);
    }
    if (editor.ruleset().reform) {
        add_list(TurnListsPanel::tr("May reform"), lists.may_reform);
    }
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
    connect(this, &QTreeWidget::itemClicked, this, &TurnListsPanel::show_piece);
    connect(this, &QTreeWidget::itemActivated, this, &TurnListsPanel::activate);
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

void TurnListsPanel::show_piece(const QTreeWidgetItem* item) {
    const std::string id = item->data(0, listed_id_role).toString().toStdString();
    if (item->data(0, listed_side_role).toBool()) {
        editor_.select({});
    } else if (const Footprint* footprint = rules::footprint_of(editor_.battle(), editor_.report(), id)) {
        if (!footprint->empty()) {
            table_.reveal(footprint->bounds());
        }
        editor_.select({id});
    }
}

void TurnListsPanel::activate(const QTreeWidgetItem* item) {
    const QVariant test = item->data(0, owed_test_role);
    const std::string id = item->data(0, listed_id_role).toString().toStdString();
    const Holder first = item->data(0, listed_side_role).toBool() ? Holder::Side : Holder::Unit;
    show_piece(item);
    // The dialog refills the lists, so it must not open while the view still holds the item.
    QTimer::singleShot(0, this, [this, id, first, test] {
        if (const auto subject = editor_.battle().subject(id, first); subject && test.isValid()) {
            emit owed_activated(*subject, test.toString().toStdString());
        }
    });
}

} // namespace sandtable::gui
