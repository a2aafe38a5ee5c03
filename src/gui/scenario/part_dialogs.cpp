#include "gui/scenario/part_dialogs.hpp"

#include "sandtable/model/limits.hpp"
#include "sandtable/model/messages/scenario.hpp"
#include "sandtable/rules/arrivals.hpp"
#include "sandtable/rules/scenario.hpp"

#include <QCheckBox>
#include <QListWidget>
#include <QSpinBox>

namespace sandtable::gui {
namespace {

QSpinBox* whole_number_box(int value, int most) {
    auto* box = new QSpinBox;
    box->setRange(1, most);
    box->setValue(value);
    return box;
}

QComboBox* narrow_box() {
    auto* box = new QComboBox;
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(28);
    box->setMaxVisibleItems(20);
    return box;
}

NumberEdit* coordinate_edit(LengthUnit unit, double value) {
    return length_edit(unit, value, -limits::table_side);
}

} // namespace

PartDialog::PartDialog(QWidget& parent, const Editor& editor, const QString& name, const QString& title, bool is_new)
    : FormDialog(parent, name, title, is_new ? tr("&Add") : tr("&Change")), game_(editor.game()), unit_(editor.unit()) {
    setMinimumWidth(420);
}

void PartDialog::follow(const std::function<void()>& show) {
    follow_fields(*this, show);
    show();
}

void PartDialog::say_back(const Message& sentence) {
    say(qs(sentence.display(unit_)), Look::Strong);
    if (isVisible()) {
        resize(width(), std::max(height(), heightForWidth(width())));
    }
}

GoalDialog::GoalDialog(QWidget& parent, const Editor& editor, const Goal& goal, bool is_new)
    : PartDialog(parent, editor, "goal_dialog", tr("Victory Condition"), is_new),
      feat_(add("for", tr("&For:"), narrow_box())),
      side_(add("side", tr("&Side:"), side_box(game_.battle, tr("Every side")))),
      place_(add("place", tr("P&lace:"), narrow_box())),
      share_(add("share", tr("&Broken at:"), whole_number_box(goal.share, 100))),
      points_(add("points", tr("&Points:"), new NumberEdit)),
      each_turn_(add("each-turn", {}, new QCheckBox(tr("Score as each &turn ends, not only at the end")))),
      wins_(add("wins", {}, new QCheckBox(tr("It &wins the battle outright, as any turn ends")))),
      wins_at_(add("wins-at", tr("How &many:"), whole_number_box(goal.wins_at.value_or(1), limits::whole_number))) {
    feat_->addItems({tr("Holding objectives or ground"), tr("Having units in a place"), tr("Leaving by an edge"),
                     tr("Destroying enemy units"), tr("Destroying enemy units, by their points"),
                     tr("Breaking the enemy army"), tr("Lasting to the end")});
    feat_->setCurrentIndex(static_cast<int>(goal.feat));
    for (const Side& side : game_.battle.sides) {
        if (normal_id(side.id) == normal_id(goal.side)) {
            choose(*side_, side.id);
        }
    }
    list_places(goal.place);
    share_->setSuffix(tr("% of its units lost or routing"));
    points_->set_range(-limits::whole_number, limits::whole_number);
    points_->set_optional(tr("none"));
    points_->set_value(goal.points == 0 ? std::nullopt : std::optional(goal.points));
    each_turn_->setChecked(goal.each_turn);
    wins_->setChecked(goal.wins_at.has_value());
    connect(feat_, &QComboBox::currentIndexChanged, this, [this] { list_places({}); });
    follow([this] { show_state(); });
}

Feat GoalDialog::feat() const {
    return static_cast<Feat>(feat_->currentIndex());
}

void GoalDialog::list_places(const std::string& wanted) {
    const Battle& battle = game_.battle;
    const std::string side = battle.sides.empty() ? std::string() : battle.sides.front().id;
    const auto meant = rules::find_place(*game_.ruleset, battle, wanted, side);
    Ids ids = feat() == Feat::Leaving ? rules::edge_ids() : rules::place_ids(*game_.ruleset, battle);
    if (meant && !has(ids, meant->id)) {
        ids.push_back(meant->id);
    }
    const QSignalBlocker quiet(place_);
    place_->clear();
    for (const std::string& id : ids) {
        if (const auto place = rules::find_place(*game_.ruleset, battle, id, side); place && !place->regions.empty()) {
            place_->addItem(title_of(place->name.display()), qs(id));
        }
    }
    const char* usual = feat() == Feat::Leaving ? "enemy-edge" : feat() == Feat::UnitsIn ? "enemy-half" : "centre";
    const bool has_objectives = feat() == Feat::Holding && !battle.scenario.objectives.empty();
    const int index = meant ? place_->findData(qs(meant->id)) : -1;
    place_->setCurrentIndex(index >= 0 ? index : has_objectives ? 0 : place_->findData(usual));
}

Goal GoalDialog::part() const {
    Goal goal{feat(), chosen(*side_)};
    goal.place = goal.needs_place() ? chosen(*place_) : std::string();
    goal.points = points_->value().value_or(0);
    goal.each_turn = goal.can_recur() && each_turn_->isChecked();
    goal.share = goal.feat == Feat::Breaking ? share_->value() : Goal::usual_share;
    if (wins_->isChecked() && goal.feat != Feat::Lasting) {
        const auto place = rules::find_place(*game_.ruleset, game_.battle, goal.place, goal.side);
        const bool only_one =
            goal.feat == Feat::Breaking || (goal.feat == Feat::Holding && place && place->each.empty());
        goal.wins_at = only_one ? 1 : wins_at_->value();
    }
    return goal;
}

void GoalDialog::show_state() {
    const Goal goal = part();
    const auto place = rules::find_place(*game_.ruleset, game_.battle, goal.place, goal.side);
    const bool counts = goal.feat == Feat::Holding ? place && !place->each.empty() : goal.feat < Feat::Breaking;
    show_row(place_, goal.needs_place());
    show_row(share_, goal.feat == Feat::Breaking);
    show_row(each_turn_, goal.can_recur());
    show_row(wins_, goal.feat != Feat::Lasting);
    show_row(wins_at_, goal.wins_at && counts);
    say_back(rules::describe(*game_.ruleset, game_.battle, goal));
}

bool GoalDialog::apply() {
    const Goal goal = part();
    const bool counts = goal.points != 0 || goal.wins_at;
    if (!counts) {
        say(tr("Give it some points, or let it win the battle."), Look::Bad);
    }
    return counts;
}

ArrivalDialog::ArrivalDialog(QWidget& parent, const Editor& editor, const Arrival& arrival, bool is_new)
    : PartDialog(parent, editor, "arrival_dialog", tr("Reinforcements"), is_new), original_(arrival),
      side_(add("side", tr("&Side:"), side_box(game_.battle))), pieces_(add("pieces", tr("&Who:"), new QListWidget)),
      turn_(add("turn", tr("Due in &turn:"), whole_number_box(arrival.turn, limits::whole_number))),
      by_(add("by", tr("Coming &by:"), narrow_box())) {
    const Ids& ticked = is_new ? editor.selection() : arrival.pieces;
    if (const Piece* first = ticked.empty() ? nullptr : game_.battle.piece(ticked.front())) {
        choose(*side_, first->side);
    }
    list_pieces(ticked);
    list_ways(arrival);
    connect(side_, &QComboBox::currentIndexChanged, this, [this] {
        list_pieces(original_.pieces);
        list_ways(part());
    });
    connect(pieces_, &QListWidget::itemChanged, this, &ArrivalDialog::show_state);
    follow([this] { show_state(); });
}

void ArrivalDialog::list_pieces(const Ids& ticked) {
    const Battle& battle = game_.battle;
    const QSignalBlocker quiet(pieces_);
    pieces_->clear();
    const auto offer = [&](const Piece& piece, bool could_come) {
        if (has(original_.pieces, piece.id) ||
            (piece.side == chosen(*side_) && could_come && !battle.scenario.arrival_of(piece.id))) {
            auto* item = new QListWidgetItem(isolated_name(piece.label()), pieces_);
            item->setData(Qt::UserRole, qs(piece.id));
            item->setCheckState(has(ticked, piece.id) ? Qt::Checked : Qt::Unchecked);
        }
    };
    for (const auto& unit : battle.units) {
        offer(*unit, battle.turn == 0 || (!unit->on_table() && !unit->trail.left_table));
    }
    for (const auto& character : battle.characters) {
        offer(*character,
              !character->joined() && (battle.turn == 0 || (!character->at && !character->trail.left_table)));
    }
}

void ArrivalDialog::list_ways(const Arrival& wanted) {
    const Battle& battle = game_.battle;
    const std::string side = chosen(*side_);
    const QSignalBlocker quiet(by_);
    by_->clear();
    ways_.clear();
    const auto meant = rules::find_place(*game_.ruleset, battle, wanted.by, side);
    Ids ids = rules::place_ids(*game_.ruleset, battle);
    if (meant && !has(ids, meant->id)) {
        ids.push_back(meant->id);
    }
    const auto offer = [&](const std::string& id, std::optional<TableEdge> edge, const Message& name) {
        by_->addItem(title_of(name.display()));
        ways_.push_back({.by = id, .edge = edge});
        if (meant && meant->id == id && wanted.edge == edge) {
            by_->setCurrentIndex(by_->count() - 1);
        }
    };
    for (const std::string& id : ids) {
        const auto entrance = rules::entrance_of(*game_.ruleset, battle, {.by = id}, side);
        if (!entrance || entrance->place.regions.empty()) {
            continue;
        }
        offer(id, std::nullopt, entrance->place.name);
        for (const TableEdge edge : table_edges) {
            const bool is_a_choice = entrance->gates.size() > 1 || wanted.edge == edge;
            if (is_a_choice && std::ranges::count(entrance->gates, edge, &rules::Gate::edge) > 0) {
                offer(id, edge, messages::road_at_edge(entrance->place.name, rules::edge_name(edge)));
            }
        }
    }
}

Arrival ArrivalDialog::part() const {
    Arrival arrival = ways_.at(by_->currentIndex());
    arrival.turn = turn_->value();
    for (int row = 0; row < pieces_->count(); ++row) {
        if (const QListWidgetItem* item = pieces_->item(row); item->checkState() == Qt::Checked) {
            arrival.pieces.push_back(item->data(Qt::UserRole).toString().toStdString());
        }
    }
    return arrival;
}

void ArrivalDialog::show_state() {
    if (const Arrival arrival = part(); !arrival.pieces.empty()) {
        say_back(rules::describe(*game_.ruleset, game_.battle, arrival));
    } else {
        say(pieces_->count() > 0 ? tr("Tick who comes. They wait in reserve until then.")
                                 : tr("This side has nobody who could come later."),
            Look::Quiet);
    }
}

bool ArrivalDialog::apply() {
    const bool has_pieces = !part().pieces.empty();
    if (!has_pieces) {
        say(tr("Tick at least one piece."), Look::Bad);
    }
    return has_pieces;
}

ObjectiveDialog::ObjectiveDialog(QWidget& parent, const Editor& editor, const Objective& objective, bool is_new)
    : PartDialog(parent, editor, "objective_dialog", tr("Objective"), is_new), original_(objective),
      name_(add("name", tr("&Name:"), new QLineEdit(qs(objective.label())))),
      x_(add("x", tr("From the &west edge:"), coordinate_edit(unit_, objective.at.x))),
      y_(add("y", tr("From the n&orth edge:"), coordinate_edit(unit_, objective.at.y))),
      within_(add("within", tr("&Held from within:"), length_edit(unit_, objective.within, 0))) {
    name_->selectAll();
    within_->set_optional(qs(format_length(game_.ruleset->holding.within, unit_)));
    follow([this] { say_back(rules::describe(*game_.ruleset, game_.battle, part())); });
}

Objective ObjectiveDialog::part() const {
    return {original_.id,
            name_->text().trimmed().toStdString(),
            {x_->value().value_or(original_.at.x), y_->value().value_or(original_.at.y)},
            within_->value()};
}

ZoneDialog::ZoneDialog(QWidget& parent, const Editor& editor, const Zone& zone, bool is_new)
    : PartDialog(parent, editor, "zone_dialog", tr("Zone"), is_new), original_(zone),
      name_(add("name", tr("&Name:"), new QLineEdit(qs(zone.label())))),
      x_(add("x", tr("From the &west edge:"), coordinate_edit(unit_, zone.area.low.x))),
      y_(add("y", tr("From the n&orth edge:"), coordinate_edit(unit_, zone.area.low.y))),
      width_(add("width", tr("W&idth:"), length_edit(unit_, zone.area.size().width, 1))),
      depth_(add("depth", tr("&Depth:"), length_edit(unit_, zone.area.size().depth, 1))) {
    name_->selectAll();
    follow([this] { say_back(rules::describe(*game_.ruleset, game_.battle, part())); });
}

Zone ZoneDialog::part() const {
    const Bounds& was = original_.area;
    return {original_.id, name_->text().trimmed().toStdString(),
            Bounds::of({x_->value().value_or(was.low.x), y_->value().value_or(was.low.y)},
                       {width_->value().value_or(was.size().width), depth_->value().value_or(was.size().depth)})};
}

} // namespace sandtable::gui
