#pragma once

#include "gui/dialogs/army/piece_dialog.hpp"
#include "gui/ruleset_editor/own_rulesets.hpp"
#include "gui/widgets/fields.hpp"
#include "gui/widgets/form.hpp"
#include "gui/widgets/number_edit.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/model/limits.hpp"

#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QSpinBox>
#include <QToolButton>

// The piece dialog's kinds of field. Each is bound to a member of a piece, and writes it only if the user changed it.
namespace sandtable::gui {

inline QStringList typed_list(const QLineEdit& edit) {
    QStringList items = edit.text().split(',');
    std::ranges::transform(items, items.begin(), [](const QString& item) { return item.trimmed(); });
    items.removeAll(QString());
    return items;
}

/// The id that a word means, by id or name, singular or plural, with any `:kind` after it.
inline std::optional<std::string> id_typed(const QString& typed,
                                           const std::vector<std::pair<std::string, QString>>& known) {
    const std::string head = normal_id(typed.section(':', 0, 0).toStdString());
    for (const char* ending : {"", "s"}) {
        for (const auto& [id, name] : known) {
            if (normal_id(id) + ending == head || normal_id(name.toStdString()) + ending == head) {
                return id + (typed.contains(':') ? ":" + typed.section(':', 1).trimmed().toStdString() : "");
            }
        }
    }
    return std::nullopt;
}

/// A field with a small menu of suggestions beside it.
inline std::pair<QWidget*, QMenu*> with_suggestions(std::initializer_list<QWidget*> fields, const QString& tip) {
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    for (QWidget* field : fields) {
        layout->addWidget(field);
    }
    auto* button = new QToolButton;
    button->setText(tip);
    button->setPopupMode(QToolButton::InstantPopup);
    button->setMenu(new QMenu(button));
    layout->addWidget(button);
    row->setFocusProxy(*fields.begin());
    return {row, button->menu()};
}

/// A spin box that knows whether the user has typed in it, even the value that it already had.
class TypedSpinBox final : public QSpinBox {
public:
    TypedSpinBox() {
        connect(lineEdit(), &QLineEdit::textEdited, this, [this] { typed_ = true; });
    }

