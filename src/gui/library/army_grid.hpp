#pragma once

#include "gui/library/army_model.hpp"

#include <QWidget>

class QLabel;
class QTableView;

namespace sandtable::gui {

class SentenceList;

/// An army's rows to type in as in a spreadsheet, with what is wrong or doubtful under them, and their sum.
class ArmyGrid : public QWidget {
    Q_OBJECT

public:
    ArmyGrid();

    [[nodiscard]] ArmyModel& model() const { return *model_; }
    [[nodiscard]] io::ArmyRows chosen_rows() const;
    void append(const io::ArmyRows& rows);
    void set_limit(std::optional<double> points);
    /// What there is to say about the file that the rows came from.
    void set_remarks(std::vector<io::Problem> problems, std::vector<io::Problem> notes);
    void set_editable(bool editable);
    /// Asks for a photograph of the piece in the current row.
    void change_portrait();
    /// Takes what is still being typed into a cell.
    void finish_typing();
    [[nodiscard]] std::size_t problem_count() const { return problems_.size() + model_->roster().problems.size(); }

private:
    /// Answers the row of buttons for them.
    [[nodiscard]] QLayout* add_commands();
    void fit_columns();
    /// A `warning` is listed first, until the next change.
    void show_remarks(const QString& warning = {});
    /// Returns the points that are left under the limit, or 0 if there is none.
    double show_sum();
    void copy() const;
    void paste();
    /// Gives each selected cell the text that `text_for` has for it.
    void fill_selection(const std::function<QString(const QModelIndex&)>& text_for);
    void remove_rows();

    ArmyModel* model_ = new ArmyModel(this);
    QTableView* view_;
    SentenceList* remarks_;
    QLabel* sum_;
    std::optional<double> limit_;
    std::vector<io::Problem> problems_;
    std::vector<io::Problem> notes_;
};

} // namespace sandtable::gui
