#include "gui/panels/order_of_battle.hpp"

#include "gui/panels/totals.hpp"
#include "gui/shell/menu_actions.hpp"
#include "gui/widgets/icons.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/rules/arrivals.hpp"
#include "sandtable/rules/leadership.hpp"
#include "sandtable/rules/remarks.hpp"

#include <QHeaderView>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace sandtable::gui {
namespace {

QString status_of(const Ruleset& ruleset, const Battle& battle, const Unit& unit) {
    if (rules::is_to_come(battle, unit)) {
        return OrderOfBattle::tr("turn %1").arg(battle.scenario.arrival_of(unit.id)->turn);
    }
    if (!unit.on_table()) {
        return battle.scenario.so_far.left_by.contains(unit.id) ? OrderOfBattle::tr("has left")
                                                                : OrderOfBattle::tr("reserve");
    }
    for (const StateMeaning meaning : {StateMeaning::Rout, StateMeaning::Disorder}) {
        if (const Attribute* state = ruleset.state_meaning(meaning, unit.record)) {
            return qs(state->name);
        }
    }
    return QString::number(unit.count);
}

/// The counters of a piece or side, but for the states that switch on a mechanism, which have words or are on the
/// table.
QString further_counters(const Editor& editor, Subject subject) {
    Record record{editor.battle().record_of(subject).values};
    for (const Attribute& state : editor.ruleset().attributes) {
        if (state.means != StateMeaning::None) {
            record.values.erase(state.id);
        }
    }
    const Unit* unit = subject.holder == Holder::Unit ? &*editor.battle().units[subject.index] : nullptr;
    return qs(rules::counters_of(editor.ruleset(), record, rules::facts_of(editor.report(), subject), unit));
}

QString state_phrases(const Editor& editor, Subject subject) {
    return title_of(
        message_of(list_of(rules::describe_state(editor.ruleset(), editor.battle(), editor.report(), subject)))
            .display());
}

void show_row(QTreeWidgetItem& item, const QString& name, const QString& status, const QString& tip) {
    item.setText(0, name);
    item.setText(1, status);
    item.setToolTip(0, plain_tip(tip));
    item.setToolTip(1, plain_tip(tip));
}

} // namespace

OrderOfBattle::OrderOfBattle(MainWindow& window) : window_(window), editor_(window.editor()) {
    setObjectName("order-of-battle");
    setAccessibleName(tr("Order of battle"));
    setMinimumWidth(200);
    setColumnCount(2);
    setHeaderHidden(true);
    setUniformRowHeights(true);
    setIndentation(12);
    setSelectionMode(ExtendedSelection);
    setExpandsOnDoubleClick(false);
    setContextMenuPolicy(Qt::CustomContextMenu);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    connect(&editor_, &Editor::settled, this, &OrderOfBattle::refresh);
    // A drag holds pieces of the battle as it was when the drag began.
    connect(&editor_.document(), &workspace::Document::changed, this, &OrderOfBattle::end_drag);
    connect(&editor_, &Editor::selection_changed, this, &OrderOfBattle::show_selection);
    connect(this, &QTreeWidget::itemSelectionChanged, this, &OrderOfBattle::take_selection);
    connect(this, &QTreeWidget::itemDoubleClicked, this, [this](const QTreeWidgetItem* item) {
        MenuActions& commands = window_.commands();
        QTimer::singleShot(0, item->parent() ? &commands.edit_pieces : &commands.battle_setup, &QAction::trigger);
    });
    connect(this, &QWidget::customContextMenuRequested, this,
            [this](QPoint at) { window_.show_context_menu(viewport()->mapToGlobal(at)); });
}

std::string OrderOfBattle::current_side() const {
    const Battle& battle = editor_.battle();
    if (!editor_.selection().empty()) {
        return battle.piece(editor_.selection().front())->side;
    }
    return battle.side(last_side_) || battle.sides.empty() ? last_side_ : battle.sides.front().id;
}

