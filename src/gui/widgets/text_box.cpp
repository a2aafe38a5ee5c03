#include "gui/widgets/text_box.hpp"

#include "gui/widgets/text.hpp"

#include <Qt>

namespace sandtable::gui {
namespace {

constexpr int text_box_margin = 6;

} // namespace

TextBox::TextBox(const QString& name, int least_lines, int most_lines)
    : label_(plain_label()), most_lines_(most_lines) {
    label_->setObjectName(name);
    label_->setMargin(text_box_margin);
    label_->setAlignment(Qt::AlignTop);
    label_->setBackgroundRole(QPalette::Base);
    setWidget(label_);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::NoFocus);
    setMinimumHeight(height_of(least_lines));
}

void TextBox::set_text(const QString& text) {
    label_->setText(text);
    updateGeometry();
}

QSize TextBox::sizeHint() const {
    constexpr int usual_width = 430;
    return {usual_width, std::min(label_->heightForWidth(usual_width) + 2 * frameWidth(), height_of(most_lines_))};
}

int TextBox::height_of(int lines) const {
    return lines * fontMetrics().lineSpacing() + 2 * (text_box_margin + frameWidth());
}

} // namespace sandtable::gui
