#include "gui/ruleset_editor/forms/new_entry.hpp"
#include "gui/widgets/form_dialog.hpp"
#include "sandtable/model/limits.hpp"

#include <QCheckBox>
#include <QSpinBox>

namespace sandtable::gui {
namespace {

class NewEntryDialog : public FormDialog {
    Q_DECLARE_TR_FUNCTIONS(NewEntryDialog)

public:
    NewEntryDialog(QWidget& parent, std::shared_ptr<const Ruleset> ruleset, NewEntry::Kind kind, MakeEdits make_edits)
        : FormDialog(parent, "new-entry", kind == NewEntry::Kind::Race ? tr("Add a Race") : tr("Add a Troop Type"),
                     tr("Add")),
          ruleset_(std::move(ruleset)), kind_(kind), make_edits_(std::move(make_edits)) {
        const auto offer = [&](const auto& entries) {
            for (const Entry& each : entries) {
                like_->addItem(title_of(each.name), qs(each.id));
            }
        };
        if (is_race()) {
            offer(ruleset_->races);
            like_->addItem(tr("No other"), QString());
        } else {
            offer(ruleset_->types);
        }
        count_->setRange(1, limits::bases_in_unit);
        shares_->setChecked(true);
        for (QWidget* field : std::initializer_list<QWidget*>{width_, depth_, count_}) {
            show_row(field, !is_race());
        }
        connect(like_, &QComboBox::currentIndexChanged, this, &NewEntryDialog::show_model);
        show_model();
        setMinimumWidth(420);
    }

    [[nodiscard]] NewEntry entry() const {
        NewEntry entry{.kind = kind_,
                       .name = name_->text().simplified(),
                       .like = like_->currentData().toString(),
                       .shares_rules = shares_->isChecked()};
        if (const TroopType* model = is_race() ? nullptr : ruleset_->types.find(chosen(*like_))) {
            entry.base = Size{width_->value().value_or(model->base.width), depth_->value().value_or(model->base.depth)};
            entry.usual_count = count_->value();
        }
        return entry;
    }

private:
    [[nodiscard]] bool is_race() const { return kind_ == NewEntry::Kind::Race; }

    void show_model() {
        const bool has_model = !chosen(*like_).empty();
        show_row(shares_, has_model);
        if (!is_race()) {
            const TroopType& model = *ruleset_->types.find(chosen(*like_));
            width_->set_value(model.base.width);
            depth_->set_value(model.base.depth);
            count_->setValue(model.usual_count);
            about_->setText(tr("It starts with the same values, formations, places in a brigade and rows in every "
                               "table. You can change each of them afterwards."));
        } else if (has_model) {
            about_->setText(tr("It starts with the same values and rows in every table, follows the same characters, "
                               "and leads the same troops. You can change each of them afterwards."));
        } else if (ruleset_->races.empty()) {
            about_->setText(tr("This is the game's first race, so from now on every unit and character needs one. "
                               "Troops follow characters of their own race, and of those ticked under Leadership."));
        } else {
            about_->setText(tr("It follows only its own characters, and has no rows in any table yet."));
        }
    }

    bool apply() override {
        const NewEntry wanted = entry();
        const std::string id = wanted.path().back().toStdString();
        QString problem;
        if (id.empty()) {
            problem = tr("Give it a name.");
        } else if (is_race() ? ruleset_->races.match(id) != nullptr : ruleset_->types.match(id) != nullptr) {
            problem = tr("The rules already have “%1”.").arg(wanted.name);
        } else {
            problem = make_edits_(edits_for(*ruleset_, wanted));
        }
        say(problem, Look::Bad);
        return problem.isEmpty();
    }

    std::shared_ptr<const Ruleset> ruleset_;
    NewEntry::Kind kind_;
    MakeEdits make_edits_;
    QLineEdit* name_ = add("name", tr("&Name:"), new QLineEdit);
    QComboBox* like_ = add("like", tr("&Like:"), new QComboBox);
    NumberEdit* width_ = add("width", tr("Base &width:"), length_edit(LengthUnit::Millimetre, 20, 1));
    NumberEdit* depth_ = add("depth", tr("Base &depth:"), length_edit(LengthUnit::Millimetre, 20, 1));
    QSpinBox* count_ = add("count", tr("&Usual size of a unit:"), new QSpinBox);
    QCheckBox* shares_ = add("shares", {}, new QCheckBox(tr("&Special rules for those hold for these too")));
    QLabel* about_ = add("about", {}, label({}, Look::Quiet));
};

} // namespace

QStringList ask_for_new_entry(QWidget& parent, std::shared_ptr<const Ruleset> ruleset, NewEntry::Kind kind,
                              const MakeEdits& make_edits) {
    NewEntryDialog dialog(parent, std::move(ruleset), kind, make_edits);
    return dialog.exec() == QDialog::Accepted ? dialog.entry().path() : QStringList();
}

} // namespace sandtable::gui