    [[nodiscard]] bool was_typed_in() const { return typed_; }

private:
    bool typed_ = false;
};

/// The piece that has a part: a unit for its Profile or its Stance.
template <class Part>
using PieceWith = std::conditional_t<std::is_base_of_v<Piece, Part>, Part, Unit>;

template <class P>
void PieceDialog::bind(const std::function<bool()>& changed, const std::function<void(P&)>& write) {
    writers_.emplace_back([changed, write](Piece& piece) {
        if (changed()) {
            write(static_cast<PieceWith<P>&>(piece));
        }
    });
}

template <class P>
const P& PieceDialog::first() const {
    return static_cast<const PieceWith<P>&>(
        pieces_.units.empty() ? static_cast<const Piece&>(*pieces_.characters.front()) : *pieces_.units.front());
}

template <class P, class Value>
bool PieceDialog::differ(Value P::* member) const {
    const auto unlike = [&](const Piece& piece) {
        return static_cast<const PieceWith<P>&>(piece).*member != first<P>().*member;
    };
    const auto of = [](const auto& shared) -> const Piece& { return *shared; };
    return std::ranges::any_of(pieces_.units, unlike, of) || std::ranges::any_of(pieces_.characters, unlike, of);
}

template <class P>
QLineEdit* PieceDialog::add_text(Form& form, const char* name, const QString& label, std::string P::* member) {
    auto* edit = new QLineEdit(qs(first<P>().*member));
    edit->setObjectName(name);
    form.add_row(label, edit);
    bind<P>([edit, was = edit->text()] { return edit->isModified() || edit->text() != was; },
            [edit, member](P& piece) { piece.*member = edit->text().trimmed().toStdString(); });
    return edit;
}

template <class P>
QComboBox* PieceDialog::add_options(Form& form, const char* name, const QString& label, std::string P::* member,
                                    const Options& options) {
    auto* box = new QComboBox;
    box->setObjectName(name);
    for (const auto& [id, text] : options) {
        box->addItem(text, qs(id));
    }
    box->setPlaceholderText(differ(member) ? tr("They differ") : tr("Not given"));
    box->setCurrentIndex(differ(member) ? -1 : box->findData(qs(first<P>().*member)));
    form.add_row(label, box);
    form.show_row(box, !options.empty());
    bind<P>([box, was = box->currentIndex()] { return box->currentIndex() != was; },
            [box, member](P& piece) { piece.*member = chosen(*box); });
    connect(box, &QComboBox::currentIndexChanged, this, &PieceDialog::refresh);
    return box;
}

template <class P, class Value>
QSpinBox* PieceDialog::add_whole(Form& form, const char* name, const QString& label, Value P::* member, int least,
                                 int most, int usual) {
    auto* box = new TypedSpinBox;
    const int was = std::optional<int>(first<P>().*member).value_or(usual);
    box->setObjectName(name);
    box->setRange(std::min(least, was), std::max(most, was));
    box->setValue(was);
    form.add_row(label, box);
    // Typing the value that is shown confirms it, for every piece.

    bind<P>([box, was] { return box->value() != was || box->was_typed_in(); },
            [box, member](P& piece) { piece.*member = box->value(); });
    connect(box, &QSpinBox::valueChanged, this, &PieceDialog::refresh);
    return box;
}

template <class P>
NumberEdit* PieceDialog::add_number(Form& form, const char* name, const QString& label,
                                    std::optional<double> P::* member, bool is_length) {
    auto* edit = new NumberEdit(is_length ? std::optional(editor_.unit()) : std::nullopt);
    edit->setObjectName(name);
    edit->set_optional(tr("optional"));
    edit->set_range(0, limits::whole_number);
    edit->set_value(first<P>().*member);
    form.add_row(label, edit);
    bind<P>([edit, was = edit->value()] { return edit->isModified() || edit->value() != was; },
            [edit, member](P& piece) {
                piece.*member = edit->value() && edit->problem().isEmpty() ? edit->value() : std::nullopt;
            });
    return edit;
}

template <class P>
QWidget* PieceDialog::add_size(Form& form, const char* name, const QString& label, std::optional<Size> P::* member,
                               const std::function<Size()>& usual, const QString& when_empty) {
    // Bases are sold in millimetres, whatever the game measures in.
    const std::array edits{new NumberEdit(LengthUnit::Millimetre), new NumberEdit(LengthUnit::Millimetre)};
    const auto show = [edits](std::optional<Size> size) {
        edits[0]->set_value(size ? std::optional(size->width) : std::nullopt);
        edits[1]->set_value(size ? std::optional(size->depth) : std::nullopt);
    };
    const auto read = [edits, usual]() -> std::optional<Size> {
        const auto part = [&](std::size_t i) {
            return edits.at(i)->problem().isEmpty() ? edits.at(i)->value() : std::nullopt;
        };
        return part(0) || part(1)
                   ? std::optional(Size{part(0).value_or(usual().width), part(1).value_or(usual().depth)})
                   : std::nullopt;
    };
    const auto [row, presets] = with_suggestions({edits[0], new QLabel("×"), edits[1]}, tr("Usual "));
    for (NumberEdit* edit : edits) {
        edit->setObjectName(QString(name) + (edit == edits[0] ? "-width" : "-depth"));
        edit->set_range(limits::least_size, limits::table_side);
        connect(edit, &QLineEdit::textChanged, this, &PieceDialog::refresh);
    }
    for (const Size size : {Size{15, 15},
                            {20, 20},
                            {25, 20},
                            {25, 25},
                            {30, 30},
                            {25, 50},
                            {30, 60},
                            {40, 15},
                            {40, 20},
                            {40, 30},
                            {40, 40},
                            {50, 50},
                            {60, 30},
                            {50, 100}}) {
        presets->addAction(tr("%1 × %2 mm").arg(size.width).arg(size.depth), this, [show, size, edits] {
            show(size);
            edits[0]->setModified(true);
        });
    }
    show(first<P>().*member);
    form.add_row(label, row);
    refreshers_.emplace_back([edits, usual, when_empty] {
        edits[0]->set_optional(!when_empty.isEmpty() ? when_empty : tr("%1 mm assumed").arg(usual().width));
        edits[1]->set_optional(!when_empty.isEmpty() ? when_empty : tr("%1 mm assumed").arg(usual().depth));
    });
    bind<P>([read, edits,
             was = first<P>().*member] { return std::ranges::any_of(edits, &QLineEdit::isModified) || read() != was; },
            [read, member](P& piece) { piece.*member = read(); });
    return row;
}

template <class P>
QLineEdit* PieceDialog::add_ids(Form& form, const char* name, const QString& label, Ids P::* member,
                                const Options& known) {
    QStringList held;
    std::ranges::transform(first<P>().*member, std::back_inserter(held), qs);
    auto* edit = new QLineEdit(held.join(", "));
    edit->setObjectName(name);
    edit->setPlaceholderText(tr("none; separate with commas"));
    const auto [row, menu] = with_suggestions({edit}, tr("Add "));
    for (const auto& option : known) {
        menu->addAction(plain_caption(option.second), this,
                        [edit, id = qs(option.first)] { edit->setText((typed_list(*edit) << id).join(", ")); });
    }
    form.add_row(label, row);
    form.show_row(row, !known.empty() || !held.isEmpty());
    bind<P>([edit, was = edit->text()] { return edit->isModified() || edit->text() != was; },
            [edit, member, known](P& piece) {
                (piece.*member).clear();
                for (const QString& typed : typed_list(*edit)) {
                    if (std::string id = id_typed(typed, known).value_or(typed.toStdString()); !normal_id(id).empty()) {
                        (piece.*member).push_back(std::move(id));
                    }
                }
            });
    unknown_words_.emplace_back([edit, known] {
        QStringList unknown = typed_list(*edit);
        unknown.removeIf([&](const QString& typed) { return id_typed(typed, known).has_value(); });
        return unknown;
    });
    connect(edit, &QLineEdit::textChanged, this, &PieceDialog::refresh);
    return edit;
}

} // namespace sandtable::gui
