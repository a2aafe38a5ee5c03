#include "gui/widgets/text.hpp"

#include "sandtable/model/origins.hpp"

#include <QCoreApplication>
#include <QRegularExpression>
#include <Qt>

namespace sandtable::gui {

QString isolated_name(std::string_view name) {
    static const QRegularExpression too_long(R"(^(\X{32})\X{2,}(\X{15})$)");
    return qs(isolated(qs(name).replace(too_long, "\\1…\\2").toStdString()));
}

QString breakable(QString text) {
    static const QRegularExpression long_word(R"(((?:(?!\s)\X){24})(?=\S))");
    return text.replace(long_word, QString("\\1") + QChar(0x200b));
}

QString title_of(const std::string& name) {
    return qs(capitalised(name));
}

QString capacity_name(const Ruleset& ruleset) {
    const Attribute* stat = ruleset.attributes.find(ruleset.capacity);
    return stat ? title_of(stat->abbreviation) : QCoreApplication::translate("Text", "Units");
}

QString plain_tip(const QString& text) {
    return text.isEmpty() ? text : "<qt>" + breakable(text).toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

QString plain_caption(QString text) {
    return text.replace('&', "&&").replace('\t', ' ');
}

QLabel* plain_label(const QString& text, QWidget* parent) {
    auto* label = new QLabel(parent);
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setText(text);
    return label;
}

QString refusals_text(const std::vector<Refusal>& refusals, LengthUnit unit) {
    QStringList reasons;
    for (const Refusal& refusal : refusals) {
        reasons << with_rule("✗ " + breakable(title_of(refusal.message.display(unit))), refusal.citation);
    }
    return reasons.join("\n\n");
}

QString default_word(const Ruleset& ruleset) {
    return follows_a_book(ruleset) ? QCoreApplication::translate("Text", "assumed")
                                   : QCoreApplication::translate("Text", "usual");
}

QString with_rule(const QString& sentence, const std::optional<Citation>& citation) {
    if (!citation) {
        return sentence;
    }
    const std::array origins{
        QCoreApplication::translate("Text", "From the rulebook"),
        QCoreApplication::translate("Text", "Our reading, where the rulebook is silent or unclear"),
        QCoreApplication::translate("Text", "Assumed, as the rulebook's value is not known"),
        QCoreApplication::translate("Text", "A house rule")};
    QString rule = origins.at(static_cast<std::size_t>(citation->origin));
    if (!citation->where.empty()) {
        //: Where a rule comes from, and its place in the book.
        rule = QCoreApplication::translate("Text", "%1 (%2)").arg(rule, qs(citation->where));
    }
    return sentence.isEmpty() ? rule : sentence + '\n' + rule;
}

} // namespace sandtable::gui
