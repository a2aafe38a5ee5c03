#include "gui/dialogs/play/close_calls_dialog.hpp"

#include "gui/dialogs/action_dialog.hpp"
#include "gui/widgets/text.hpp"

#include <QHBoxLayout>
#include <QRadioButton>

namespace sandtable::gui {

void ask_close_calls(MainWindow& window) {
    constexpr std::size_t most_at_once = 5;
    struct Question {
        std::string key;
        QRadioButton* kept = nullptr;
        QRadioButton* broken = nullptr;
    };
    Editor& editor = window.editor();
    const QString title = MainWindow::tr("Too Close to Call");
    for (bool more = true; more;) {
        ActionDialog dialog(window, "close_calls_dialog", title, MainWindow::tr("&Apply"));
        std::vector<Question> questions;
        more = false;
        for (const Finding& finding : editor.report().findings) {
            if (finding.code != code::close_call) {
                continue;
            }
            if (questions.size() == most_at_once) {
                more = true;
                break;
            }
            const bool contact = finding.detail == code::touching;
            const Question& question = questions.emplace_back(
                finding.key(), new QRadioButton(contact ? MainWindow::tr("They touch") : MainWindow::tr("Limit kept")),
                new QRadioButton(contact ? MainWindow::tr("They do not") : MainWindow::tr("Limit broken")));
            question.kept->setObjectName("kept");
            question.broken->setObjectName("broken");
            dialog.add("question", {}, plain_label(editor.text(finding.message)));
            auto* row = new QHBoxLayout(dialog.add("answers", {}, new QWidget));
            row->setContentsMargins(0, 0, 0, 6);
            row->addWidget(question.kept);
            row->addWidget(question.broken);
            row->addStretch();
        }
        const bool applied = dialog.run(title, [&]() -> ActionDialog::Proposal {
            Actions calls;
            for (const Question& question : questions) {
                if (question.kept->isChecked() || question.broken->isChecked()) {
                    calls.push_back({act::MakeCall{question.key, question.kept->isChecked()}});
                }
            }
            if (calls.empty()) {
                return questions.empty() ? MainWindow::tr("No distance is in doubt.")
                                         : MainWindow::tr("Until you say, none of these breaks a rule.");
            }
            return calls;
        });
        more = more && applied;
    }
}

} // namespace sandtable::gui
