#pragma once

#include "gui/shell/editor.hpp"
#include "gui/widgets/form_dialog.hpp"
#include "sandtable/model/limits.hpp"

#include <QMenu>
#include <QSpinBox>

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

inline std::optional<double> sound_value(const NumberEdit& edit) {
    return edit.problem().isEmpty() ? edit.value() : std::nullopt;
}

/// The piece that has a part: a unit for its Profile or its Stance.
template <class Part>
using PieceWith = std::conditional_t<std::is_base_of_v<Piece, Part>, Part, Unit>;

/// The kinds of field for pieces. Each is bound to a member and shows the first piece's value. It is written, to all
/// the pieces, only if the user has changed it; so confirming a form untouched changes nothing.
class PieceFields : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(PieceFields)

protected:
    using Options = std::vector<std::pair<std::string, QString>>;
    using Writer = std::function<void(Piece&)>;

    PieceFields(Editor& editor, Forces pieces) : editor_(editor), pieces_(std::move(pieces)) {}

    /// Adds the field, which must already show its first value. `read` answers what it holds. Typing or choosing the
    /// value that was shown counts as a change, and so gives it to every piece.
    template <class P, class Value, class Read>
    void bind(Form& form, const char* name, const QString& caption, QWidget* field, Value P::* member,
              const Read& read) {
        field->setObjectName(name);
        form.add_row(caption, field);
        const auto touch = [field] { field->setProperty("touched", true); };
        for (const QObject* part : field->findChildren<QObject*>() + QObjectList{field}) {
            if (const auto* edit = qobject_cast<const QLineEdit*>(part)) {
                connect(edit, &QLineEdit::textEdited, field, touch);
            } else if (const auto* box = qobject_cast<const QComboBox*>(part)) {
                connect(box, &QComboBox::currentIndexChanged, field, touch);
            }
        }
        writers_.emplace_back([field, member, read, was = read()](Piece& piece) {
            if (field->property("touched").toBool() || read() != was) {
                static_cast<PieceWith<P>&>(piece).*member = read();
            }
        });
    }

    template <class P>
    [[nodiscard]] const P& first() const {
        return static_cast<const PieceWith<P>&>(
            pieces_.units.empty() ? static_cast<const Piece&>(*pieces_.characters.front()) : *pieces_.units.front());
    }

    template <class P, class Value>
    [[nodiscard]] bool differ(Value P::* member) const {
        const auto unlike = [&](const Piece& piece) {
            return static_cast<const PieceWith<P>&>(piece).*member != first<P>().*member;
        };
        const auto of = [](const auto& shared) -> const Piece& { return *shared; };
        return std::ranges::any_of(pieces_.units, unlike, of) || std::ranges::any_of(pieces_.characters, unlike, of);
    }

    template <class P>
    QLineEdit* add_text(Form& form, const char* name, const QString& caption, std::string P::* member) {
        auto* edit = new QLineEdit(qs(first<P>().*member));
        bind(form, name, caption, edit, member, [edit] { return edit->text().trimmed().toStdString(); });
        return edit;
    }

    template <class P>
    QComboBox* add_options(Form& form, const char* name, const QString& caption, std::string P::* member,
                           const Options& options) {
        auto* box = new QComboBox;
        for (const auto& [id, text] : options) {
            box->addItem(text, qs(id));
        }
        box->setPlaceholderText(differ(member) ? tr("They differ") : tr("Not given"));
        box->setCurrentIndex(differ(member) ? -1 : box->findData(qs(first<P>().*member)));
        bind(form, name, caption, box, member, [box] { return chosen(*box); });
        form.show_row(box, !options.empty());
        return box;
    }

    template <class P, class Value>
    QSpinBox* add_whole(Form& form, const char* name, const QString& caption, Value P::* member, int least, int most,
                        int usual = 0) {
        auto* box = new QSpinBox;
        const int was = std::optional<int>(first<P>().*member).value_or(usual);
        box->setRange(std::min(least, was), std::max(most, was));
        box->setValue(was);
        bind(form, name, caption, box, member, [box] { return box->value(); });
        return box;
    }

    template <class P>
    void add_number(Form& form, const char* name, const QString& caption, std::optional<double> P::* member,
                    bool is_length) {
        auto* edit = new NumberEdit(is_length ? std::optional(editor_.unit()) : std::nullopt);
        edit->set_optional(tr("optional"));
        edit->set_range(0, limits::whole_number);
        edit->set_value(first<P>().*member);
        bind(form, name, caption, edit, member, [edit] { return sound_value(*edit); });
    }

    template <class P>
    QWidget* add_size(Form& form, const char* name, const QString& caption, std::optional<Size> P::* member,
                      const std::function<Size()>& usual, const QString& when_empty = {}) {
        // Bases are sold in millimetres, whatever the game measures in.
        const std::array edits{length_edit(LengthUnit::Millimetre, {}, limits::least_size),
                               length_edit(LengthUnit::Millimetre, {}, limits::least_size)};
        const auto show = [edits](std::optional<Size> size) {
            edits[0]->set_value(size ? std::optional(size->width) : std::nullopt);
            edits[1]->set_value(size ? std::optional(size->depth) : std::nullopt);
        };
        const auto read = [edits, usual]() -> std::optional<Size> {
            const auto width = sound_value(*edits[0]);
            const auto depth = sound_value(*edits[1]);
            return width || depth ? std::optional(Size{width.value_or(usual().width), depth.value_or(usual().depth)})
                                  : std::nullopt;
        };
        auto* presets = new QMenu(this);
        QWidget* row = row_of({edits[0], new QLabel("×"), edits[1], menu_button(tr("Usual"), presets)});
        for (NumberEdit* edit : edits) {
            edit->setObjectName(QString(name) + (edit == edits[0] ? "-width" : "-depth"));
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
            presets->addAction(tr("%1 × %2 mm").arg(size.width).arg(size.depth), this, [show, size, row] {
                show(size);
                row->setProperty("touched", true);
            });
        }
        show(first<P>().*member);
        bind(form, name, caption, row, member, read);
        refreshers_.emplace_back([edits, usual, when_empty, word = default_word(editor_.ruleset())] {
            edits[0]->set_optional(!when_empty.isEmpty() ? when_empty : tr("%1 mm %2").arg(usual().width).arg(word));
            edits[1]->set_optional(!when_empty.isEmpty() ? when_empty : tr("%1 mm %2").arg(usual().depth).arg(word));
        });
        return row;
    }

    template <class P>
    QLineEdit* add_ids(Form& form, const char* name, const QString& caption, Ids P::* member, const Options& known) {
        QStringList held;
        std::ranges::transform(first<P>().*member, std::back_inserter(held), qs);
        auto* edit = new QLineEdit(held.join(", "));
        edit->setPlaceholderText(tr("none; separate with commas"));
        auto* menu = new QMenu(this);
        QWidget* row = row_of({edit, menu_button(tr("Add"), menu)});
        for (const auto& option : known) {
            menu->addAction(plain_caption(option.second), this,
                            [edit, id = qs(option.first)] { edit->setText((typed_list(*edit) << id).join(", ")); });
        }
        edit->setObjectName(name);
        bind(form, "", caption, row, member, [edit, known] {
            Ids ids;
            std::ranges::transform(typed_list(*edit), std::back_inserter(ids), [&](const QString& typed) {
                return id_typed(typed, known).value_or(typed.toStdString());
            });
            std::erase_if(ids, [](const std::string& id) { return normal_id(id).empty(); });
            return ids;
        });
        form.show_row(row, !known.empty() || !held.isEmpty());
        unknown_words_.emplace_back([edit, known] {
            QStringList unknown = typed_list(*edit);
            unknown.removeIf([&](const QString& typed) { return id_typed(typed, known).has_value(); });
            return unknown;
        });
        return edit;
    }

    Editor& editor_;
    Forces pieces_;
    std::vector<Writer> writers_;
    std::vector<std::function<QStringList()>> unknown_words_; ///< In each list of ids.
    std::vector<std::function<void()>> refreshers_;           ///< To be called after every change.
};

} // namespace sandtable::gui
