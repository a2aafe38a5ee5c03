#pragma once

#include "sandtable/io/roster.hpp"

#include <QScrollArea>

class QComboBox;
class QFormLayout;

namespace sandtable::gui {

/// What a list's headings and words mean, with a box to answer each. It is hidden where there is nothing to ask.
class ImportQuestions : public QScrollArea {
    Q_OBJECT

public:
    /// The answers go into `choices`. Both must outlive it.
    ImportQuestions(const Ruleset& ruleset, io::RosterChoices& choices, QWidget* parent);

    void show_for(const io::Roster& roster);

signals:
    void answered();

private:
    QComboBox* add_answer(QFormLayout& form, const QString& name, const QString& question);
    [[nodiscard]] int place_of(const io::ColumnMeaning& meaning) const;
    void ask_about_columns(QFormLayout& form);
    void ask_about_types(QFormLayout& form);
    void ask_about_words(QFormLayout& form);
    void ask(QFormLayout& form, const io::Roster::Question& question);

    const Ruleset& ruleset_;
    io::RosterChoices& choices_;
    std::vector<io::ColumnName> columns_ = io::column_names(ruleset_);
    io::Roster roster_;
    QStringList questions_;
};

} // namespace sandtable::gui
