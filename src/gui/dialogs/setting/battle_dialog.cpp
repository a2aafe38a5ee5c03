#include "gui/dialogs/setting/battle_dialog.hpp"

#include "gui/ruleset_editor/house_value.hpp"
#include "sandtable/io/army_file.hpp"
#include "sandtable/io/files.hpp"
#include "sandtable/io/ruleset_file.hpp"
#include "sandtable/io/terrain_lists.hpp"
#include "sandtable/render/map.hpp"

#include <QColorDialog>

namespace sandtable::gui {
namespace {

constexpr double foot = 304.8;
constexpr double usual_zone = foot;

/// The edges in the order of the facings 0, 90, 180 and 270 of those who deploy along them.
Bounds strip_along(int edge, double depth, Size table) {
    const double across = std::min(depth, edge % 2 == 0 ? table.depth : table.width);
    return std::array{Bounds{{0, table.depth - across}, {table.width, table.depth}}, Bounds{{}, {across, table.depth}},
                      Bounds{{}, {table.width, across}}, Bounds{{table.width - across, 0}, {table.width, table.depth}}}
        .at(edge);
}

Side fresh_side(const Setting& setting) {
    const std::size_t number = setting.sides.size();
    const std::array names{BattleDialog::tr("Red"), BattleDialog::tr("Blue"), BattleDialog::tr("Purple"),
                           BattleDialog::tr("Gold")};
    const int edge = std::array{0, 2, 1, 3}.at(number % 4);
    Side side{.id = std::array{"red", "blue", "purple", "gold"}.at(number % 4),
              .name = names.at(number % 4).toStdString()};
    while (setting.side(side.id)) {
        side.id += "-2";
    }
    side.facing = 90.0 * edge;
    side.zone = strip_along(edge, usual_zone, setting.table);
    return side;
}

} // namespace

Setting usual_setting() {
    Setting setting;
    setting.table = {6 * foot, 4 * foot};
    setting.sides.push_back(fresh_side(setting));
    setting.sides.push_back(fresh_side(setting));
    setting.characters_take_room = true;
    return setting;
}

BattleDialog::BattleDialog(const Editor& editor, Purpose purpose, QWidget* parent)
    : FormDialog(*parent, "battle_dialog", purpose == Purpose::New ? tr("New Battle") : tr("Table and Sides"),
                 tr("OK")),
      editor_(editor), purpose_(purpose),
      original_(purpose == Purpose::New ? usual_setting() : Setting(editor.battle())) {
    setMinimumWidth(purpose == Purpose::New ? 840 : 680);
    if (purpose == Purpose::Edit) {
        ruleset_ = editor.game().ruleset;
        rulesets_->addItem(qs(ruleset_->name));
        rulesets_->setEnabled(false);
    }
    about_->setMinimumHeight(3 * fontMetrics().lineSpacing());
    about_->setAlignment(Qt::AlignTop);
    for (const auto& [wide, deep] : {std::pair(6, 4), {4, 4}, {8, 4}, {8, 6}, {12, 6}, {4, 3}, {3, 3}}) {
        sizes_->addItem(tr("%1 × %2 ft").arg(wide).arg(deep), QSizeF(wide * foot, deep * foot));
    }
    for (const auto& [wide, deep] : {std::pair(180, 120), {240, 120}, {120, 90}}) {
        sizes_->addItem(tr("%1 × %2 cm").arg(wide).arg(deep), QSizeF(wide * 10, deep * 10));
    }
    sizes_->addItem(tr("Any size"));
    add({}, tr("&Table:"), row_of({sizes_, new QLabel(tr("Width")), width_, new QLabel(tr("Depth")), depth_}));
    for (NumberEdit* edit : {width_, depth_}) {
        edit->setObjectName(edit == width_ ? "width" : "depth");
        connect(edit, &NumberEdit::textEdited, this, &BattleDialog::show_size);
    }
    show_size();

    add("theme", tr("T&errain:"), themes_)->addItem(tr("None yet"), QString());
    for (const planning::TableTheme& theme : io::table_themes()) {
        themes_->addItem(qs(theme.name), qs(theme.id));
    }
    show_row(themes_, purpose == Purpose::New);
    add({}, tr("Sides:"), new QWidget)->setLayout(side_grid_);
    const QStringList headings{tr("Name"),       tr("Colour"),       tr("Deploys along"),
                               tr("Zone depth"), tr("Points limit"), tr("Army")};
    for (int column = 0; column < (purpose == Purpose::New ? 6 : 5); ++column) {
        side_grid_->addWidget(label(headings[column], Look::Section), 0, column);
    }
    side_grid_->setContentsMargins({});
    side_grid_->setColumnStretch(0, 1);
    std::ranges::for_each(original_.sides, [this](const Side& side) { add_side(side); });
    add("side-stats", " ", stats_)->setMaximumHeight(170);
    add("characters-take-room", " ", room_)->setChecked(original_.characters_take_room);
    add_button("add-side", tr("Add a Side"), [this] {
        add_side(fresh_side(setting()));
        add_stats(sides_.back());
        offer_armies(sides_.back());
        findChild<QPushButton*>("add-side")->setEnabled(sides_.size() < 8);
    });
    choose_ruleset();
    connect(rulesets_, &QComboBox::currentIndexChanged, this, &BattleDialog::choose_ruleset);
    connect(sizes_, &QComboBox::activated, this, &BattleDialog::choose_size);
}

void BattleDialog::add_side(const Side& side) {
    const std::size_t index = sides_.size();
    const LengthUnit unit = editor_.preferred_unit().value_or(ruleset_ ? ruleset_->unit : editor_.unit());
    QPushButton* colour = button({}, {}, [this, index] { choose_colour(index); });
    SideRow row{side,          new QLineEdit(qs(side.name)), colour,
                new QComboBox, length_edit(unit, {}, 1),     new NumberEdit,
                new QComboBox};
    row.name->setPlaceholderText(qs(side.id));
    row.edge->addItems({tr("Bottom edge"), tr("Left edge"), tr("Top edge"), tr("Right edge")});
    row.first_edge = static_cast<int>(std::lround(normal_angle(facing_of_side(original_, side)) / 90) % 4);
    row.edge->setCurrentIndex(row.first_edge);
    if (side.zone) {
        row.first_depth = row.first_edge % 2 == 0 ? side.zone->size().depth : side.zone->size().width;
    }
    row.zone->set_optional(tr("no zone"));
    row.zone->set_value(row.first_depth);
    row.zone->setMaximumWidth(100);
    row.limit->setObjectName("limit-" + qs(side.id));
    row.limit->setAccessibleName(tr("Points limit"));
    row.limit->set_optional(tr("none"));
    row.limit->set_range(0, limits::whole_number);
    row.limit->set_value(side.points_limit);
    row.limit->setMaximumWidth(80);
    row.colour->setAccessibleName(tr("Colour"));
    int column = 0;
    for (QWidget* widget :
         std::initializer_list<QWidget*>{row.name, row.colour, row.edge, row.zone, row.limit, row.army}) {
        side_grid_->addWidget(widget, static_cast<int>(index) + 1, column++);
    }
    row.army->setObjectName("army-" + qs(side.id));
    row.army->setVisible(purpose_ == Purpose::New);
    row.army->setFixedWidth(220);
    connect(row.army, &QComboBox::currentIndexChanged, this, [this, index](int item) {
        // A side is called after its army, until it is given a name.
        if (const SideRow& own = sides_[index]; item >= 0 && !own.name->isModified()) {
            const std::string title = item > 0 ? offers_.at(item - 1).roster.title : "";
            const bool taken = std::ranges::any_of(
                sides_, [&](const SideRow& other) { return &other != &own && other.name->text() == qs(title); });
            own.name->setText(qs(title.empty() ? own.side.name
                                 : taken       ? title + " " + std::to_string(index + 1)
                                               : title));
        }
    });
    sides_.push_back(std::move(row));
    show_colour(index);
}

void BattleDialog::add_stats(SideRow& row) {
    row.stats.clear();
    auto offered =
        ruleset_ ? offered_attributes(*ruleset_, Holder::Side, row.side.record) : std::vector<const Attribute*>();
    std::erase_if(offered, [](const Attribute* attribute) { return attribute->is_state; });
    if (!offered.empty()) {
        auto* form = new Form;
        for (const Attribute* stat : offered) {
            row.stats.push_back(new AttributeField(*form, *ruleset_, *stat, row.side.record,
                                                   editor_.preferred_unit().value_or(ruleset_->unit)));
        }
        QScrollArea* page = scrolling(form);
        form->setContentsMargins(6, 6, 6, 6);
        page->setObjectName("stats-" + qs(row.side.id));
        stats_->addTab(page, plain_caption(qs(row.side.label())));
        connect(row.name, &QLineEdit::textChanged, page,
                [this, page](const QString& name) { stats_->setTabText(stats_->indexOf(page), plain_caption(name)); });
    }
}

void BattleDialog::choose_colour(std::size_t row) {
    if (const QColor colour = QColorDialog::getColor(render::side_colour(setting(), sides_[row].side.id), this);
        colour.isValid()) {
        sides_[row].side.colour = colour.name().toStdString();
        show_colour(row);
    }
}

void BattleDialog::show_colour(std::size_t row) {
    QPixmap swatch(32, 14);
    swatch.fill(render::side_colour(setting(), sides_[row].side.id));
    sides_[row].colour->setIcon(swatch);
    sides_[row].colour->setIconSize(swatch.size());
}

void BattleDialog::choose_ruleset() {
    try {
        if (rulesets_->isEnabled()) {
            ruleset_ = chosen_ruleset(*rulesets_);
        }
        about_->setText(qs(ruleset_->description + " " + ruleset_->credit).trimmed());
        const LengthUnit unit = editor_.preferred_unit().value_or(ruleset_->unit);
        width_->set_unit(unit);
        depth_->set_unit(unit);
        for (const SideRow& row : sides_) {
            row.zone->set_unit(unit);
        }
    } catch (const io::FileError& error) {
        ruleset_ = nullptr;
        about_->setText(QString::fromUtf8(error.what()));
    }
    stand_ins_->setEnabled(purpose_ == Purpose::New && ruleset_ && may_take_stand_ins(ruleset_));
    show_row(stand_ins_, stand_ins_->isEnabled());
    while (stats_->count() > 0) {
        delete stats_->widget(0);
    }
    find_armies();
    for (SideRow& row : sides_) {
        add_stats(row);
        offer_armies(row);
    }
    show_row(stats_, stats_->count() > 0);
}

void BattleDialog::find_armies() {
    offers_.clear();
    for (const io::ArmyListing& listing :
         ruleset_&& purpose_ == Purpose::New ? io::library_armies() : std::vector<io::ArmyListing>()) {
        try {
            const io::Army army = io::parse_army(io::read_text(listing.path), listing.path, *ruleset_);
            offers_.push_back({listing.path, listing.name, io::roster_of(army, io::Strength::Mustered)});
            if (!army.losses.empty()) {
                offers_.push_back(
                    {{}, tr("%1: the survivors").arg(listing.name), io::roster_of(army, io::Strength::Survivors)});
            }
        } catch (const io::FileError&) {
            continue; // It is for another game.
        }
    }
}

void BattleDialog::offer_armies(const SideRow& row) {
    const QString before = row.army->currentText();
    row.army->clear();
    row.army->addItem(offers_.empty() ? tr("None kept for these rules") : tr("None yet"));
    for (const Offer& offer : offers_) {
        row.army->addItem(offer.text, offer.path);
    }
    row.army->setCurrentIndex(std::max(0, row.army->findText(before)));
    row.army->setEnabled(!offers_.empty());
}

void BattleDialog::choose_army(const QString& path) {
    try {
        choose_rules_of_army(*rulesets_, path);
    } catch (const io::FileError& error) {
        say(QString::fromUtf8(error.what()), Look::Bad);
        return;
    }
    choose_ruleset(); // The row may have been chosen already, as other rules of the same id.
    const int item = sides_.front().army->findData(path);
    sides_.front().army->setCurrentIndex(std::max(0, item));
    say(item < 0 ? tr("These rules cannot read that army. Edit it to see why.") : QString(), Look::Bad);
}

std::vector<std::pair<std::string, io::Roster>> BattleDialog::armies() const {
    std::vector<std::pair<std::string, io::Roster>> chosen;
    for (const SideRow& row : sides_) {
        if (row.army->currentIndex() > 0) {
            chosen.emplace_back(row.side.id, offers_.at(row.army->currentIndex() - 1).roster);
        }
    }
    return chosen;
}

void BattleDialog::choose_size() {
    if (const QSizeF size = sizes_->currentData().toSizeF(); size.isValid()) {
        width_->set_value(size.width());
        depth_->set_value(size.height());
    } else {
        width_->setFocus();
        width_->selectAll();
    }
}

void BattleDialog::show_size() {
    const int usual = sizes_->findData(QSizeF(width_->value().value_or(0), depth_->value().value_or(0)));
    sizes_->setCurrentIndex(usual >= 0 ? usual : sizes_->count() - 1);
}

Setting BattleDialog::setting() const {
    Setting result = original_;
    result.name = name_->text().toStdString();
    result.table = {width_->value().value_or(original_.table.width), depth_->value().value_or(original_.table.depth)};
    result.characters_take_room = room_->isChecked();
    result.sides.clear();
    for (const SideRow& row : sides_) {
        Side& side = result.sides.emplace_back(row.side);
        side.name = row.name->text().toStdString();
        side.points_limit = row.limit->value();
        const int edge = row.edge->currentIndex();
        const std::optional<double> depth = row.zone->value();
        // A zone of any other shape, written in the file, stays as it is until it is touched here.
        const bool was_strip = side.zone && side.zone->grown(noise).overhang(
                                                strip_along(row.first_edge, *row.first_depth, original_.table)) <= 0;
        if (edge != row.first_edge || depth != row.first_depth || (was_strip && result.table != original_.table)) {
            side.zone = depth ? std::optional(strip_along(edge, *depth, result.table)) : std::nullopt;
            side.facing = 90.0 * edge;
        }
    }
    return result;
}

Actions BattleDialog::edits() const {
    Actions actions{{act::SetUp{setting()}}};
    for (const SideRow& row : sides_) {
        actions.push_back({changes_in(row.stats, row.side.id)});
    }
    return actions;
}

Game BattleDialog::new_game() const {
    Game game{ruleset_};
    static_cast<Setting&>(game.battle) = setting();
    for (std::size_t i = 0; i < sides_.size(); ++i) {
        write_changes(sides_[i].stats, game.battle.sides[i].record);
    }
    game.battle.ruleset = chosen(*rulesets_);
    return game;
}

bool BattleDialog::apply() {
    if (!ruleset_) {
        say(tr("Choose rules that have no errors."), Look::Bad);
        return false;
    }
    for (int tab = 0; tab < stats_->count(); ++tab) {
        if (!check_numbers(*stats_->widget(tab))) {
            stats_->setCurrentIndex(tab);
            return false;
        }
    }
    return true;
}

} // namespace sandtable::gui
