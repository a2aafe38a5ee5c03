#pragma once

#include "sandtable/io/roster.hpp"

#include <QScrollArea>

namespace sandtable::gui {

/// What a list's headings and words mean, with a box to answer each.
class ImportQuestions : public QScrollArea {
    Q_OBJECT

public:
    /// The answers go into `choices`. Both must outlive it.
    ImportQuestions(const Ruleset& ruleset, io::RosterChoices& choices);

    /// Takes other rules, and their answers, on the same terms.
    void use(const Ruleset& ruleset, io::RosterChoices& choices);
    void show_for(const io::Roster& roster);

signals:
    void answered();

private:
    struct Question {
        QString topic;
        std::string name; ///< Of its box.
        QString text;
        std::vector<std::pair<std::string, std::string>> answers; ///< The id and name of each.
        std::string given;
        std::function<void(const std::string&)> take;
    };

    void ask_about_words(const io::Roster& roster, std::vector<Question>& all);
    void ask_about_types(const io::Roster& roster, std::vector<Question>& all);
    void ask_about_columns(const io::Roster& roster, std::vector<Question>& all);
    void lay_out(const std::vector<Question>& all);

    const Ruleset* ruleset_ = nullptr;
    io::RosterChoices* choices_ = nullptr;
    std::vector<io::ColumnName> columns_;
    std::optional<Ids> asked_;
};

} // namespace sandtable::gui
