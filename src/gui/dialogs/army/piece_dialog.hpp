#pragma once

#include "gui/shell/editor.hpp"

#include "gui/widgets/attribute_field.hpp"
#include <QDialog>
#include <QLineEdit>
#include <QWidget>

class QComboBox;
class QHBoxLayout;
class QLabel;
class QSpinBox;

namespace sandtable::gui {

class Form;
class NumberEdit;

/// Adds or edits units, or characters, one or several at once. It shows the first piece, and only the fields that the
/// user changes are written, to all of them; so confirming it untouched changes nothing.
class PieceDialog : public QDialog {
    Q_OBJECT

public:
    enum class Purpose { Add, Edit };
    /// `pieces` are all units or all characters; to add, give one as the pattern.
    PieceDialog(Editor& editor, Forces pieces, Purpose purpose, QWidget* parent);

    void accept() override;

private:
    using Options = std::vector<std::pair<std::string, QString>>;
    /// Writes a field into a piece if the user has changed it.
    using Writer = std::function<void(Piece&)>;

    template <class P>
    void bind(const std::function<bool()>& changed, const std::function<void(P&)>& write);
    template <class P>
    [[nodiscard]] const P& first() const;
    template <class P, class Value>
    [[nodiscard]] bool differ(Value P::* member) const;
    template <class P>
    QLineEdit* add_text(Form& form, const char* name, const QString& label, std::string P::* member);
    template <class P>
    QComboBox* add_options(Form& form, const char* name, const QString& label, std::string P::* member,
                           const Options& options);
    template <class P, class Value>
    QSpinBox* add_whole(Form& form, const char* name, const QString& label, Value P::* member, int least, int most,
                        int usual = 0);
    template <class P>
    NumberEdit* add_number(Form& form, const char* name, const QString& label, std::optional<double> P::* member,
                           bool is_length);
    template <class P>
    QWidget* add_size(Form& form, const char* name, const QString& label, std::optional<Size> P::* member,
                      const std::function<Size()>& usual, const QString& when_empty = {});
    template <class P>
    QLineEdit* add_ids(Form& form, const char* name, const QString& label, Ids P::* member, const Options& known);

    void add_unit_fields();
    void add_character_fields();
    /// The ruleset's stats and states: in this form or, if they are many, in a column of their own.
    void add_attribute_fields(Form& form, Holder holder);
    void add_last_fields();
    void refresh();
    [[nodiscard]] Forces edited() const;
    /// Stats and states are set by actions of their own, so that what follows from them does follow.
    [[nodiscard]] Actions edits() const;
    [[nodiscard]] bool apply();

    Editor& editor_;
    Forces pieces_;
    Purpose purpose_;
    QHBoxLayout* columns_;
    Form* left_;
    Form* right_;
    QSpinBox* copies_ = nullptr;
    QLabel* picture_;
    QLabel* complaint_;
    AttributeFields attributes_;
    std::vector<Writer> writers_;
    std::vector<std::function<QStringList()>> unknown_words_; ///< In each list of ids.
    std::vector<std::function<void()>> refreshers_;
};

} // namespace sandtable::gui
