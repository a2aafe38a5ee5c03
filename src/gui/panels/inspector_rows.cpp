#include "gui/panels/inspector.hpp"

#include "gui/library/portraits.hpp"
#include "gui/panels/state_fields.hpp"
#include "gui/panels/summaries.hpp"
#include "gui/shell/menu_actions.hpp"
#include "gui/widgets/number_edit.hpp"
#include "gui/widgets/text.hpp"
#include "gui/widgets/theme.hpp"
#include "sandtable/model/limits.hpp"
#include "sandtable/planning/handling.hpp"
#include "sandtable/render/map.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/rules/formations.hpp"
#include "sandtable/rules/leadership.hpp"

#include "gui/dialogs/play/blanks_line.hpp"
#include "sandtable/rules/blanks.hpp"
#include "sandtable/rules/remarks.hpp"
#include <QGridLayout>
#include <QHBoxLayout>
#include <QLabel>
#include <QToolButton>
#include <Qt>

namespace sandtable::gui {
namespace {

constexpr QSize formation_picture_size(62, 36);
constexpr int formation_columns = 3;

} // namespace

const Unit* Inspector::unit() const {
    return editor_.selected_unit() ? &*editor_.battle().units[*editor_.selected_unit()] : nullptr;
}

const UnitReport* Inspector::entry() const {
    return editor_.selected_unit() ? &editor_.report().units[*editor_.selected_unit()] : nullptr;
}

const Character* Inspector::character() const {
    return editor_.selected_character();
}

void Inspector::change_formation(act::Form order) {
    order.id = unit()->id;
    editor_.perform(tr("Change the Formation of %1").arg(isolated_name(unit()->label())), {{std::move(order)}});
}

void Inspector::add_heading() {
    QLabel* title = label({}, Look::Title);
    title->setObjectName("inspector-title");
    add_row({}, title, [this, title] {
        if (const Terrain* terrain = editor_.selected_terrain()) {
            title->setText(terrain->name.empty() ? title_of(editor_.ruleset().terrain.name_of(terrain->type))
                                                 : qs(terrain->name));
        } else {
            title->setText(breakable(editor_.selection().empty() ? qs(editor_.battle().name)
                                                                 : editor_.name_of(editor_.selection())));
        }
        return !title->text().isEmpty();
    });
}

void Inspector::add_portrait(MainWindow& window) {
    constexpr QSize largest(270, 130);
    const auto portrait = [this] {
        return unit() ? unit()->portrait : character() ? character()->portrait : Portrait();
    };
    QPushButton* picture = menu_button(
        "portrait-picture", {},
        [this, &window](QMenu& menu) {
            menu.addAction(tr("Another Photo…"), &window.commands().portrait, &QAction::trigger);
            menu.addAction(tr("Remove the Photo"), this, [this] { give_portrait(editor_, {}); });
        },
        Look::Flat);
    picture->setAccessibleName(tr("Photo of the miniatures"));
    picture->setText({});
    add_row({}, picture, [this, picture, portrait, largest] {
        const QPixmap pixmap = portrait_pixmap(portrait(), largest, devicePixelRatioF());
        picture->setIcon(pixmap);
        picture->setIconSize(pixmap.deviceIndependentSize().toSize());
        return portrait().has_value();
    });
}

void Inspector::add_formation_buttons() {
    auto* panel = new QWidget;
    auto* grid = new QGridLayout(panel);
    grid->setContentsMargins({});
    grid->setSpacing(5);
    const auto button_at = [this, grid](int place) {
        if (place == grid->count()) {
            auto* button = new QToolButton;
            button->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
            button->setIconSize(formation_picture_size);
            button->setCheckable(true);
            set_look(*button, Look::Card);
            button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
            QFont small = font();
            small.setPointSizeF(small.pointSizeF() * 0.85);
            button->setFont(small);
            connect(button, &QToolButton::clicked, this, [this, place] {
                change_formation(
                    planning::with_formation(editor_.game(), *unit(), editor_.ruleset().formations[place]).order);
                refresh();
            });
            grid->addWidget(button, place / formation_columns, place % formation_columns);
        }
        return static_cast<QToolButton*>(grid->itemAt(place)->widget());
    };
    add_row({}, panel, [this, grid, button_at] {
        const Ruleset& ruleset = editor_.ruleset();
        const auto count = static_cast<int>(ruleset.formations.size());
        for (int place = 0; unit() && place < std::max(count, grid->count()); ++place) {
            QToolButton* button = button_at(place);
            button->setVisible(place < count);
            if (place >= count) {
                continue;
            }
            const Formation& formation = ruleset.formations[place];
            const auto [order, result] = planning::with_formation(editor_.game(), *unit(), formation);
            const Unit shown = rules::formed(ruleset, *unit(), order, tolerance_of(ruleset, editor_.battle()));
            button->setObjectName("formation-" + qs(formation.id));
            button->setText(plain_caption(title_of(formation.name)));
            button->setIcon(QPixmap::fromImage(render::unit_picture(ruleset, shown,
                                                                    render::side_colour(editor_.battle(), shown.side),
                                                                    formation_picture_size, devicePixelRatioF())));
            button->setChecked(entry()->formation == &formation);
            button->setEnabled(!result.fault());
            button->setToolTip(plain_tip(result.fault() ? editor_.text(result.fault()->message)
                                                        : qs(rules::describe_formation(ruleset, shown, result))));
        }
        return unit() != nullptr;
    });
}

void Inspector::add_formation_rows() {
    using Count = std::optional<std::array<int, 3>>;
    using Number = std::optional<double>;
    // Whether an order would be forbidden to these troops whatever their numbers.
    const auto forbidden = [this](const act::Form& order) {
        const Tolerance tolerance = tolerance_of(editor_.ruleset(), editor_.battle());
        const Arrangement result =
            rules::arrange(editor_.ruleset(), rules::formed(editor_.ruleset(), *unit(), order, tolerance), tolerance);
        return result.fault() && result.fault()->code == code::formation_not_allowed;
    };
    add_count(
        "files", tr("Files:"),
        [this] {
            return unit() && entry()->measurements.files > 0
                       ? Count({entry()->measurements.files, 1, entry()->measurements.formed()})
                       : Count();
        },
        [this](int files) { change_formation(planning::with_files(editor_.game(), *unit(), files).order); });
    add_switch(
        "open", tr("Open order"),
        [this, forbidden] {
            return unit() && (entry()->measurements.open || !forbidden({.open = true}))
                       ? std::optional(entry()->measurements.open)
                       : std::nullopt;
        },
        [this](bool open) { change_formation({.open = open}); });
    add_count(
        "skirmishers", tr("Skirmishers out:"),
        [this, forbidden] {
            const bool applies = unit() && entry()->formation &&
                                 (unit()->skirmishers > 0 ||
                                  (unit()->count > 1 && !entry()->formation->screen && !forbidden({.skirmishers = 1})));
            return applies ? Count({unit()->skirmishers, 0, std::max(unit()->skirmishers, unit()->count - 1)})
                           : Count();
        },
        [this](int count) { change_formation({.skirmishers = count}); });
    add_number(
        "spacing", tr("Gaps, in bases:"), false,
        [this] {
            const Ruleset& ruleset = editor_.ruleset();
            const Formation* spaced = unit() ? entry()->formation : nullptr;
            spaced = spaced && unit()->skirmishers > 0 && ruleset.skirmishers
                         ? ruleset.formations.find(ruleset.skirmishers->formation)
                         : spaced;
            return spaced && spaced->gaps.most > 0 ? Number(unit()->spacing.value_or(spaced->gaps.least)) : Number();
        },
        [this](double spacing) { change_formation({.spacing = spacing}); })
        ->set_range(0, 100);
    add_number(
        "radius", tr("Radius:"), true,
        [this] {
            if (!unit() || !entry()->formation || entry()->formation->shape != sandtable::Shape::Ring) {
                return Number();
            }
            return Number(rules::ring_of(*entry()).radius);
        },
        [this](double radius) { change_formation({.radius = radius}); })
        ->set_range(0, limits::table_side);
    add_options(
        "gun", tr("Guns:"),
        [this](std::string& current) {
            Options options;
            const TroopType* type = unit() ? editor_.ruleset().types.find(unit()->type) : nullptr;
            if (type && type->guns) {
                for (const GunState& state : editor_.ruleset().gun_states) {
                    options.emplace_back(state.id, title_of(state.name));
                }
                current = unit()->gun.empty() ? options.front().first : unit()->gun;
            }
            return options;
        },
        [this](const std::string& state) { change_formation({.gun = state}); });
}

void Inspector::add_command_rows() {
    add_options(
        "brigade", tr("Brigade:"),
        [this](std::string& current) {
            Options options{{"", tr("None")}};
            for (const auto& commander : editor_.battle().characters) {
                if (unit() && (commander->side == unit()->side || commander->id == unit()->brigade)) {
                    const bool unfit =
                        planning::objection_to_adding(editor_.game(), *commander, editor_.selection()).has_value();
                    options.emplace_back(commander->id, (unfit ? "✗ " : "") + isolated_name(commander->label()));
                    current = unit()->brigade;
                }
            }
            return options;
        },
        [this](const std::string& id) {
            editor_.perform(tr("Change the Brigade of %1").arg(isolated_name(unit()->label())),
                            {{act::Assign{unit()->id, id}}});
        });
    add_options(
        "leads", tr("Stands in:"),
        [this](std::string& current) {
            Options options{{"", tr("No unit")}};
            for (const auto& led : editor_.battle().units) {
                if (character() && (led->side == character()->side || led->id == character()->leads)) {
                    options.emplace_back(led->id,
                                         (rules::direct_objection(editor_.ruleset(), *character(), *led) ? "✗ " : "") +
                                             isolated_name(led->label()));
                    current = character()->joined() ? character()->leads : "";
                }
            }
            return options;
        },
        [this](const std::string& id) {
            editor_.perform(tr("Move %1").arg(isolated_name(character()->label())), {{act::Join{character()->id, id}}});
        });
}

void Inspector::add_play_rows() {
    auto* states = new StateFields(editor_, fontMetrics().horizontalAdvance(tr("From the top:")));
    add_row({}, states, [states] { return states->refresh(); });
    add_options(
        "loses-from", tr("Front narrows:"),
        [this](std::string& current) {
            Options options;
            for (std::size_t i = 0;
                 unit() && unit()->count > 1 && editor_.battle().turn > 0 && i < cards::loss_ends.size(); ++i) {
                options.emplace_back(std::to_string(i), cards::loss_end_name(cards::loss_ends[i]));
                current = cards::loss_ends[i] == unit()->loses_from ? options.back().first : current;
            }
            return options;
        },
        [this](const std::string& place) {
            choose_loss_end(editor_, unit()->id, cards::loss_ends.at(std::stoul(place)));
        });
}

void Inspector::add_lack_rows() {
    const auto lacking = [this] {
        Blanks all;
        const Ruleset& ruleset = editor_.ruleset();
        for (const expr::Expression* needed : {&ruleset.movement.allowance, &ruleset.shooting.range}) {
            try {
                if (const std::optional<std::size_t> unit = editor_.selected_unit()) {
                    std::ranges::copy(
                        rules::reckon(ruleset, editor_.battle(), editor_.report(), {Holder::Unit, *unit}, *needed)
                            .blanks,
                        std::back_inserter(all));
                }
            } catch (const expr::Error&) {
                continue; // No value would mend it. The piece's remarks, in the rows above, say why the rule fails.
            }
        }
        return all;
    };
    const auto standing_in = [this] {
        Blanks all;
        if (const std::optional<std::size_t> unit = editor_.selected_unit()) {
            all = stand_ins_of_move(editor_, {Holder::Unit, *unit});
            std::ranges::copy(stand_ins_of_range(editor_, {Holder::Unit, *unit}), std::back_inserter(all));
        }
        return all;
    };
    auto* line = new BlanksLine(editor_);
    add_row({}, line, [line, lacking, standing_in] { return line->offer(lacking(), standing_in()); });
}

void Inspector::add_place_rows() {
    const auto pose = [this] {
        const bool one = unit() || (character() && character()->at);
        return one ? rules::pose_of(editor_.battle(), editor_.report(), editor_.selection().front()) : std::nullopt;
    };
    const auto add = [&](const QString& name, const QString& label, bool is_length, double& (*part)(Pose&)) {
        add_number(
            name, label, is_length,
            [pose, part] {
                std::optional<Pose> at = pose();
                return at ? std::optional(part(*at)) : std::nullopt;
            },
            [this, pose, part](double value) {
                Pose at = *pose();
                part(at) = value;
                editor_.perform(tr("Place %1").arg(editor_.name_of(editor_.selection())),
                                {{act::Place{editor_.selection().front(), at}}});
            });
    };
    add_subheading(tr("Position"), [pose] { return pose().has_value(); });
    add("x", tr("From the left:"), true, [](Pose& at) -> double& { return at.position.x; });
    add("y", tr("From the top:"), true, [](Pose& at) -> double& { return at.position.y; });
    add("facing", tr("Facing (°):"), false, [](Pose& at) -> double& { return at.facing; });
}

void Inspector::add_terrain_rows() {
    const auto change = [this](const std::function<void(Terrain&)>& edit) {
        Terrain terrain = *editor_.selected_terrain();
        edit(terrain);
        editor_.perform(tr("Change Terrain"), {{act::Put{.terrain = {terrain}}}});
    };
    QLineEdit* name = terrain_name_ = new QLineEdit;
    name->setObjectName("terrain-name");
    connect(name, &QLineEdit::editingFinished, this, [this, name, change] {
        if (!refreshing_ && name->isModified() && editor_.selected_terrain()) {
            change([name](Terrain& terrain) { terrain.name = name->text().toStdString(); });
        }
    });
    add_row(tr("Name:"), name, [this, name] {
        name->setText(editor_.selected_terrain() ? qs(editor_.selected_terrain()->name) : QString());
        return editor_.selected_terrain() != nullptr;
    });
    add_options(
        "terrain-type", tr("Type:"),
        [this](std::string& current) {
            Options options;
            for (const TerrainType& type : editor_.ruleset().terrain) {
                if (editor_.selected_terrain()) {
                    options.emplace_back(type.id, title_of(type.name));
                    current = editor_.selected_terrain()->type;
                }
            }
            return options;
        },
        [change](const std::string& type) { change([&](Terrain& terrain) { terrain.type = type; }); });
    add_number(
        "terrain-width", tr("Width:"), true,
        [this] { return editor_.selected_terrain() ? editor_.selected_terrain()->region.width : std::nullopt; },
        [change](double width) { change([&](Terrain& terrain) { terrain.region.width = width; }); })
        ->set_range(1, limits::table_side);
    add_number(
        "terrain-height", tr("Height:"), true,
        [this] {
            const Terrain* terrain = editor_.selected_terrain();
            const TerrainType* type = terrain ? editor_.ruleset().terrain.find(terrain->type) : nullptr;
            return type && (type->height > 0 || terrain->height) ? std::optional(terrain->height.value_or(type->height))
                                                                 : std::nullopt;
        },
        [change](double height) { change([&](Terrain& terrain) { terrain.height = height; }); })
        ->set_range(0, limits::table_side);
    add_switch(
        "terrain-locked", tr("Locked"),
        [this] {
            return editor_.selected_terrain() ? std::optional(editor_.selected_terrain()->locked) : std::nullopt;
        },
        [change](bool locked) { change([&](Terrain& terrain) { terrain.locked = locked; }); });
}

} // namespace sandtable::gui
