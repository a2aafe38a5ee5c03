#include "sandtable/cards/words.hpp"

#include <QRegularExpression>

namespace sandtable::cards {

QString isolated_name(std::string_view name) {
    static const QRegularExpression too_long(R"(^(\X{32})\X{2,}(\X{15})$)");
    return qs(isolated(qs(name).replace(too_long, "\\1…\\2").toStdString()));
}

QString text_of(const Message& message, LengthUnit unit) {
    static const QRegularExpression endless_word(R"((\S{32})\S{2,}(\S{15}))");
    return qs(message.display(unit)).replace(endless_word, "\\1…\\2");
}

QString title_of(const std::string& name) {
    return qs(capitalised(name));
}

QString with_rule(const QString& sentence, const std::optional<Citation>& citation) {
    if (!citation) {
        return sentence;
    }
    const std::array origins{Cards::tr("From the rulebook"),
                             Cards::tr("Our reading, where the rulebook is silent or unclear"),
                             Cards::tr("Assumed, as the rulebook's value is not known"), Cards::tr("A house rule")};
    QString rule = origins.at(static_cast<std::size_t>(citation->origin));
    if (!citation->where.empty()) {
        //: Where a rule comes from, and its place in the book.
        rule = Cards::tr("%1 (%2)").arg(rule, qs(citation->where));
    }
    return sentence.isEmpty() ? rule : sentence + '\n' + rule;
}

QString text_of_question(planning::quick::Question question) {
    const std::array texts{Cards::tr("Is this formation legal?"), Cards::tr("May he lead them?"),
                           Cards::tr("Is this brigade in command?"), Cards::tr("Are they in command range?")};
    return texts.at(static_cast<std::size_t>(question));
}

} // namespace sandtable::cards
