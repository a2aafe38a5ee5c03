#include "gui/library/import_questions.hpp"

#include "gui/widgets/fields.hpp"
#include "gui/widgets/ignores_wheel.hpp"
#include "gui/widgets/text.hpp"

#include <QFormLayout>

namespace sandtable::gui {
namespace {

constexpr std::size_t most_questions = 100;

void add_title(QFormLayout& form, const QString& text) {
    form.addRow(new QLabel("<b>" + text + "</b>"));
}

} // namespace

ImportQuestions::ImportQuestions(const Ruleset& ruleset, io::RosterChoices& choices, QWidget* parent)
    : QScrollArea(parent), ruleset_(ruleset), choices_(choices) {
    setWidgetResizable(true);
    setFixedWidth(280);
}

QComboBox* ImportQuestions::add_answer(QFormLayout& form, const QString& name, const QString& question) {
    auto* box = new IgnoresWheel<QComboBox>;
    box->setObjectName(name);
    box->setAccessibleName(question);
    QLabel* label = plain_label(fontMetrics().elidedText(question, Qt::ElideRight, 110));
    label->setWordWrap(false);
    label->setToolTip(plain_tip(question));
    form.addRow(label, box);
    return box;
}

int ImportQuestions::place_of(const io::ColumnMeaning& meaning) const {
    return static_cast<int>(std::ranges::find(columns_, meaning, &io::ColumnName::meaning) - columns_.begin());
}

void ImportQuestions::ask_about_columns(QFormLayout& form) {
    for (std::size_t i = 0; i < std::min(roster_.headings.size(), most_questions); ++i) {
        if (i == 0) {
            add_title(form, tr("What each column holds"));
        }
        const std::string number = std::to_string(i + 1);
        const QString text = qs(roster_.headings[i].text);
        QComboBox* box = add_answer(form, qs("column-" + number), text.isEmpty() ? tr("Column %1").arg(i + 1) : text);
        for (const io::ColumnName& name : columns_) {
            box->addItem(title_of(name.word).replace('-', ' ').replace('_', ' '));
        }
        box->setCurrentIndex(place_of(roster_.headings[i].column));
        // An answer goes with its heading, if that is its own, so that it holds when the list is read again.
        const auto alike = [&](const io::Roster::Heading& other) {
            return normal_id(other.text) == normal_id(roster_.headings[i].text);
        };
        const bool own = std::ranges::any_of(text, [](QChar c) { return c.isLetter(); }) &&
                         std::ranges::count_if(roster_.headings, alike) == 1;
        connect(box, &QComboBox::activated, this, [this, key = own ? text.toStdString() : number](int index) {
            choices_.columns[key] = columns_.at(index).meaning;
            emit answered();
        });
    }
}

void ImportQuestions::ask_about_types(QFormLayout& form) {
    for (std::size_t i = 0; i < std::min(roster_.type_words.size(), most_questions); ++i) {
        if (i == 0) {
            add_title(form, tr("What troops these are"));
        }
        const std::string word = roster_.type_words[i].word;
        QComboBox* box = add_answer(form, qs("type-" + word), word.empty() ? tr("No type given") : qs(word));
        box->setPlaceholderText(tr("Choose…"));
        for (const TroopType& type : ruleset_.types) {
            box->addItem(title_of(type.name), qs(type.id));
        }
        box->addItem(tr("Character"), qs(io::character_type));
        box->setCurrentIndex(box->findData(qs(roster_.type_words[i].type)));
        connect(box, &QComboBox::activated, this, [this, word, box] {
            choices_.types[word] = chosen(*box);
            emit answered();
        });
    }
}

void ImportQuestions::ask_about_words(QFormLayout& form) {
    const QStringList titles{tr("What race these are"), tr("What formation this is"), tr("How these guns stand")};
    for (qsizetype i = 0; i < titles.size(); ++i) {
        const io::Column column = io::columns_of_ids.at(i);
        if (std::ranges::count(roster_.questions, column, &io::Roster::Question::column) > 0) {
            add_title(form, titles[i]);
        }
        for (const io::Roster::Question& question : roster_.questions) {
            if (question.column == column) {
                ask(form, question);
            }
        }
    }
}

void ImportQuestions::ask(QFormLayout& form, const io::Roster::Question& question) {
    QComboBox* box = add_answer(form, qs(std::string(spelling(question.column)) + "-" + question.word),
                                question.word.empty() ? tr("No race given") : qs(question.word));
    box->setPlaceholderText(tr("Choose…"));
    if (question.word.empty()) {
        box->addItem(tr("Leave unset"), QString());
    }
    for (const auto& [id, name] : io::possible_meanings(ruleset_, question.column)) {
        box->addItem(title_of(name), qs(id));
    }
    box->setCurrentIndex(question.word.empty() && question.answer.empty() ? 0 : box->findData(qs(question.answer)));
    connect(box, &QComboBox::activated, this, [this, question, box] {
        choices_.meanings[question.column][question.word] = chosen(*box);
        emit answered();
    });
}

/// Rebuilt only when the questions change, so that answering one keeps the focus and the scroll position.
void ImportQuestions::show_for(const io::Roster& roster) {
    roster_ = {.headings = roster.headings, .type_words = roster.type_words, .questions = roster.questions};
    QStringList questions;
    for (const auto& heading : roster_.headings) {
        questions.append(qs(heading.text + columns_.at(place_of(heading.column)).word));
    }
    for (const auto& word : roster_.type_words) {
        questions.append(qs(word.word));
    }
    for (const auto& question : roster_.questions) {
        questions.append(qs(question.word + std::string(spelling(question.column))));
    }
    setVisible(!questions.isEmpty());
    if (questions_ == questions) {
        return;
    }
    questions_ = questions;
    auto* panel = new QWidget;
    auto* form = new QFormLayout(panel);
    ask_about_words(*form);
    ask_about_types(*form);
    ask_about_columns(*form);
    // The old panel may hold the box whose signal is being answered.
    if (QWidget* old = takeWidget()) {
        old->deleteLater();
    }
    setWidget(panel);
}

} // namespace sandtable::gui
