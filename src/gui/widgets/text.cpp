#include "gui/widgets/text.hpp"

#include <QCoreApplication>
#include <Qt>

namespace sandtable::gui {

QString isolated_name(std::string_view name) {
    return qs(isolated(name));
}

QString title_of(const std::string& name) {
    return qs(capitalised(name));
}

QString plain_tip(const QString& text) {
    return text.isEmpty() ? text : "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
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
        reasons << with_rule("✗ " + title_of(refusal.message.display(unit)), refusal.citation);
    }
    return reasons.join("\n\n");
}

QString with_rule(const QString& sentence, const std::optional<Citation>& citation) {
    if (!citation) {
        return sentence;
    }
    const QString rule = QCoreApplication::translate("Text", "Rule: %1").arg(qs(citation->text()));
    return sentence.isEmpty() ? rule : sentence + '\n' + rule;
}

} // namespace sandtable::gui
