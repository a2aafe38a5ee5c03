#include "gui/panels/inspector.hpp"

#include "gui/panels/finding_cards.hpp"
#include "gui/ruleset_editor/own_rulesets.hpp"
#include "gui/shell/menu_actions.hpp"
#include "gui/shell/menus.hpp"
#include "gui/widgets/fields.hpp"
#include "gui/widgets/form.hpp"
#include "gui/widgets/ignores_wheel.hpp"
#include "gui/widgets/number_edit.hpp"
#include "gui/widgets/text.hpp"

#include "gui/panels/outlook_text.hpp"
#include "gui/panels/summaries.hpp"
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QSpinBox>
#include <QTimer>
#include <QVBoxLayout>

// The inspector's kinds of row. What it shows in them is in inspector_rows.cpp.
namespace sandtable::gui {

Inspector::Inspector(MainWindow& window)
    : editor_(window.editor()), form_(new Form), findings_(new FindingCards(window)) {
    setObjectName("inspector");
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::NoFocus);
    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins({});
    column->addLayout(form_);
    column->addStretch();
    form_->setVerticalSpacing(5);

    add_heading();
    const auto add_topic = [this](const QString& heading, Topic topic) {
        add_text([this, topic] { return selection_remarks(editor_, topic); }, heading);
    };
    add_row({}, findings_, [this] { return findings_->refresh(); });
    add_topic({}, Topic::Urgent);
    add_text([this] { return editor_.threats().summary(); }, tr("Threats on the first turn"));
    add_portrait(window);
    add_text([this] { return selection_summary(editor_); });
    add_chips([this] { return selection_stats(editor_); },
              [](const QString& stat) { return short_label(stat, Look::Chip); });
    add_commands(window);
    add_subheading(tr("Formation"), [this] { return unit() != nullptr; });
    add_formation_buttons();
    add_formation_rows();
    add_text([this] { return outlook_summary(editor_); }, tr("This turn"));
    add_lack_rows();
    add_topic(tr("Remember"), Topic::Reminders);
    add_play_rows();
    add_topic(tr("Command"), Topic::Command);
    add_command_rows();
    add_topic(tr("As it stands"), Topic::Facts);
    add_topic(tr("Notes"), Topic::Notes);
    add_place_rows();
    add_terrain_rows();
    setWidget(page);
    connect(&editor_, &Editor::settled, this, &Inspector::refresh);
    // It follows a drag too, but only a few times a second.
    auto* soon = new QTimer(this);
    soon->setSingleShot(true);
    connect(soon, &QTimer::timeout, this, &Inspector::refresh);
    connect(&editor_, &Editor::changed, soon, [this, soon] {
        if (editor_.previewing() && !soon->isActive()) {
            soon->start(150);
        }
    });
    connect(&editor_, &Editor::selection_changed, this, &Inspector::refresh);
}

void Inspector::focus_terrain_name() {
    terrain_name_->setFocus();
}

void Inspector::refresh() {
    if (!editor_.is_open() || !isVisible() || refreshing_) {
        return;
    }
    const QScopedValueRollback guard(refreshing_, true);
    for (const Row& row : rows_) {
        form_->show_row(row.field, row.show());
    }
}

void Inspector::add_row(const QString& label, QWidget* field, std::function<bool()> show) {
    QSizePolicy policy = field->sizePolicy();
    policy.setHorizontalPolicy(QSizePolicy::Ignored);
    field->setSizePolicy(policy);
    form_->add_row(label, field);
    rows_.push_back({field, std::move(show)});
}

void Inspector::add_subheading(const QString& text, const std::function<bool()>& applies) {
    add_row({}, label(text, Look::Section), applies);
}

void Inspector::add_text(const std::function<QString()>& read, const QString& heading) {
    QLabel* label = plain_label();
    label->setContentsMargins(0, 0, 0, 4);
    const auto fill = [label, read] {
        label->setText(read());
        return !label->text().isEmpty();
    };
    if (heading.isEmpty()) {
        add_row({}, label, fill);
    } else {
        add_subheading(heading, fill);
        add_row({}, label, [label] { return !label->text().isEmpty(); });
    }
}

void Inspector::add_switch(const QString& name, const QString& text, const std::function<std::optional<bool>()>& read,
                           const std::function<void(bool)>& write) {
    auto* box = new QCheckBox(text);
    box->setObjectName(name);
    connect(box, &QCheckBox::clicked, this, write);
    add_row({}, box, [box, read] {
        const std::optional<bool> value = read();
        box->setChecked(value.value_or(false));
        return value.has_value();
    });
}

void Inspector::add_count(const QString& name, const QString& label,
                          const std::function<std::optional<std::array<int, 3>>()>& read,
                          const std::function<void(int)>& write) {
    auto* box = new IgnoresWheel<QSpinBox>;
    box->setObjectName(name);
    box->setKeyboardTracking(false);
    connect(box, &QSpinBox::valueChanged, this, [this, read, write](int value) {
        if (!refreshing_ && read()) {
            write(value);
        }
    });
    add_row(label, box, [box, read] {
        const auto value_and_range = read();
        if (value_and_range) {
            const auto [value, least, most] = *value_and_range;
            box->setRange(least, most);
            box->setValue(value);
        }
        return value_and_range.has_value();
    });
}

NumberEdit* Inspector::add_number(const QString& name, const QString& label, bool is_length,
                                  const std::function<std::optional<double>()>& read,
                                  const std::function<void(double)>& write) {
    auto* edit = new NumberEdit;
    edit->setObjectName(name);
    connect(edit, &NumberEdit::entered, this, [this, edit, read, write] {
        if (!refreshing_ && read() && edit->value()) {
            write(*edit->value());
        }
    });
    add_row(label, edit, [this, edit, is_length, read] {
        if (is_length) {
            edit->set_unit(editor_.unit());
        }
        edit->set_value(read());
        return edit->value().has_value();
    });
    return edit;
}

void Inspector::add_options(const QString& name, const QString& label, const std::function<Options(std::string&)>& read,
                            const std::function<void(const std::string&)>& write) {
    auto* box = new IgnoresWheel<QComboBox>;
    box->setObjectName(name);
    connect(box, &QComboBox::activated, this, [box, write] { write(chosen(*box)); });
    add_row(label, box, [box, read] {
        std::string current;
        box->clear();
        for (const auto& [id, text] : read(current)) {
            box->addItem(text, qs(id));
        }
        choose(*box, current);
        return box->count() > 1;
    });
}

void Inspector::add_chips(const std::function<QStringList()>& read,
                          const std::function<QWidget*(const QString&)>& make) {
    auto* chips = new Chips;
    add_row({}, chips, [chips, read, make, shown = QStringList()]() mutable {
        if (const QStringList wanted = read(); std::exchange(shown, wanted) != wanted) {
            QList<QWidget*> made;
            std::ranges::transform(wanted, std::back_inserter(made), make);
            chips->set(made);
        }
        return !shown.isEmpty();
    });
}

void Inspector::add_commands(MainWindow& window) {
    const auto offered = [this, &window] {
        QStringList names;
        for (const QAction* command : commands_for_card(window)) {
            names << command->objectName();
        }
        return editor_.selection().empty() ? names : names << QString();
    };
    add_chips(offered, [&window](const QString& name) {
        return name.isEmpty()
                   ? menu_button(
                         "more", tr("More"), [&window](QMenu& menu) { fill_context_menu(menu, window.commands()); },
                         Look::Plain)
                   : command_button(*window.findChild<QAction*>(name),
                                    name == window.commands().portrait.objectName() ? tr("Photo…") : QString());
    });
}

} // namespace sandtable::gui
