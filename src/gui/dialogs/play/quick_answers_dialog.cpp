#include "gui/dialogs/play/quick_answers_dialog.hpp"

#include "gui/shell/main_window.hpp"
#include "gui/widgets/fields.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/io/ruleset_file.hpp"
#include "sandtable/model/limits.hpp"
#include "sandtable/rules/umpiring.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QCoreApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QGridLayout>
#include <QGroupBox>
#include <QLabel>
#include <QSpinBox>

// Questions about the rules that need no battle.
namespace sandtable::gui {
namespace {

class AnswersDialog final : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(AnswersDialog)

public:
    explicit AnswersDialog(MainWindow& window) : QDialog(&window), editor_(window.editor()) {
        setObjectName("answers_dialog");
        setWindowTitle(tr("Quick Answers"));
        auto* grid = new QGridLayout(this);
        add_box(*grid, tr("These troops"), 0, 0, 2);
        game_ = field<QComboBox>("game", tr("Game"));
        type_ = field<QComboBox>("type", tr("Type"));
        race_ = field<QComboBox>("race", tr("Race"));
        weapon_ = field<QComboBox>("weapon", tr("Weapon"));
        count_ = field<QSpinBox>("count", tr("How many"));
        count_->setRange(1, limits::bases_in_unit);
        count_->setValue(12);

        add_box(*grid, tr("May they use this formation?"), 1, 0, 1);
        formation_ = field<QComboBox>("formation", tr("Formation"));
        files_ = field<QSpinBox>("files", tr("How wide"));
        files_->setSpecialValueText(tr("any legal width"));
        open_ = field<QCheckBox>("open", tr("Open order"));
        formation_answer_ = answer_label("formation_answer");

        add_box(*grid, tr("May this character lead them?"), 1, 1, 1);
        leader_race_ = field<QComboBox>("leader_race", tr("Race"));
        skill_ = field<QComboBox>("skill", tr("Skill"));
        item_ = field<QComboBox>("item", tr("Item"));
        leader_answer_ = answer_label("leader_answer");

        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        grid->addWidget(buttons, 2, 0, 1, 2);
        grid->setRowStretch(1, 1);
        list_games();
        follow_fields(*this, [this] { answer(); });
        answer();
    }

private:
    void add_box(QGridLayout& grid, const QString& title, int row, int column, int columns) {
        auto* box = new QGroupBox(title);
        box->setMinimumWidth(360);
        form_ = new QFormLayout(box);
        grid.addWidget(box, row, column, 1, columns);
    }
    template <class Widget>
    Widget* field(const QString& name, const QString& label) {
        auto* widget = new Widget;
        widget->setObjectName(name);
        form_->addRow(label, widget);
        return widget;
    }
    QLabel* answer_label(const QString& name) {
        QLabel* label = plain_label();
        label->setObjectName(name);
        label->setFrameShape(QFrame::StyledPanel);
        label->setMargin(6);
        label->setBackgroundRole(QPalette::Base);
        label->setAutoFillBackground(true);
        label->setAlignment(Qt::AlignTop);
        label->setMinimumHeight(11 * fontMetrics().lineSpacing());
        form_->addRow(label);
        return label;
    }

    void list_games() {
        if (editor_.is_open()) {
            games_.push_back(editor_.game().ruleset);
        }
        for (const std::string& id : io::ruleset_ids()) {
            try {
                if (!editor_.is_open() || id != editor_.ruleset().id) {
                    games_.push_back(io::load_ruleset(qs(id)));
                }
            } catch (const io::FileError&) {
                continue; // A ruleset that does not load is explained where it is opened or edited.
            }
        }
        for (const auto& game : games_) {
            game_->addItem(qs(game->name), qs(game->id));
        }
    }
    template <class T>
    static void fill(QComboBox& box, const Catalogue<T>& entries, bool optional) {
        const QSignalBlocker quiet(box);
        box.clear();
        if (optional) {
            box.addItem(tr("None"), QString());
        }
        for (const Entry& entry : entries) {
            box.addItem(title_of(entry.name), qs(entry.id));
        }
        box.setEnabled(!entries.empty());
    }
    static Ids chosen_ids(const QComboBox& box) { return chosen(box).empty() ? Ids{} : Ids{chosen(box)}; }
    [[nodiscard]] QString text_of(const rules::Answer& answer) const {
        const QString reason = qs(answer.reason.display(editor_.preferred_unit().value_or(shown_->unit)));
        return with_rule((answer.yes ? tr("✓ Yes. %1") : tr("✗ No. %1")).arg(reason), answer.citation);
    }

    void answer() {
        const Ruleset& ruleset = *games_.at(game_->currentIndex());
        if (shown_ != &ruleset) {
            shown_ = &ruleset;
            fill(*type_, ruleset.types, false);
            fill(*race_, ruleset.races, false);
            fill(*weapon_, ruleset.weapons, true);
            fill(*formation_, ruleset.formations, false);
            fill(*leader_race_, ruleset.races, false);
            fill(*skill_, ruleset.skills, true);
            fill(*item_, ruleset.items, true);
        }
        Unit unit;
        unit.name = tr("These troops").toStdString();
        unit.type = chosen(*type_);
        const TroopType* type = ruleset.types.find(unit.type);
        race_->setEnabled(type && type->identity == Identity::Race);
        unit.race = race_->isEnabled() ? chosen(*race_) : "";
        unit.weapons = chosen_ids(*weapon_);
        unit.count = count_->value();
        unit.formation = chosen(*formation_);
        const Formation* formation = ruleset.formations.find(unit.formation);
        files_->setEnabled(formation && formation->shape == Shape::Grid);
        files_->setMaximum(unit.count);
        unit.files = files_->isEnabled() && files_->value() > 0 ? std::optional(files_->value()) : std::nullopt;
        unit.open = open_->isChecked();
        formation_answer_->setText(text_of(rules::may_form(ruleset, unit)));

        Character leader;
        leader.name = tr("this character").toStdString();
        leader.race = chosen(*leader_race_);
        leader.skills = chosen_ids(*skill_);
        leader.items = chosen_ids(*item_);
        QStringList answers;
        for (const auto& each : {rules::may_brigade(ruleset, leader, unit), rules::may_direct(ruleset, leader, unit)}) {
            if (each) {
                answers << text_of(*each);
            }
        }
        leader_answer_->setText(answers.isEmpty() ? tr("These rules do not say who may lead whom.")
                                                  : answers.join("\n\n"));
    }

    const Editor& editor_;
    std::vector<std::shared_ptr<const Ruleset>> games_;
    const Ruleset* shown_ = nullptr;
    QFormLayout* form_ = nullptr; ///< The one being filled.
    QComboBox* game_;
    QComboBox* type_;
    QComboBox* race_;
    QComboBox* weapon_;
    QSpinBox* count_;
    QComboBox* formation_;
    QSpinBox* files_;
    QCheckBox* open_;
    QLabel* formation_answer_;
    QComboBox* leader_race_;
    QComboBox* skill_;
    QComboBox* item_;
    QLabel* leader_answer_;
};

} // namespace

void show_quick_answers(MainWindow& window) {
    AnswersDialog(window).exec();
}

} // namespace sandtable::gui
