#include "gui/dialogs/army/piece_dialog.hpp"

#include "gui/dialogs/army/piece_fields.hpp"
#include "gui/library/profiles.hpp"
#include "gui/widgets/attribute_field.hpp"
#include "sandtable/planning/handling.hpp"
#include "sandtable/render/map.hpp"
#include "sandtable/rules/formations.hpp"
#include "sandtable/rules/remarks.hpp"

#include <QBoxLayout>
#include <QCheckBox>
#include <QPlainTextEdit>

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

/// The fields of units or of characters, over a picture of the first.
class PieceForm : public PieceFields {
public:
    PieceForm(Editor& editor, Forces pieces, bool adding) : PieceFields(editor, std::move(pieces)), adding_(adding) {
        auto* page = new QVBoxLayout(this);
        page->setContentsMargins({});
        page->addLayout(columns_, 1);
        page->addWidget(row_of({picture_, remark_}));
        remark_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
        picture_->setVisible(!pieces_.units.empty());
        columns_->setSpacing(20);
        columns_->addLayout(left_, 7);
        columns_->addLayout(right_, 5);
        left_->setSpacing(6);
        right_->setSpacing(6);

        Options sides;
        for (const Side& side : editor.battle().sides) {
            sides.emplace_back(side.id, isolated_name(side.label()));
        }
        setFocusProxy(add_text(*left_, "name", tr("&Name:"), &Piece::name));
        add_options(*left_, "side", tr("&Side:"), &Piece::side, sides);
        if (pieces_.units.empty()) {
            add_character_fields();
        } else {
            add_unit_fields();
        }
        add_last_fields();
        follow_fields(*this, [this] { refresh(); });
        refresh();
    }

    [[nodiscard]] int wanted_width() const { return columns_->count() > 2 ? 1140 : 820; }
    [[nodiscard]] int copies() const { return copies_->value(); }

