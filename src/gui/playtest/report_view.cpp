#include "gui/playtest/report_view.hpp"

#include "gui/widgets/card.hpp"

#include <QPainter>

namespace sandtable::gui {
namespace {

class ChartView final : public QWidget {
public:
    explicit ChartView(const documents::PlaytestSection& section) : chart_(section.chart) {
        setAccessibleName(section.title);
        setAccessibleDescription(documents::report_as_text({.sections = {section}}).trimmed());
        QSizePolicy policy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        policy.setHeightForWidth(true);
        setSizePolicy(policy);
    }

    [[nodiscard]] int heightForWidth(int width) const override {
        return static_cast<int>(std::ceil(chart_(nullptr, width, {})));
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        chart_(&painter, width(),
               {palette().color(QPalette::Base), palette().color(QPalette::Text),
                palette().color(QPalette::PlaceholderText)});
    }

private:
    render::Chart chart_;
};

Card* report_card(Look look) {
    auto* card = new Card(look);
    card->layout()->setContentsMargins(16, 10, 16, 12);
    return card;
}

} // namespace

QWidget* report_view(const documents::PlaytestReport& report) {
    auto* view = new QWidget;
    auto* column = new QVBoxLayout(view);
    column->setContentsMargins(0, 0, 6, 0);
    column->setSpacing(8);
    column->addWidget(label(report.title, Look::Title));
    column->addWidget(label(report.about.join(' '), Look::Quiet));
    if (!report.warnings.empty()) {
        Card* card = report_card(Look::DoubtfulCard);
        card->add_text(report.warnings.join('\n'));
        column->addWidget(card);
    }
    for (const documents::PlaytestSection& section : report.sections) {
        Card* card = report_card(Look::Card);
        card->add_text(section.title, Look::Section);
        card->add_text(section.verdict, Look::Strong);
        if (section.chart) {
            card->add(new ChartView(section));
        }
        card->add_text(section.notes.join('\n'), section.chart ? Look::Quiet : Look::Plain);
        column->addWidget(card);
    }
    column->addStretch(1);
    return view;
}

} // namespace sandtable::gui
