#include "gui/widgets/text.hpp"

#include "sandtable/model/origins.hpp"

#include <QCoreApplication>
#include <QRegularExpression>
#include <Qt>

namespace sandtable::gui {

QString breakable(QString text) {
    static const QRegularExpression long_word(R"(((?:(?!\s)\X){24})(?=\S))");
    return text.replace(long_word, QString("\\1") + QChar(0x200b));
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

} // namespace sandtable::gui
