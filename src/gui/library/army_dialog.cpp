#include "gui/library/army_dialog.hpp"

#include "gui/dialogs/problem_dialog.hpp"
#include "gui/library/army_grid.hpp"
#include "gui/library/import_dialog.hpp"
#include "gui/library/profiles.hpp"
#include "gui/widgets/form_dialog.hpp"
#include "sandtable/io/files.hpp"
#include "sandtable/io/ruleset_file.hpp"

#include <QCheckBox>
#include <QDir>
#include <QMenu>

namespace sandtable::gui {
namespace {

class ArmyDialog : public FormDialog {
    Q_DECLARE_TR_FUNCTIONS(ArmyDialog)

public:
    /// Throws io::FileError.
    ArmyDialog(QWidget& parent, const QString& path, const QString& usual_rules)
        : FormDialog(parent, "army_dialog", path.isEmpty() ? tr("New Army") : tr("Army"), tr("&Save")), path_(path) {
        add({}, tr("&Name:"),
            row_of({name_, new QLabel(tr("&Rules:")), rules_, new QLabel(tr("Points &limit:")), limit_}));
        add({}, {}, grid_);
        add("made-good", {}, made_good_);
        name_->setObjectName("name");
        rules_->setObjectName("ruleset");
        limit_->setObjectName("limit");
        limit_->set_optional(tr("none"));
        limit_->set_range(0, limits::whole_number);
        limit_->setMaximumWidth(100);
        add_button("import", tr("&Import a List…"), [this] { import_list(); });
        add_button("photo", tr("P&hoto…"), [this] { grid_->change_portrait(); });
        auto* profiles = new QMenu(this);
        profiles->setObjectName("profiles");
        add_button({}, tr("&Profiles ▾"), [] {})->setMenu(profiles);
        connect(profiles, &QMenu::aboutToShow, this, [this, profiles] { offer_profiles(*profiles); });
        grid_->model().leave_out_sides();
        open(usual_rules);
        resize(1160, 640);
        (path_.isEmpty() ? static_cast<QWidget*>(name_) : grid_)->setFocus();
        connect(rules_, &QComboBox::activated, this, &ArmyDialog::choose_rules);
        connect(limit_, &QLineEdit::textChanged, this, [this] { grid_->set_limit(limit_->value()); });
    }

    void reject() override {
        grid_->finish_typing();
        const bool changed = grid_->model().rows() != first_rows_ || name_->isModified() || limit_->isModified() ||
                             made_good_->isChecked();
        const auto answer =
            changed ? QMessageBox::warning(this, tr("Unsaved changes"), tr("This army has changes that are not saved."),
                                           QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel,
                                           QMessageBox::Save)
                    : QMessageBox::Discard;
        if (answer == QMessageBox::Save) {
            accept();
        } else if (answer == QMessageBox::Discard) {
            QDialog::reject();
        }
    }

private:
    bool apply() override {
        grid_->finish_typing();
        if (grid_->problem_count() > 0) {
            say(tr("Mend or remove the rows that are marked first."), Look::Bad);
            return false;
        }
        // The last cell may have been typed only now, with no time to see its mark.
        if (grid_->model().left_out_count() > 0 && grid_->model().rows() != warned_of_) {
            warned_of_ = grid_->model().rows();
            say(tr("The values with an amber mark cannot be kept. Save again to go on without them."), Look::Doubtful);
            return false;
        }
        return attempt(*this, tr("The army was not saved"), [this] { save(); });
    }

    /// If the file has changed since it was opened here, both versions are kept.
    void save() {
        try {
            io::save_army(army(), *ruleset_, path_.isEmpty() ? io::new_army_path(name_->text()) : path_, basis_);
        } catch (const io::ChangedOnDisk&) {
            name_->setText(tr("%1 (edited)").arg(name_->text()));
            io::save_army(army(), *ruleset_, io::new_army_path(name_->text()));
            show_problem(this, tr("The file has changed"),
                         tr("Another window or program has changed this army, so your version is kept among your "
                            "armies as “%1”.")
                             .arg(name_->text()));
        }
    }

    void open(const QString& usual_rules) {
        if (path_.isEmpty()) {
            rules_->setCurrentIndex(std::max(0, rules_->findData(usual_rules)));
            ruleset_ = chosen_ruleset(*rules_);
            army_.ruleset = chosen(*rules_);
        } else {
            basis_ = io::version_on_disk(path_);
            choose_rules_of_army(*rules_, path_);
            ruleset_ = chosen_ruleset(*rules_);
            army_ = io::parse_army(io::read_text(path_), path_, *ruleset_);
        }
        rules_index_ = rules_->currentIndex();
        name_->setText(qs(army_.name));
        limit_->set_value(army_.limit);
        first_rows_ = io::rows_of(io::roster_of(army_, io::Strength::Mustered), *ruleset_);
        show_losses();
        show_rows(first_rows_);
    }

