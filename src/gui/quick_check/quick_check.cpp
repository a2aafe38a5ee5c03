#include "gui/quick_check/quick_check.hpp"

#include "gui/quick_check/answer_view.hpp"
#include "gui/shell/main_window.hpp"
#include "gui/widgets/fields.hpp"
#include "gui/widgets/text.hpp"
#include "gui/widgets/theme.hpp"
#include "sandtable/io/problem.hpp"

#include <QButtonGroup>
#include <QComboBox>
#include <QCoreApplication>
#include <QDialog>
#include <QGridLayout>
#include <QKeyEvent>
#include <QPushButton>
#include <QScrollArea>
#include <QSettings>

namespace sandtable::gui {
namespace {

class QuickCheck final : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(QuickCheck)
    using Question = planning::quick::Question;

public:
    explicit QuickCheck(MainWindow& window) : QDialog(&window), editor_(window.editor()) {
        setObjectName("quick_check");
        setWindowTitle(tr("Quick Check"));
        resize(1160, 620);
        games_->setObjectName("game");
        games_->setAccessibleName(tr("Game"));
        games_->setCurrentIndex(std::max(0, games_->findData(QSettings().value("quick-check/game"))));
        connect(games_, &QComboBox::activated, this, [this] {
            QSettings().setValue("quick-check/game", games_->currentData());
            start(question_);
        });
        auto* tabs = new QHBoxLayout;
        for (const Question each : {Question::Formation, Question::Leader, Question::Brigade, Question::Radius}) {
            QPushButton* tab = button({}, cards::text_of_question(each), [this, each] { start(each); });
            tab->setCheckable(true);
            tabs->addWidget(tab);
            tabs_.addButton(tab, static_cast<int>(each));
        }
        tabs->addStretch();
        auto* left = new QVBoxLayout;
        left->addWidget(form_);
        auto* right = new QVBoxLayout;
        right->addWidget(answer_);
        auto* grid = new QGridLayout(this);
        grid->setContentsMargins(16, 14, 12, 16);
        grid->setSpacing(14);
        grid->addWidget(games_, 0, 0);
        grid->addLayout(tabs, 0, 1);
        grid->addWidget(scrolling(left), 1, 0);
        grid->addWidget(scrolling(right), 1, 1);
        grid->setColumnMinimumWidth(0, 400);
        grid->setColumnStretch(1, 1);
        connect(&editor_, &Editor::settled, this, [this] {
            if (isVisible()) {
                offer_battle(games_->currentData().isNull());
                answer();
            }
        });
    }

    void open_at(std::optional<Question> wanted) {
        offer_battle(true);
        for (int tried = 0; wanted && tried < games_->count() && !has_question(game(), *wanted); ++tried) {
            games_->setCurrentIndex((games_->currentIndex() + 1) % games_->count());
        }
        show();
        start(wanted.value_or(question_));
        raise();
        activateWindow();
    }

protected:
    /// Enter goes on to the next field.
    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
            focusNextChild();
        } else {
            QDialog::keyPressEvent(event);
        }
    }

private:
    /// The open battle is first among the games, and is the one that has no id.
    void offer_battle(bool choose_it) {
        if (games_->itemData(0).isNull()) {
            games_->removeItem(0);
        }
        if (editor_.is_open()) {
            games_->insertItem(0, tr("This battle: %1").arg(qs(editor_.ruleset().name)));
            games_->setCurrentIndex(choose_it ? 0 : games_->currentIndex());
        }
    }
    static bool has_question(const Game& game, Question question) {
        return game.ruleset && std::ranges::count(planning::quick::questions_of(*game.ruleset), question) > 0;
    }
    /// It has no ruleset if that cannot be read.
    Game game() {
        if (games_->currentData().isNull()) {
            return editor_.game();
        }
        try {
            auto& ruleset = loaded_[chosen(*games_)];
            ruleset = ruleset ? ruleset : chosen_ruleset(*games_);
            return {ruleset};
        } catch (const io::FileError& error) {
            problem_ = Message::plain(error.what());
            return {};
        }
    }

    void start(Question question) {
        loaded_.clear(); // A ruleset may have been edited since.
        question_ = question;
        form_->show_fields({});
        form_->start_in(answer());
    }
    /// Answers the id of the field in which to start.
    std::string answer() {
        const Game asked = game();
        question_ = has_question(asked, question_) ? question_ : Question::Formation;
        for (QAbstractButton* tab : tabs_.buttons()) {
            tab->setVisible(has_question(asked, static_cast<Question>(tabs_.id(tab))));
        }
        tabs_.button(static_cast<int>(question_))->setChecked(true);
        const LengthUnit unit = editor_.preferred_unit().value_or(asked.ruleset ? asked.ruleset->unit : LengthUnit());
        planning::quick::Sheet sheet{
            .verdict = {.headline = Message::plain(tr("These rules cannot be read").toStdString()),
                        .reasons = {{problem_}}}};
        if (asked.ruleset) {
            sheet = planning::quick::ask(asked, question_, entries(), unit);
        }
        std::string first = sheet.first;
        form_->show_fields(sheet.fields);
        answer_->show_sheet(std::move(sheet), unit);
        return first;
    }
    /// Each game has its own, since a bare number is in the game's unit.
    planning::quick::Entries& entries() { return entries_[games_->currentText()]; }

    const Editor& editor_;
    Question question_ = Question::Formation;
    std::map<QString, planning::quick::Entries> entries_;
    std::map<std::string, std::shared_ptr<const Ruleset>> loaded_;
    Message problem_; ///< Why the chosen ruleset cannot be read.
    QuestionForm::Entered enter_ = [this](const std::string& id, const std::string& value) {
        entries()[id] = value;
        answer();
    };
    QButtonGroup tabs_;
    QComboBox* games_ = ruleset_box();
    QuestionForm* form_ = new QuestionForm(enter_);
    AnswerView* answer_ = new AnswerView(enter_);
};

} // namespace

void show_quick_check(MainWindow& window, std::optional<planning::quick::Question> question) {
    auto* open = dynamic_cast<QuickCheck*>(window.findChild<QDialog*>("quick_check"));
    (open ? open : new QuickCheck(window))->open_at(question);
}

} // namespace sandtable::gui
