#pragma once

#include "gui/quick_check/question_form.hpp"

class QFrame;
class QLabel;
class QTableWidget;

namespace sandtable::gui {

/// Shows a verdict with its reasons, a picture of what was judged, and any chart, whose squares can be chosen.
class AnswerView : public QWidget {
public:
    explicit AnswerView(const QuestionForm::Entered& entered);

    void show_sheet(planning::quick::Sheet sheet, LengthUnit unit);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void show_chart(const planning::quick::Chart& chart);

    planning::quick::Sheet sheet_;
    LengthUnit unit_ = LengthUnit::Centimetre;
    QFrame* card_;
    QWidget* picture_;
    QLabel* chart_key_;
    QTableWidget* chart_;
};

} // namespace sandtable::gui