    void show_losses() {
        std::vector<io::Problem> notes;
        for (const auto& [id, lost] : army_.losses) {
            const QString what =
                army_.unit(id) ? tr("has lost %1").arg(qs(counted(lost, ruleset_->base_word))) : tr("has fallen");
            notes.push_back({.path = army_.label_of(id), .message = what.toStdString()});
        }
        made_good_->setVisible(!notes.empty());
        grid_->set_remarks({}, std::move(notes));
    }

    void show_rows(io::ArmyRows rows) {
        grid_->model().reset(ruleset_, std::move(rows));
        grid_->model().set_profiles(saved_profiles(*ruleset_));
        grid_->set_editable(true);
        grid_->set_limit(limit_->value());
    }

    void choose_rules() {
        if (attempt(*this, tr("Those rules cannot be used"), [&] { ruleset_ = chosen_ruleset(*rules_); })) {
            rules_index_ = rules_->currentIndex();
            army_.ruleset = chosen(*rules_);
            show_rows(grid_->model().rows());
        }
        rules_->setCurrentIndex(rules_index_);
    }

    void import_list() {
        const auto source = choose_import_source(*this, QDir::homePath());
        attempt(*this, tr("Nothing was imported"), [&] {
            const ImportTarget target{ruleset_, army_.ruleset, grid_->model().rows().empty()};
            auto imported = source ? preview_import(*this, *source, target) : std::nullopt;
            if (!imported) {
                return;
            }
            if (imported->ruleset != ruleset_) {
                choose(*rules_, imported->reference);
                choose_rules();
            }
            imported->roster.doubts.clear();
            grid_->append(io::rows_of(imported->roster, *ruleset_));
            if (name_->text().isEmpty()) {
                name_->setText(qs(imported->roster.title));
            }
            if (!limit_->value()) {
                limit_->set_value(imported->roster.limit);
            }
        });
    }

    void offer_profiles(QMenu& menu) {
        menu.clear();
        const auto change = [this](const io::ArmyRows& profiles) {
            save_profiles(*ruleset_, profiles);
            grid_->model().set_profiles(profiles);
            say(tr("Profiles kept for this game: %1.").arg(profiles.size()));
        };
        const io::ArmyRows profiles = saved_profiles(*ruleset_);
        const io::ArmyRows selected = grid_->chosen_rows();
        menu.addAction(tr("Keep the Selected Rows as Profiles"), this,
                       [=] { change(with_profiles(profiles, selected)); })
            ->setEnabled(!selected.empty());
        QMenu* forget = menu.addMenu(tr("Forget"));
        forget->setEnabled(!profiles.empty());
        menu.addSeparator();
        for (const io::ArmyRow& profile : profiles) {
            const QString name = plain_caption(profile.cell(io::Column::Name));
            menu.addAction(tr("Add %1").arg(name), this, [this, profile] { grid_->append({profile}); });
            forget->addAction(name, this, [=] {
                io::ArmyRows rest = profiles;
                std::erase(rest, profile);
                change(rest);
            });
        }
    }

    /// Each piece keeps its last losses and its unknown keys, which no column shows.
    [[nodiscard]] io::Army army() const {
        io::Roster read = grid_->model().roster();
        io::number_namesakes(read.pieces);
        io::Army army{read.pieces, name_->text().toStdString(), army_.ruleset, limit_->value()};
        army.general = read.generals.empty() ? "" : read.generals.front();
        army.extras = army_.extras;
        army.markers = grid_->model().carried_over(army_.markers);
        const auto carry_over = [&](auto& piece) {
            const std::string& was = grid_->model().rows().at(read.rows.at(piece->id) - 1).piece;
            piece.edit().side.clear();
            if (const Piece* original = army_.piece(was)) {
                piece.edit().extras = original->extras;
            }
            if (army_.losses.contains(was) && !made_good_->isChecked()) {
                army.losses[piece->id] = army_.losses.at(was);
            }
        };
        std::ranges::for_each(army.characters, carry_over);
        std::ranges::for_each(army.units, carry_over);
        return army;
    }

    QString path_;
    io::FileVersion basis_;
    io::Army army_;
    std::shared_ptr<const Ruleset> ruleset_;
    io::ArmyRows first_rows_;
    io::ArmyRows warned_of_;
    int rules_index_ = 0;
    QLineEdit* name_ = new QLineEdit;
    QComboBox* rules_ = ruleset_box();
    NumberEdit* limit_ = new NumberEdit;
    ArmyGrid* grid_ = new ArmyGrid;
    QCheckBox* made_good_ = new QCheckBox(tr("Its losses are &made good"));
};

} // namespace

bool edit_army(QWidget& parent, const QString& path, const QString& ruleset) {
    bool saved = false;
    attempt(parent, ArmyDialog::tr("The army cannot be opened"),
            [&] { saved = ArmyDialog(parent, path, ruleset).exec() == QDialog::Accepted; });
    return saved;
}

} // namespace sandtable::gui