    [[nodiscard]] Forces edited() const {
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
            if (type && (unit.type != was.type || adding_)) {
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

    /// Stats and states are set by actions of their own, so that what follows from them does follow.
    [[nodiscard]] Actions edits() const {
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

private:
    void add_unit_fields() {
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
        bind(*right_, "standard-place", tr("They stand:"), place, &Unit::standard_place,
             [place] { return static_cast<RankPlace>(place->currentIndex()); });
        add_attribute_fields(*right_, Holder::Unit);
        add_number(*right_, "move", tr("Mo&ve:"), &Unit::move, true);

        connect(types, &QComboBox::currentIndexChanged, this, [this, type, count] {
            if (adding_) {
                count->setValue(type().usual_count);
            }
        });
        refreshers_.emplace_back([this, &ruleset, type, count, race, kind, per_base, open_base, gun_base, crew] {
            const bool guns = type().guns.has_value();
            count->setSuffix(
                " " + qs(counted(count->value(), guns ? tr("gun").toStdString() : ruleset.base_word)).section(' ', 1));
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

    void add_character_fields() {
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

    /// The ruleset's stats and states: in this form or, if they are many, in a column of their own.
    void add_attribute_fields(Form& form, Holder holder) {
        constexpr std::size_t most_in_form = 6;
        const Record& record = first<Piece>().record;
        const std::vector<const Attribute*> offered = offered_attributes(editor_.ruleset(), holder, record);
        Form* own = offered.size() > most_in_form ? new Form : nullptr;
        for (const Attribute* attribute : offered) {
            attributes_.push_back(
                new AttributeField(own ? *own : form, editor_.ruleset(), *attribute, record, editor_.unit()));
        }
        if (own) {
            columns_->addWidget(scrolling(own), 5);
        }
        writers_.emplace_back([this](Piece& piece) { write_changes(attributes_, piece.record); });
    }

    void add_last_fields() {
        add_number(*right_, "points", tr("&Points:"), &Piece::points, false);
        auto* hidden = new QCheckBox(tr("Hidden from the enemy"));
        hidden->setChecked(first<Piece>().hidden);
        bind(*right_, "hidden", {}, hidden, &Piece::hidden, [hidden] { return hidden->isChecked(); });
        auto* notes = new QPlainTextEdit(qs(first<Piece>().notes));
        notes->setTabChangesFocus(true);
        notes->setMaximumHeight(4 * fontMetrics().lineSpacing());
        bind(*right_, "notes", tr("N&otes:"), notes, &Piece::notes,
             [notes] { return notes->toPlainText().toStdString(); });
        if (adding_) {
            copies_ = new QSpinBox;
            copies_->setObjectName("copies");
            right_->add_row(tr("&How many like it:"), copies_);
            copies_->setRange(1, 99);
        }
    }

    void refresh() {
        std::ranges::for_each(refreshers_, [](const auto& each) { each(); });
        remark_->clear();
        if (!pieces_.units.empty()) {
            const Unit unit = *edited().units.front();
            const Arrangement laid =
                rules::arrange(editor_.ruleset(), unit, tolerance_of(editor_.ruleset(), editor_.battle()));
            picture_->setPixmap(QPixmap::fromImage(
                render::unit_picture(editor_.ruleset(), unit, render::side_colour(editor_.battle(), unit.side),
                                     {220, 84}, devicePixelRatioF())));
            remark_->setText(laid.fault() ? "✗ " + editor_.text(laid.fault()->message)
                                          : qs(rules::describe_formation(editor_.ruleset(), unit, laid)));
        }
        QStringList unknown;
        for (const auto& words : unknown_words_) {
            unknown += words();
        }
        if (!unknown.isEmpty()) {
            remark_->setText(
                (remark_->text() + '\n' + tr("Not in the ruleset, so with no effect: %1.").arg(unknown.join(", ")))
                    .trimmed());
        }
    }

    bool adding_;
    QHBoxLayout* columns_ = new QHBoxLayout;
    Form* left_ = new Form;
    Form* right_ = new Form;
    QLabel* picture_ = new QLabel;
    QLabel* remark_ = plain_label();
    QSpinBox* copies_ = nullptr;
    AttributeFields attributes_;
};

Forces new_piece(const Editor& editor, const std::string& side, PieceKind kind) {
    const Ruleset& ruleset = editor.ruleset();
    // The race is that of the side's latest piece, as armies are mostly of one.
    std::string race = ruleset.races.empty() ? "" : ruleset.races.front().id;
    const auto note = [&](const auto& piece) {
        race = piece->side == side && !piece->race.empty() ? piece->race : race;
    };
    std::ranges::for_each(editor.battle().characters, note);
    std::ranges::for_each(editor.battle().units, note);
    Unit unit;
    Character character;
    unit.side = character.side = side;
    unit.race = character.race = race;
    unit.type = ruleset.types.front().id;
    unit.count = ruleset.types.front().usual_count;
    for (const std::string& id : {ruleset.capacity, ruleset.precedence}) {
        if (const Attribute* stat = ruleset.attributes.find(id); stat && stat->usual.constant().value_or(0) != 0) {
            character.record.set(*stat, stat->nearest(*stat->usual.constant()));
        }
    }
    return kind == PieceKind::Unit ? Forces{.units = {unit}} : Forces{.characters = {character}};
}

PieceDialog::PieceDialog(Editor& editor, Forces pieces, Purpose purpose, QWidget* parent)
    : FormDialog(*parent, "piece_dialog",
                 purpose == Purpose::Add ? tr("Add Pieces") : tr("Edit %1").arg(editor.name_of(pieces.piece_ids())),
                 purpose == Purpose::Add ? tr("Add") : tr("OK")),
      editor_(editor), purpose_(purpose) {
    if (purpose == Purpose::Add) {
        offer_kinds();
        add_button("more", tr("Add and &Continue"), [this] {
            if (check_numbers(*this) && apply()) {
                say(tr("Added %1 to the reserve.").arg(editor_.name_of(editor_.selection())), Look::Good);
                fields_->focusProxy()->setFocus(Qt::TabFocusReason);
            }
        });
    } else if (pieces.piece_ids().size() > 1) {
        add({}, {}, label(tr("This shows the first of them. Whatever you change is changed for all."), Look::Quiet));
    }
    page_ = add({}, {}, new QWidget);
    (new QVBoxLayout(page_))->setContentsMargins(0, 6, 0, 0);
    show_pieces(std::move(pieces));
}

void PieceDialog::offer_kinds() {
    const auto side = [this] {
        const Forces shown = fields_->edited();
        return shown.units.empty() ? shown.characters.front()->side : shown.units.front()->side;
    };
    for (const auto& [kind, text] :
         {std::pair(PieceKind::Unit, tr("Units")), {PieceKind::Character, tr("Characters")}}) {
        QPushButton* choice = button({}, text, [this, side, kind] { show_pieces(new_piece(editor_, side(), kind)); });
        choice->setCheckable(true);
        choice->setAutoExclusive(true);
        kinds_.at(static_cast<std::size_t>(kind)) = choice;
    }
    auto* profiles = new QMenu(this);
    profiles->setObjectName("profiles");
    for (const io::ArmyRow& profile : saved_profiles(editor_.ruleset())) {
        profiles->addAction(plain_caption(profile.cell(io::Column::Name)), this, [this, side, profile] {
            io::Roster read = io::read_rows({profile}, editor_.ruleset());
            if (!read.problems.empty() || read.pieces.piece_ids().empty()) {
                say(tr("These rules cannot read that profile. Add it to one of your armies to see why."), Look::Bad);
                return;
            }
            const auto enlist = [&](auto& piece) { piece.edit().side = side(); };
            std::ranges::for_each(read.pieces.units, enlist);
            std::ranges::for_each(read.pieces.characters, enlist);
            show_pieces(read.pieces);
        });
    }
    if (profiles->isEmpty()) {
        profiles->addAction(tr("Keep rows of one of your armies as profiles to find them here"))->setEnabled(false);
    }
    QWidget* row = add({}, {}, row_of({kinds_[0], kinds_[1], menu_button(tr("From a Profile"), profiles)}));
    static_cast<QBoxLayout*>(row->layout())->addStretch();
}

void PieceDialog::show_pieces(Forces pieces) {
    if (purpose_ == Purpose::Add) {
        kinds_.at(pieces.units.empty() ? 1 : 0)->setChecked(true);
    }
    delete fields_;
    fields_ = new PieceForm(editor_, std::move(pieces), purpose_ == Purpose::Add);
    page_->layout()->addWidget(fields_);
    setMinimumWidth(fields_->wanted_width());
    fields_->setFocus();
    say({});
}

bool PieceDialog::apply() {
    Forces pieces = fields_->edited();
    if (purpose_ == Purpose::Edit) {
        const Ids ids = pieces.piece_ids();
        const QString name = ids.size() == 1 ? isolated_name(pieces.label_of(ids.front())) : editor_.name_of(ids);
        return editor_.perform(tr("Edit %1").arg(name), fields_->edits());
    }
    const auto multiply = [this](auto& one, const std::string& usual_name) {
        if (!one.empty()) {
            one.front().edit().name = one.front()->name.empty() ? usual_name : one.front()->name;
            one.resize(fields_->copies(), one.front());
        }
    };
    multiply(pieces.units,
             pieces.units.empty() ? "" : capitalised(editor_.ruleset().types.name_of(pieces.units.front()->type)));
    multiply(pieces.characters, tr("Commander").toStdString());
    const act::Put put = planning::copies_of(pieces, editor_.document().game().battle, {}, std::nullopt);
    const Ids ids = planning::ids_in(put);
    const QString first_name =
        isolated_name(put.units.empty() ? put.characters.front().label() : put.units.front().label());
    if (!editor_.perform(tr("Add %1").arg(ids.size() == 1 ? first_name : editor_.name_of(ids)), {{put}})) {
        return false;
    }
    editor_.select(ids);
    return true;
}

} // namespace sandtable::gui
