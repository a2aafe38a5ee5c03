#include "gui/library/import_questions.hpp"

#include "gui/widgets/fields.hpp"
#include "gui/widgets/ignores_wheel.hpp"
#include "gui/widgets/text.hpp"
#include "gui/widgets/theme.hpp"

#include <QFormLayout>
#include <QLabel>

namespace sandtable::gui {
namespace {

constexpr std::size_t most_questions = 100;

} // namespace

ImportQuestions::ImportQuestions(const Ruleset& ruleset, io::RosterChoices& choices) {
    use(ruleset, choices);
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
}

void ImportQuestions::use(const Ruleset& ruleset, io::RosterChoices& choices) {
    ruleset_ = &ruleset;
    choices_ = &choices;
    columns_ = io::column_names(ruleset);
    asked_.reset();
}

void ImportQuestions::ask_about_words(const io::Roster& roster, std::vector<Question>& all) {
    const std::array topics{tr("What race these are"), tr("What formation this is"), tr("How these guns stand")};
    for (std::size_t i = 0; i < topics.size(); ++i) {
        for (const auto& [column, word, answer] : roster.questions) {
            if (column != io::columns_of_ids.at(i)) {
                continue;
            }
            auto answers = io::possible_meanings(*ruleset_, column);
            if (word.empty()) {
                answers.emplace(answers.begin(), "", tr("Leave unset").toStdString());
            }
            all.push_back({topics.at(i), std::string(spelling(column)) + "-" + word,
                           word.empty() ? tr("No race given") : qs(word), answers, answer,
                           [this, column, word](const std::string& id) { choices_->meanings[column][word] = id; }});
        }
    }
}

void ImportQuestions::ask_about_types(const io::Roster& roster, std::vector<Question>& all) {
    decltype(Question::answers) answers;
    std::ranges::transform(ruleset_->types, std::back_inserter(answers),
                           [](const TroopType& type) { return std::pair(type.id, type.name); });
    answers.emplace_back(io::character_type, tr("Character").toStdString());
    for (std::size_t i = 0; i < std::min(roster.type_words.size(), most_questions); ++i) {
        const auto& [word, type] = roster.type_words[i];
        all.push_back({tr("What troops these are"), "type-" + word, word.empty() ? tr("No type given") : qs(word),
                       answers, type, [this, word](const std::string& id) { choices_->types[word] = id; }});
    }
}

void ImportQuestions::ask_about_columns(const io::Roster& roster, std::vector<Question>& all) {
    decltype(Question::answers) answers;
    std::ranges::transform(columns_, std::back_inserter(answers), [](const io::ColumnName& column) {
        return std::pair(column.word, qs(column.word).replace('-', ' ').replace('_', ' ').toStdString());
    });
    for (std::size_t i = 0; i < std::min(roster.headings.size(), most_questions); ++i) {
        const io::Roster::Heading& heading = roster.headings[i];
        const std::string number = std::to_string(i + 1);
        // An answer goes with its heading, if that is its own, so that it holds when the list is read again.
        const auto alike = [&](const auto& other) { return normal_id(other.text) == normal_id(heading.text); };
        const bool own = std::ranges::any_of(qs(heading.text), [](QChar c) { return c.isLetter(); }) &&
                         std::ranges::count_if(roster.headings, alike) == 1;
        all.push_back({tr("What each column holds"), "column-" + number,
                       heading.text.empty() ? tr("Column %1").arg(i + 1) : qs(heading.text), answers,
                       std::ranges::find(columns_, heading.column, &io::ColumnName::meaning)->word,
                       [this, key = own ? heading.text : number](const std::string& word) {
                           choices_->columns[key] = std::ranges::find(columns_, word, &io::ColumnName::word)->meaning;
                       }});
    }
}

void ImportQuestions::lay_out(const std::vector<Question>& all) {
    auto* panel = new QWidget;
    auto* form = new QFormLayout(panel);
    form->setContentsMargins({});
    for (QString topic; const Question& question : all) {
        if (topic != question.topic) {
            topic = question.topic;
            form->addRow(label(topic, Look::Section));
        }
        auto* box = new IgnoresWheel<QComboBox>;
        box->setObjectName(qs(question.name));
        box->setAccessibleName(question.text);
        box->setPlaceholderText(tr("Choose…"));
        for (const auto& [id, name] : question.answers) {
            box->addItem(title_of(name), qs(id));
        }
        connect(box, &QComboBox::activated, this, [this, box, take = question.take] {
            take(chosen(*box));
            emit answered();
        });
        QLabel* caption = plain_label(fontMetrics().elidedText(question.text, Qt::ElideRight, 110));
        caption->setWordWrap(false);
        caption->setToolTip(plain_tip(question.text));
        form->addRow(caption, box);
    }
    // The old panel may hold the box whose signal is being answered.
    if (QWidget* old = takeWidget()) {
        old->deleteLater();
    }
    setWidget(panel);
}

/// Laid out only when the questions change, so that answering one keeps the focus and the scroll position.
void ImportQuestions::show_for(const io::Roster& roster) {
    std::vector<Question> all;
    ask_about_words(roster, all);
    ask_about_types(roster, all);
    ask_about_columns(roster, all);
    Ids asked;
    std::ranges::transform(all, std::back_inserter(asked),
                           [](const Question& each) { return each.name + each.text.toStdString(); });
    if (asked_ != asked) {
        asked_ = asked;
        lay_out(all);
    }
    for (const Question& question : all) {
        choose(*widget()->findChild<QComboBox*>(qs(question.name)), question.given);
    }
}

} // namespace sandtable::gui
