#include "gui/panels/turn_lists_panel.hpp"

#include "gui/shell/editor.hpp"
#include "gui/table/table_view.hpp"
#include "gui/widgets/text.hpp"
#include "gui/widgets/wrapping.hpp"
#include "sandtable/rules/umpiring.hpp"

#include "sandtable/rules/check.hpp"
#include <QMenu>
#include <QScrollBar>

#include <set>

namespace sandtable::gui {
namespace {

constexpr int listed_id_role = Qt::UserRole;
constexpr int listed_side_role = Qt::UserRole + 1; ///< True if the id is a side's.
constexpr int decision_role = Qt::UserRole + 2;    ///< On the heading of what is owed: its place among the decisions.

QTreeWidgetItem* add_list_heading(QTreeWidget& tree, const QString& title, std::size_t count) {
    auto* heading = new QTreeWidgetItem(&tree, {TurnListsPanel::tr("%1 (%2)").arg(title, QString::number(count))});
    QFont font = tree.font();
    font.setBold(count > 0);
    heading->setFont(0, font);
    heading->setFlags(Qt::ItemIsEnabled);
    return heading;
}

QString owed_text(const Editor& editor, const rules::Owed& owed) {
    const Battle& battle = editor.battle();
    QString name = isolated_name(battle.name_of(owed.subject));
    if (owed.kind == rules::Owed::Kind::Move) {
        return TurnListsPanel::tr("%1: %2").arg(name, qs(editor.ruleset().compulsory_moves.name_of(owed.id)));
    }
    if (owed.kind == rules::Owed::Kind::Test && !owed.target.empty() &&
        editor.ruleset().tests.find(owed.id)->target != TestTarget::None) {
        return TurnListsPanel::tr("%1 against %2").arg(name, isolated_name(battle.label_of(owed.target)));
    }
    return name;
}

void add_owed_lists(QTreeWidget& tree, const Editor& editor) {
    const QString tip = TurnListsPanel::tr("Double-click to do it, or right-click to skip it.");
    for (int number = 0; const play::Decision& decision : editor.decisions()) {
        if (decision.kind == play::Decision::Kind::Over || decision.kind == play::Decision::Kind::Stuck) {
            new QTreeWidgetItem(&tree, {editor.text(decision.title)});
        } else if (decision.owed.empty() && editor.battle().stage) {
            add_list_heading(tree, TurnListsPanel::tr("Still owed"), 0);
        }
        if (decision.owed.empty()) {
            continue;
        }
        QTreeWidgetItem* heading = add_list_heading(
            tree, TurnListsPanel::tr("Owed: %1").arg(editor.text(decision.title)), decision.owed.size());
        heading->setData(0, decision_role, number++);
        heading->setToolTip(0, tip);
        for (const rules::Owed& owed : decision.owed) {
            auto* item = new QTreeWidgetItem(heading, {owed_text(editor, owed)});
            item->setData(0, listed_id_role, qs(editor.battle().id_of(owed.subject)));
            item->setData(0, listed_side_role, owed.subject.holder == Holder::Side);
            item->setToolTip(0, tip);
        }
    }
}

void add_fallen(QTreeWidget& tree, const Game& game) {
    const Ids standing = game.battle.piece_ids();
    std::set<std::string> known(standing.begin(), standing.end());
    QStringList fallen;
    const auto note = [&](const auto& piece) {
        if (known.insert(piece->id).second) {
            fallen << isolated_name(piece->label());
        }
    };
    for (const auto& turn : game.battle.past_turns) {
        std::ranges::for_each(turn->units, note);
        std::ranges::for_each(turn->characters, note);
    }
    QTreeWidgetItem* heading =
        fallen.isEmpty() ? nullptr : add_list_heading(tree, TurnListsPanel::tr("Destroyed or fled"), fallen.size());
    for (const QString& name : fallen) {
        new QTreeWidgetItem(heading, {name});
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
    add_owed_lists(tree, editor);
    if (!lists.problems.empty()) {
        add_list(TurnListsPanel::tr("Rules that cannot be worked out"), lists.problems);
    }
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
    add_fallen(tree, editor.game());
    tree.expandAll();
    tree.verticalScrollBar()->setValue(scrolled);
}

} // namespace

TurnListsPanel::TurnListsPanel(Editor& editor, TableView& table) : editor_(editor), table_(table) {
    setObjectName("turn_lists");
    setAccessibleName(tr("This turn"));
    setHeaderHidden(true);
    setIndentation(12);
    setExpandsOnDoubleClick(false);
    setContextMenuPolicy(Qt::CustomContextMenu);
    wrap_rows(*this);
    connect(this, &QWidget::customContextMenuRequested, this, &TurnListsPanel::show_menu);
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

std::vector<rules::Owed> TurnListsPanel::owed_at(const QTreeWidgetItem* item) const {
    const QTreeWidgetItem* heading = item && item->parent() ? item->parent() : item;
    const QVariant number = heading ? heading->data(0, decision_role) : QVariant();
    const std::vector<play::Decision>& decisions = editor_.decisions();
    if (!number.isValid() || stale_ || number.toUInt() >= decisions.size()) {
        return {};
    }
    const std::vector<rules::Owed>& all = decisions[number.toUInt()].owed;
    const auto row = static_cast<std::size_t>(heading->indexOfChild(const_cast<QTreeWidgetItem*>(item)));
    return row < all.size() ? std::vector{all[row]} : all;
}

void TurnListsPanel::activate(const QTreeWidgetItem* item) {
    show_piece(item);
    if (const std::vector<rules::Owed> items = owed_at(item); !items.empty()) {
        // The dialog refills the lists, so it must not open while the view still holds the item.
        QTimer::singleShot(0, this, [this, items, battle = editor_.battle()] {
            if (battle == editor_.battle()) {
                emit owed_activated(items);
            }
        });
    }
}

void TurnListsPanel::show_menu(QPoint at) {
    const std::vector<rules::Owed> items = owed_at(itemAt(at));
    if (items.empty()) {
        return;
    }
    QMenu menu(this);
    const QAction* now = menu.addAction(tr("&Do It Now…"));
    menu.addAction(tr("&Skip"));
    if (const QAction* picked = menu.exec(viewport()->mapToGlobal(at)); picked == now) {
        emit owed_activated(items);
    } else if (picked) {
        emit skip_requested(items);
    }
}

} // namespace sandtable::gui
