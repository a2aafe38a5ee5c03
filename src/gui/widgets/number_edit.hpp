#pragma once

#include "sandtable/geometry/length.hpp"

#include <QLineEdit>
#include <QWidget>
#include <string>

class QLabel;

namespace sandtable::gui {

/// A length or a plain number, typed with a point or a comma in any locale. Its value stays exactly as it was set
/// until the text is changed, so confirming a dialog never rounds anything.
class NumberEdit : public QLineEdit {
    Q_OBJECT

public:
    /// With no unit it is a plain number; with one, its value is in millimetres.
    explicit NumberEdit(std::optional<LengthUnit> unit = {}, QWidget* parent = nullptr);

    void set_unit(LengthUnit unit);
    void set_range(double least, double most);
    /// Lets it be left empty, and says in grey what that means.
    void set_optional(const QString& meaning);
    void set_value(std::optional<double> value);
    /// Unset where it is empty or cannot be read.
    [[nodiscard]] std::optional<double> value() const;
    /// Why the text will not do; empty if it will.
    [[nodiscard]] QString problem() const;

signals:
    /// The user has finished changing it to something that will do.
    void entered();

private:
    void show_state();

    std::optional<LengthUnit> unit_;
    double least_;
    double most_;
    bool optional_ = false;
    std::optional<double> given_;
    QString given_text_;
};

/// Whether every enabled NumberEdit in a dialog will do. If one will not, it gets the focus and `complaint` the reason.
[[nodiscard]] bool numbers_will_do(QWidget& dialog, QLabel& complaint);

} // namespace sandtable::gui