void OrderOfBattle::rebuild() {
    const Battle& battle = editor_.battle();
    const int scroll = verticalScrollBar()->value();
    std::map<std::string, bool> folded;
    for (QTreeWidgetItemIterator item(this, QTreeWidgetItemIterator::HasChildren); *item; ++item) {
        folded[role_of(**item, side_role) + "/" + role_of(**item, piece_role)] = !(*item)->isExpanded();
    }
    clear();
    items_.clear();
    std::map<std::string_view, QTreeWidgetItem*> sides;
    for (const Side& side : battle.sides) {
        QTreeWidgetItem* item = sides[side.id] = new QTreeWidgetItem(this);
        item->setData(0, side_role, qs(side.id));
        item->setFirstColumnSpanned(true);
        QFont bold = font();
        bold.setBold(true);
        item->setFont(0, bold);
    }
    const auto add = [&](const Piece& piece, QTreeWidgetItem* parent) {
        QTreeWidgetItem* item = items_[piece.id] = new QTreeWidgetItem(parent);
        item->setData(0, piece_role, qs(piece.id));
        item->setData(0, side_role, qs(piece.side));
        item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
    };
    for (const auto& character : battle.characters) {
        add(*character, sides.at(character->side));
    }
    for (const auto& unit : battle.units) {
        add(*unit, items_.contains(unit->brigade) ? items_.at(unit->brigade) : sides.at(unit->side));
    }
    expandAll();
    for (QTreeWidgetItemIterator item(this, QTreeWidgetItemIterator::HasChildren); *item; ++item) {
        if (folded[role_of(**item, side_role) + "/" + role_of(**item, piece_role)]) {
            (*item)->setExpanded(false);
        }
    }
    verticalScrollBar()->setValue(scroll);
}

void OrderOfBattle::describe(QTreeWidgetItem& item, const std::string& id,
                             const std::map<std::string_view, const Finding*>& findings) {
    const Battle& battle = editor_.battle();
    const Ruleset& ruleset = editor_.ruleset();
    const Report& report = editor_.report();
    QStringList status;
    QStringList tip{isolated_name(battle.label_of(id))};
    QString sign;
    QString points;
    bool in_reserve = false;
    if (const auto index = battle.unit_index(id)) {
        const Unit& unit = *battle.units[*index];
        in_reserve = !unit.on_table();
        sign = in_reserve ? "reserve" : "";
        status << further_counters(editor_, {Holder::Unit, *index}) << status_of(ruleset, battle, unit);
        tip << qs(rules::describe_formation(ruleset, unit, report.units[*index]))
            << state_phrases(editor_, {Holder::Unit, *index});
    } else if (const auto number = battle.character_index(id)) {
        const Character& character = *battle.characters[*number];
        const CharacterReport& entry = report.characters[*number];
        in_reserve = !entry.stand;
        sign = std::ranges::count(report.generals, number) > 0 ? "general" : "character";
        Totals own;
        own.add(ruleset, character);
        Totals brigade;
        for (const std::size_t member : entry.members) {
            brigade.add(ruleset, *battle.units[member]);
        }
        status << further_counters(editor_, {Holder::Character, *number});
        if (ruleset.brigade && ruleset.brigade->limited) {
            const int most = rules::capacity_of(ruleset, character);
            //: The stat's name, how much of it is used, and its value: "CF 2/3".
            status << tr("%1 %2/%3")
                          .arg(capacity_name(ruleset), QString::number(entry.capacity_used), QString::number(most));
            points = own.points_text().isEmpty() ? "" : " (" + own.points_text() + ")";
            tip << tr("%1 %2: %3 used, %4 free")
                       .arg(capacity_name(ruleset), QString::number(most), QString::number(entry.capacity_used),
                            QString::number(std::max(0, most - entry.capacity_used)));
        } else {
            status << (in_reserve ? tr("reserve") : own.points_text());
        }
        tip << (sign == "general" ? tr("The general") : QString())
            << (entry.members.empty() ? QString() : tr("Brigade: %1").arg(brigade.text(ruleset)))
            << state_phrases(editor_, {Holder::Character, *number}) << (in_reserve ? tr("In reserve") : QString());
    }
    if (const auto finding = findings.find(id); finding != findings.end()) {
        sign = qs(spelling(finding->second->severity));
        tip << editor_.text(finding->second->message);
    }
    tip.removeAll(QString());
    status.removeAll(QString());
    show_row(item, tip.front() + points, status.join(" · "), tip.join('\n'));
    if (item.data(0, icon_role) != sign) {
        item.setData(0, icon_role, sign);
        item.setIcon(0, icon(sign));
    }
    QFont style = font();
    style.setItalic(in_reserve);
    item.setFont(0, style);
}

