#include "gui/widgets/theme.hpp"

#include "sandtable/render/fonts.hpp"

#include "gui/widgets/text.hpp"

#include <QApplication>
#include <QFile>
#include <QLabel>
#include <QPushButton>
#include <QStyle>

#include <array>
#include <map>

namespace sandtable::gui {
namespace {

/// The colours that the style sheet names, each in light and in dark.
const std::map<QString, std::array<const char*, 2>> theme_colours{
    {"window", {"#f6f5f1", "#232629"}},    {"card", {"#ffffff", "#2e3236"}},
    {"text", {"#22252a", "#e9e8e4"}},      {"quiet", {"#666b73", "#a4a9b0"}},
    {"faint", {"#a5a7a9", "#6c7177"}},     {"edge", {"#d9d7cf", "#464b51"}},
    {"well", {"#e9e7e0", "#393d42"}},      {"accent", {"#1e6f5c", "#5cc2a4"}},
    {"on-accent", {"#ffffff", "#10241e"}}, {"tint", {"#e0f0ea", "#28483f"}},
    {"good", {"#1d6b35", "#86d69b"}},      {"good-tint", {"#dcf0de", "#27422f"}},
    {"doubtful", {"#855400", "#f0c36a"}},  {"doubtful-tint", {"#fceecb", "#4a3e20"}},
    {"bad", {"#a8231c", "#ff9d94"}},       {"bad-tint", {"#fdefee", "#4a2c2b"}}};

QPalette theme_palette(bool dark) {
    const auto colour = [dark](const QString& name) { return QColor(theme_colours.at(name).at(dark ? 1 : 0)); };
    QPalette palette(colour("card"), colour("window"));
    for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText,
                                           QPalette::HighlightedText, QPalette::ToolTipText}) {
        palette.setColor(role, colour("text"));
        palette.setColor(QPalette::Disabled, role, colour("faint"));
    }
    palette.setColor(QPalette::Base, colour("card"));
    palette.setColor(QPalette::ToolTipBase, colour("card"));
    palette.setColor(QPalette::AlternateBase, colour("window"));
    palette.setColor(QPalette::Highlight, colour("accent"));
    palette.setColor(QPalette::HighlightedText, colour("on-accent"));
    palette.setColor(QPalette::Link, colour("accent"));
    palette.setColor(QPalette::Mid, colour("edge"));
    palette.setColor(QPalette::PlaceholderText, colour("quiet"));
    return palette;
}

} // namespace

void apply_theme(bool dark) {
    QFile file(":/theme.qss");
    QString sheet = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    for (const auto& [name, shades] : theme_colours) {
        sheet.replace("var(" + name + ")", shades.at(dark ? 1 : 0));
    }
    if (sheet == qApp->styleSheet()) {
        return;
    }
    const bool is_first = qApp->styleSheet().isEmpty();
    QFont font = is_first ? render::house_font() : QApplication::font();
    font.setPointSizeF(std::max(font.pointSizeF(), 9.75));
    if (is_first) {
        QApplication::setStyle("Fusion");
    }
    QApplication::setPalette(theme_palette(dark));
    qApp->setStyleSheet(sheet);
    QApplication::setFont(font); // Last, as a new style brings back the system's own fonts for menus.
}

bool theme_is_dark() {
    return QApplication::palette().window().color().lightness() < 128;
}

void set_look(QWidget& widget, Look look) {
    constexpr std::array names{"",         "title", "section", "strong",       "quiet",    "good",
                               "doubtful", "bad",   "card",    "current-card", "bad-card", "doubtful-card",
                               "primary",  "chip",  "flat",    "segment"};
    if (const QString name = names.at(static_cast<std::size_t>(look)); widget.property("look").toString() != name) {
        widget.setProperty("look", name);
        if (widget.testAttribute(Qt::WA_WState_Polished)) {
            widget.style()->unpolish(&widget);
            widget.style()->polish(&widget);
        }
    }
}

QLabel* label(const QString& text, Look look) {
    QLabel* made = plain_label(breakable(look == Look::Section ? text.toUpper() : text));
    set_look(*made, look);
    return made;
}

QPushButton* button(const QString& name, const QString& text, std::function<void()> run, Look look) {
    auto* made = new QPushButton(plain_caption(text));
    made->setObjectName(name);
    made->setAutoDefault(false);
    set_look(*made, look);
    QObject::connect(made, &QPushButton::clicked, made, std::move(run));
    return made;
}

} // namespace sandtable::gui
