#include "gui/dialogs/army/piece_dialog.hpp"

#include "gui/dialogs/army/piece_fields.hpp"
#include "gui/widgets/form.hpp"
#include "gui/widgets/number_edit.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/model/limits.hpp"
#include "sandtable/planning/handling.hpp"
#include "sandtable/render/map.hpp"
#include "sandtable/rules/formations.hpp"
#include "sandtable/rules/remarks.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSpinBox>
#include <QVBoxLayout>

namespace sandtable::gui {
namespace {

template <class T>
std::vector<std::pair<std::string, QString>> options_from(const Catalogue<T>& catalogue) {
    std::vector<std::pair<std::string, QString>> options;
    for (const T& entry : catalogue) {
        options.emplace_back(entry.id, title_of(entry.name));
    }
    return options;
}

} // namespace

PieceDialog::PieceDialog(Editor& editor, Forces pieces, Purpose purpose, QWidget* parent)
    : QDialog(parent), editor_(editor), pieces_(std::move(pieces)), purpose_(purpose), columns_(new QHBoxLayout),
      left_(new Form), right_(new Form), picture_(new QLabel), complaint_(plain_label()) {
    const bool units = !pieces_.units.empty();
    const QString adding = units ? tr("Add Units") : tr("Add Characters");
    setObjectName("piece_dialog");
    setWindowTitle(purpose == Purpose::Add ? adding : tr("Edit %1").arg(editor.name_of(pieces_.piece_ids())));
    setMinimumWidth(760);
    auto* page = new QVBoxLayout(this);
    if (pieces_.piece_ids().size() > 1) {
        page->addWidget(plain_label(tr("This shows the first of them. Whatever you change is changed for all.")));
    }

    columns_->setSpacing(20);
    left_->setVerticalSpacing(10);
    right_->setVerticalSpacing(10);
    columns_->addLayout(left_, 6);
    columns_->addLayout(right_, 5);
    page->addLayout(columns_);

    Options sides;
    for (const Side& side : editor.battle().sides) {
        sides.emplace_back(side.id, isolated_name(side.label()));
    }
    QLineEdit* name = add_text(*left_, "name", tr("&Name:"), &Piece::name);
    name->setFocus();
    add_options(*left_, "side", tr("&Side:"), &Piece::side, sides);
    if (units) {
        add_unit_fields();
    } else {
        add_character_fields();
    }
    add_last_fields();

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    auto* last_row = new QHBoxLayout;
    picture_->setVisible(units);
    last_row->addWidget(picture_);
    last_row->addWidget(complaint_, 1);
    page->addLayout(last_row);
    page->addWidget(buttons);
    if (purpose == Purpose::Add) {
        buttons->button(QDialogButtonBox::Ok)->setText(tr("Add"));
        QPushButton* more = buttons->addButton(tr("Add and &Continue"), QDialogButtonBox::ApplyRole);
        more->setObjectName("more");
        connect(more, &QPushButton::clicked, this, [this, name] {
            if (apply()) {
                complaint_->setText(tr("Added %1 to the reserve.").arg(editor_.name_of(editor_.selection())));
                name->selectAll();
                name->setFocus();
            }
        });
    }
    connect(buttons, &QDialogButtonBox::accepted, this, &PieceDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    refresh();
}

void PieceDialog::add_unit_fields() {
    const Ruleset& ruleset = editor_.ruleset();
    const int most = limits::bases_in_unit;
    const QComboBox* types = add_options(*left_, "type", tr("&Type:"), &Unit::type, options_from(ruleset.types));
    const auto type = [&ruleset, types, own = ruleset.types.find(first<Unit>().type)]() -> const TroopType& {
        return types->currentIndex() < 0 && own ? *own : ruleset.types[std::max(0, types->currentIndex())];
    };
    QComboBox* race = add_options(*left_, "race", tr("&Race:"), &Piece::race, options_from(ruleset.races));
    QLineEdit* kind = add_text(*left_, "kind", tr("&Kind:"), &Unit::kind);
    QSpinBox* count = add_whole(*left_, "count", tr("Stren&gth:"), &Unit::count, 1, most);
    count->setEnabled(std::ranges::none_of(pieces_.units, [](const auto& unit) { return unit->loose(); }));
    Options formations = options_from(ruleset.formations);
    formations.emplace(formations.begin(), "", tr("The usual one"));
    add_options(*left_, "formation", tr("&Formation:"), &Unit::formation, formations);
    add_ids(*left_, "weapons", tr("&Weapons:"), &Unit::weapons, options_from(ruleset.weapons));
    add_size(*left_, "base", tr("&Base:"), &Piece::base, [&ruleset, type, race] {
        Unit usual;
        usual.type = type().id;
        usual.race = type().identity == Identity::Race ? chosen(*race) : "";
        return base_of(ruleset, usual);
    });
    QSpinBox* per_base = add_whole(*left_, "per-base", tr("&Multibase:"), &Unit::per_base, 1, 20);
    per_base->setSuffix(tr(" abreast on one base"));
    per_base->setSpecialValueText(tr("based singly"));
    QWidget* open_base = add_size(
        *left_, "open-base", tr("Open order base:"), &Unit::open_base, [type] { return type().base; },
        tr("leave gaps"));
    QWidget* gun_base = add_size(*left_, "gun-base", tr("Gun base:"), &Unit::gun_base,
                                 [type] { return type().guns ? type().guns->gun_base : type().base; });
    const auto battery =
        std::ranges::find_if(ruleset.types, [](const TroopType& each) { return each.guns.has_value(); });
    const TroopType& crewed = type().guns || battery == ruleset.types.end() ? type() : *battery;
    QWidget* crew =
        add_whole(*left_, "crew", tr("Crew per gun:"), &Unit::crew, 1, 20, crewed.guns ? crewed.guns->crew : 1);

    add_whole(*right_, "standards", tr("Standards:"), &Unit::standards, 0, 10);
    add_whole(*right_, "musicians", tr("Musicians:"), &Unit::musicians, 0, 10);
    auto* place = new QComboBox;
    place->addItems({tr("In the middle"), tr("At the left end"), tr("At the right end")});
    place->setCurrentIndex(static_cast<int>(first<Unit>().standard_place));
    right_->add_row(tr("They stand:"), place);
    bind<Unit>([place, was = place->currentIndex()] { return place->currentIndex() != was; },
               [place](Unit& unit) { unit.standard_place = static_cast<RankPlace>(place->currentIndex()); });
    connect(place, &QComboBox::currentIndexChanged, this, &PieceDialog::refresh);
    add_attribute_fields(*right_, Holder::Unit);
    add_number(*right_, "move", tr("Mo&ve:"), &Unit::move, true);

    connect(types, &QComboBox::currentIndexChanged, this, [this, type, count] {
        if (purpose_ == Purpose::Add) {
            count->setValue(type().usual_count);
        }
    });
    refreshers_.emplace_back([this, &ruleset, type, count, race, kind, per_base, open_base, gun_base, crew] {
        const bool guns = type().guns.has_value();
        count->setSuffix(" " + (guns ? tr("guns") : qs(counted(2, ruleset.base_word)).section(' ', 1)));
        for (const auto& [field, shown] :
             std::initializer_list<std::pair<QWidget*, bool>>{{race, type().identity == Identity::Race},
                                                              {kind, type().identity == Identity::Kind},
                                                              {per_base, !guns},
                                                              {open_base, !guns && ruleset.open_order},
                                                              {gun_base, guns},
                                                              {crew, guns}}) {
            left_->show_row(field, shown);
        }
    });
}

void PieceDialog::add_character_fields() {
    const Ruleset& ruleset = editor_.ruleset();
    const QComboBox* race = add_options(*left_, "race", tr("&Race:"), &Piece::race, options_from(ruleset.races));
    add_attribute_fields(*left_, Holder::Character);
    add_size(*left_, "base", tr("&Base:"), &Piece::base, [&ruleset, race] {
        Character usual;
        usual.race = chosen(*race);
        return base_of(ruleset, usual);
    });
    add_text(*right_, "mount", tr("Mount:"), &Piece::mount)->setPlaceholderText(tr("on foot"));
    add_ids(*left_, "skills", tr("S&kills:"), &Character::skills, options_from(ruleset.skills))
        ->setToolTip(tr("To limit a skill to one kind, add a colon and the kind."));
    add_ids(*left_, "items", tr("&Items:"), &Character::items, options_from(ruleset.items));
    if (ruleset.movement.characters) {
        add_number(*right_, "move", tr("Mo&ve:"), &Piece::move, true);
    }
}

void PieceDialog::add_attribute_fields(Form& form, Holder holder) {
    constexpr std::size_t most_in_form = 6;
    const Record& record = first<Piece>().record;
    const std::vector<const Attribute*> offered = offered_attributes(editor_.ruleset(), holder, record);
    Form* own = offered.size() > most_in_form ? new Form : nullptr;
    for (const Attribute* attribute : offered) {
        attributes_.push_back(new AttributeField(own ? *own : form, *attribute, record, editor_.unit()));
        connect(attributes_.back(), &AttributeField::entered, this, &PieceDialog::refresh);
    }
    if (own) {
        own->setVerticalSpacing(10);
        columns_->addWidget(scrolling(own), 5);
        setMinimumWidth(1060);
    }
    writers_.emplace_back([this](Piece& piece) { write_changes(attributes_, piece.record); });
}

void PieceDialog::add_last_fields() {
    add_number(*right_, "points", tr("&Points:"), &Piece::points, false);
    auto* hidden = new QCheckBox(tr("Hidden from the enemy"));
    hidden->setChecked(first<Piece>().hidden);
    right_->add_row(QString(), hidden);
    bind<Piece>([hidden, was = hidden->isChecked()] { return hidden->isChecked() != was; },
                [hidden](Piece& piece) { piece.hidden = hidden->isChecked(); });
    auto* notes = new QPlainTextEdit(qs(first<Piece>().notes));
    notes->setTabChangesFocus(true);
    notes->setMaximumHeight(4 * fontMetrics().lineSpacing());
    right_->add_row(tr("N&otes:"), notes);
    bind<Piece>([notes] { return notes->document()->isModified(); },
                [notes](Piece& piece) { piece.notes = notes->toPlainText().toStdString(); });
    if (purpose_ == Purpose::Add) {
        copies_ = new QSpinBox;
        copies_->setObjectName("copies");
        copies_->setRange(1, 99);
        right_->add_row(tr("&How many like it:"), copies_);
    }
}

Forces PieceDialog::edited() const {
    const Ruleset& ruleset = editor_.ruleset();
    Forces result = pieces_;
    for (auto& character : result.characters) {
        std::ranges::for_each(writers_, [&](const Writer& write) { write(character.edit()); });
    }
    for (auto& shared : result.units) {
        const Unit was = *shared;
        Unit& unit = shared.edit();
        std::ranges::for_each(writers_, [&](const Writer& write) { write(unit); });
        const TroopType* type = ruleset.types.find(unit.type);
        if (type && (unit.type != was.type || purpose_ == Purpose::Add)) {
            unit.race = type->identity == Identity::Race ? unit.race : "";
            unit.kind = type->identity == Identity::Kind ? unit.kind : "";
        }
        if (type && type->identity != Identity::Race && unit.race != was.race) {
            unit.race.clear(); // A race given to several units is not for the monsters among them.
        }
        unit.brigade = unit.side == was.side ? unit.brigade : "";
        if (unit.formation != was.formation || unit.count != was.count || unit.type != was.type) {
            // Its width stays only if that is still legal.
            const Formation* formation = ruleset.formations.find(unit.formation);
            const bool keeps = unit.files && formation &&
                               std::ranges::count(rules::legal_files(ruleset, unit, *formation), *unit.files) > 0;
            const bool one_rank = was.files >= was.count - was.skirmishers && unit.count != was.count;
            unit.files = keeps && !one_rank ? unit.files : std::nullopt;
            unit.depleted = false;
        }
    }
    return result;
}

void PieceDialog::refresh() {
    std::ranges::for_each(refreshers_, [](const auto& each) { each(); });
    complaint_->clear();
    if (!pieces_.units.empty()) {
        const Unit unit = *edited().units.front();
        const Arrangement laid =
            rules::arrange(editor_.ruleset(), unit, tolerance_of(editor_.ruleset(), editor_.battle()));
        picture_->setPixmap(QPixmap::fromImage(render::unit_picture(editor_.ruleset(), unit,
                                                                    render::side_colour(editor_.battle(), unit.side),
                                                                    {220, 84}, devicePixelRatioF())));
        complaint_->setText(laid.fault() ? "✗ " + editor_.text(laid.fault()->message)
                                         : qs(rules::describe_formation(editor_.ruleset(), unit, laid)));
    }
    QStringList unknown;
    for (const auto& words : unknown_words_) {
        unknown += words();
    }
    if (!unknown.isEmpty()) {
        complaint_->setText(
            (complaint_->text() + '\n' + tr("Not in the ruleset, so with no effect: %1.").arg(unknown.join(", ")))
                .trimmed());
    }
}

Actions PieceDialog::edits() const {
    const Forces pieces = edited();
    act::Put put;
    const auto gather = [this](const auto& changed, auto& into) {
        for (const auto& piece : changed) {
            into.emplace_back(*piece).record = pieces_.piece(piece->id)->record;
        }
    };
    gather(pieces.units, put.units);
    gather(pieces.characters, put.characters);
    for (Unit& unit : put.units) {
        // A phone may have given it an order while this dialog was open.
        if (const Unit* now = editor_.document().game().battle.unit(unit.id)) {
            unit.orders = now->orders;
        }
    }
    Actions actions{{std::move(put)}};
    for (const std::string& id : pieces.piece_ids()) {
        if (act::Set changes = changes_in(attributes_, id); !changes.values.empty()) {
            actions.push_back({std::move(changes)});
        }
    }
    return actions;
}

bool PieceDialog::apply() {
    if (!numbers_will_do(*this, *complaint_)) {
        return false;
    }
    Forces pieces = edited();
    if (purpose_ == Purpose::Edit) {
        const Ids ids = pieces.piece_ids();
        const QString name = ids.size() == 1 ? isolated_name(pieces.label_of(ids.front())) : editor_.name_of(ids);
        return editor_.perform(tr("Edit %1").arg(name), edits());
    }
    const auto multiply = [this](auto& one, const std::string& usual_name) {
        if (!one.empty()) {
            one.front().edit().name = one.front()->name.empty() ? usual_name : one.front()->name;
            one.resize(copies_->value(), one.front());
        }
    };
    multiply(pieces.units,
             pieces.units.empty() ? "" : capitalised(editor_.ruleset().types.name_of(pieces.units.front()->type)));
    multiply(pieces.characters, tr("Commander").toStdString());
    const act::Put put = planning::copies_of(pieces, editor_.battle(), {}, std::nullopt);
    const Ids ids = planning::ids_in(put);
    const QString first_name =
        isolated_name(put.units.empty() ? put.characters.front().label() : put.units.front().label());
    if (!editor_.perform(tr("Add %1").arg(ids.size() == 1 ? first_name : editor_.name_of(ids)), {{put}})) {
        return false;
    }
    editor_.select(ids);
    return true;
}

void PieceDialog::accept() {
    if (apply()) {
        QDialog::accept();
    }
}

} // namespace sandtable::gui
