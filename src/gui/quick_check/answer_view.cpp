#include "gui/quick_check/answer_view.hpp"

#include "gui/widgets/text.hpp"
#include "gui/widgets/theme.hpp"
#include "sandtable/render/preview.hpp"

#include <QFrame>
#include <QHeaderView>
#include <QLabel>
#include <QPainter>
#include <QTableWidget>
#include <QVBoxLayout>

namespace sandtable::gui {
namespace {

struct GradeLook {
    const char* mark;
    Look card;
};

GradeLook look_of_grade(planning::quick::Grade grade) {
    constexpr std::array<GradeLook, 4> looks{
        {{"✓", Look::CurrentCard}, {"!", Look::DoubtfulCard}, {"✗", Look::BadCard}, {"?", Look::Card}}};
    return looks.at(static_cast<std::size_t>(grade));
}

} // namespace

AnswerView::AnswerView(const QuestionForm::Entered& entered)
    : card_(new QFrame), picture_(new QWidget), chart_key_(label({}, Look::Quiet)), chart_(new QTableWidget) {
    card_->setObjectName("answer");
    card_->setLayout(new QVBoxLayout);
    card_->layout()->setSpacing(2);
    picture_->setMinimumHeight(100);
    picture_->setAccessibleName(tr("Picture of what was judged"));
    chart_->setObjectName("chart");
    chart_->setAccessibleName(tr("Who may lead whom: troops in the rows, and leaders in the columns"));
    chart_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    chart_->setSelectionMode(QAbstractItemView::SingleSelection);
    chart_->setTabKeyNavigation(false);
    chart_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 7);
    chart_->horizontalHeader()->setMinimumSectionSize(54);
    connect(chart_, &QTableWidget::currentCellChanged, this, [this, entered](int row, int column) {
        if (const auto chart = sheet_.chart; chart && row >= 0 && column >= 0) { // A copy, as entering replaces it.
            entered(chart->rows.id, chart->rows.options.at(row).id);
            entered(chart->columns.id, chart->columns.options.at(column).id);
        }
    });
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(card_);
    column->addWidget(picture_, 1);
    chart_key_->setText(chart_->accessibleName());
    column->addWidget(chart_key_);
    column->addWidget(chart_);
}

void AnswerView::show_sheet(planning::quick::Sheet sheet, LengthUnit unit) {
    sheet_ = std::move(sheet);
    unit_ = unit;
    const auto [mark, look] = look_of_grade(sheet_.verdict.grade);
    set_look(*card_, look);
    qDeleteAll(card_->findChildren<QLabel*>());
    card_->layout()->addWidget(label(qs(mark) + "  " + qs(sheet_.verdict.headline.display()), Look::Title));
    for (const auto& [text, citation] : sheet_.verdict.reasons) {
        QLabel* sentence = label(breakable(title_of(text.display(unit))), Look::Plain);
        sentence->setContentsMargins(0, 5, 0, 0);
        card_->layout()->addWidget(sentence);
        if (citation) {
            card_->layout()->addWidget(label(with_rule({}, citation), Look::Quiet));
        }
    }
    chart_key_->setVisible(sheet_.chart.has_value());
    chart_->setVisible(sheet_.chart.has_value());
    if (sheet_.chart) {
        show_chart(*sheet_.chart);
    }
    update();
}

void AnswerView::show_chart(const planning::quick::Chart& chart) {
    const QSignalBlocker quiet(chart_);
    QColor tint = palette().highlight().color();
    tint.setAlpha(60);
    chart_->setRowCount(static_cast<int>(chart.rows.options.size()));
    chart_->setColumnCount(static_cast<int>(chart.columns.options.size()));
    for (int row = 0; row < chart_->rowCount(); ++row) {
        const auto& troops = chart.rows.options[row];
        chart_->setVerticalHeaderItem(row, new QTableWidgetItem(isolated_name(troops.name)));
        for (int column = 0; column < chart_->columnCount(); ++column) {
            const auto& leader = chart.columns.options[column];
            const auto& verdict = chart.cells[row][column];
            auto* item = new QTableWidgetItem(look_of_grade(verdict.grade).mark);
            item->setTextAlignment(Qt::AlignCenter);
            item->setBackground(verdict.grade == planning::quick::Grade::No ? palette().base() : tint);
            item->setToolTip(plain_tip(title_of(verdict.reasons.front().text.display())));
            chart_->setItem(row, column, item);
            chart_->setHorizontalHeaderItem(column,
                                            new QTableWidgetItem(isolated_name(leader.name).replace(" (", "\n(")));
            if (troops.id == chart.rows.value && leader.id == chart.columns.value) {
                chart_->setCurrentItem(item);
            }
        }
    }
    chart_->resizeColumnsToContents();
    chart_->setFixedHeight(std::min(chart_->verticalHeader()->length(), 11 * chart_->rowHeight(0)) +
                           chart_->horizontalHeader()->sizeHint().height() + 14);
}

void AnswerView::paintEvent(QPaintEvent* /*event*/) {
    if (sheet_.scene.ruleset && sheet_.verdict.grade != planning::quick::Grade::Unknown) {
        QPainter(this).drawImage(picture_->pos(), render::scene_picture(sheet_.scene, sheet_.report, unit_,
                                                                        picture_->size(), devicePixelRatioF()));
    }
}

} // namespace sandtable::gui