void OrderOfBattle::refresh() {
    const QScopedValueRollback guard(updating_, true);
    const Battle& battle = editor_.battle();
    Ids structure;
    std::map<std::string_view, Totals> totals;
    std::ranges::transform(battle.sides, std::back_inserter(structure), &Side::id);
    for (const auto& character : battle.characters) {
        structure.insert(structure.end(), {character->id, character->side});
        totals[character->side].add(editor_.ruleset(), *character);
    }
    for (const auto& unit : battle.units) {
        structure.insert(structure.end(), {unit->id, unit->side, unit->brigade});
        totals[unit->side].add(editor_.ruleset(), *unit);
    }
    if (structure_ != structure) {
        structure_ = structure;
        rebuild();
    }
    std::map<std::string_view, const Finding*> findings;
    for (const Finding& finding : editor_.report().findings) {
        for (const std::string& id : finding.subjects) {
            if (!finding.accepted) {
                findings.emplace(id, &finding);
            }
        }
    }
    QSet<QString> statuses{tr("reserve")};
    for (const auto& [id, item] : items_) {
        describe(*item, id, findings);
        statuses.insert(item->text(1));
    }
    for (int i = 0; i < topLevelItemCount(); ++i) {
        const Side& side = battle.sides[i];
        const Totals& own = totals[side.id];
        const Subject subject{Holder::Side, static_cast<std::size_t>(i)};
        const QString name = isolated_name(side.label());
        const QString counters = further_counters(editor_, subject);
        show_row(*topLevelItem(i),
                 (own.points_text().isEmpty() ? name : tr("%1 (%2)").arg(name, own.points_text())) +
                     (counters.isEmpty() ? counters : " · " + counters),
                 {}, (name + "\n" + own.text(editor_.ruleset()) + "\n" + state_phrases(editor_, subject)).trimmed());
        QPixmap swatch(12, 12);
        swatch.fill(render::side_colour(battle, side.id));
        topLevelItem(i)->setIcon(0, swatch);
    }
    constexpr int widest_status = 120;
    int width = 0;
    for (const QString& status : statuses) {
        width = std::max(width, fontMetrics().horizontalAdvance(status));
    }
    setColumnWidth(1, std::min(width, widest_status) + 12);
    show_selection();
}

void OrderOfBattle::show_selection() {
    const QScopedValueRollback guard(updating_, true);
    QItemSelection wanted;
    for (const std::string& id : editor_.selection()) {
        if (const auto found = items_.find(id); found != items_.end()) {
            wanted.select(indexFromItem(found->second, 0), indexFromItem(found->second, 1));
            last_side_ = role_of(*found->second, side_role);
        }
    }
    const bool on_a_side = wanted.isEmpty() && hasFocus() && currentItem() && !currentItem()->parent();
    if (!on_a_side) {
        selectionModel()->select(wanted, QItemSelectionModel::ClearAndSelect);
    }
    if (!wanted.isEmpty() && !hasFocus()) {
        selectionModel()->setCurrentIndex(wanted.front().topLeft(), QItemSelectionModel::NoUpdate);
    }
}

void OrderOfBattle::take_selection() {
    if (updating_) {
        return;
    }
    Ids ids;
    for (const QTreeWidgetItem* item : selectedItems()) {
        last_side_ = role_of(*item, side_role);
        if (item->parent()) {
            ids.push_back(role_of(*item, piece_role));
        }
    }
    editor_.select(std::move(ids));
}

} // namespace sandtable::gui
