#pragma once

#include "gui/dialogs/play/typed_values.hpp"
#include "sandtable/planning/profile_sheets.hpp"

#include <QWidget>

class QGridLayout;
class QLineEdit;

namespace sandtable::gui {

/// The grids of one profile sheet, with a field for each value. The arrow keys go from field to field.
class ProfilePage : public QWidget {
    Q_OBJECT

public:
    /// The grids and `typed` must outlive it. The fields of `wanted` stand out.
    ProfilePage(const std::vector<const planning::ProfileGrid*>& grids, TypedValues& typed, const Blanks& wanted);

    /// Gives the keyboard to a value's field or, with no keys, to the first. False if there is none such.
    bool go_to(const Ids& keys = {});
    /// Goes on from the last field that had the keyboard. False at the end of the page.
    bool go_to_next();
    /// That of the last field that had the keyboard, if any has.
    [[nodiscard]] const rules::OpenValue* current() const;
    /// Lays rows of cells over the grid, from the current field. Answers how many had no field.
    int paste(const QList<QStringList>& rows);
    /// Shows what `typed` now holds.
    void refresh();

signals:
    void edited();
    void moved(QWidget* field);
    void enter_pressed();
    void paste_wanted();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Field {
        QLineEdit* edit;
        const rules::OpenValue* value;
        const planning::ProfileGrid* grid;
        int row;
        int column;
    };

    [[nodiscard]] QWidget* grid_card(const planning::ProfileGrid& grid, const Blanks& wanted);
    void add_columns(QGridLayout& cells, const planning::ProfileGrid& grid, int first, int end, const Blanks& wanted);
    [[nodiscard]] QLineEdit* add_field(Field field, bool is_wanted);
    void arrange(const QList<QWidget*>& cards);
    void show_source(const Field& field);
    bool take_key(const QKeyEvent& key, const QLineEdit& edit);
    void go_toward(QPoint way);

    TypedValues& typed_;
    std::vector<Field> fields_;
    std::optional<std::size_t> current_;
};

} // namespace sandtable::gui
