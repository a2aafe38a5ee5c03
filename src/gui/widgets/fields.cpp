#include "gui/widgets/fields.hpp"

#include "gui/widgets/text.hpp"
#include "sandtable/io/army_file.hpp"
#include "sandtable/io/ruleset_file.hpp"

#include <QCheckBox>
#include <QLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QSlider>
#include <QSpinBox>

namespace sandtable::gui {
namespace {

/// The army from whose file the rules of an entry in a ruleset box come.
constexpr int army_role = Qt::UserRole + 1;

} // namespace

void choose(QComboBox& box, const std::string& id) {
    box.setCurrentIndex(box.findData(qs(id)));
}

std::string chosen(const QComboBox& box) {
    return box.currentData().toString().toStdString();
}

QComboBox* ruleset_box() {
    auto* box = new QComboBox;
    for (const std::string& id : io::ruleset_ids()) {
        try {
            const QString name = qs(io::load_ruleset(qs(id))->name);
            box->addItem(box->findText(name) < 0 ? name : QString("%1 (%2)").arg(name, qs(id)), qs(id));
        } catch (const io::FileError&) {
            box->addItem(QComboBox::tr("%1 (has errors)").arg(qs(id)), qs(id));
        }
    }
    return box;
}

void choose_rules_of_army(QComboBox& box, const QString& path) {
    const auto rules = io::rules_of_army(path);
    const QString reference = io::army_listing(path).ruleset;
    if (box.findData(reference) < 0) {
        box.addItem(qs(rules->name), reference);
    }
    const int row = box.findData(reference);
    box.setItemData(row, path, army_role);
    box.setCurrentIndex(row);
}

std::shared_ptr<const Ruleset> chosen_ruleset(const QComboBox& box) {
    const QString army = box.currentData(army_role).toString();
    return army.isEmpty() ? io::load_ruleset(box.currentData().toString()) : io::rules_of_army(army);
}

QScrollArea* scrolling(QLayout* page) {
    auto* inside = new QWidget;
    page->setContentsMargins(0, 0, 4, 0);
    inside->setLayout(page);
    auto* area = new QScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    area->setWidgetResizable(true);
    area->setWidget(inside);
    return area;
}

void follow_fields(QWidget& widget, const std::function<void()>& changed) {
    const auto follow = [&]<class Field, class... Values>(void (Field::*signal)(Values...)) {
        for (Field* field : widget.findChildren<Field*>()) {
            QObject::connect(field, signal, &widget, changed);
        }
    };
    follow(&QLineEdit::textChanged);
    follow(&QAbstractButton::toggled);
    follow(&QComboBox::currentIndexChanged);
    follow(&QListWidget::currentRowChanged);
    follow(&QSpinBox::valueChanged);
    for (QSlider* slider : widget.findChildren<QSlider*>()) {
        QObject::connect(slider, &QSlider::valueChanged, &widget, changed);
    }
}

QComboBox* side_box(const Setting& setting, const QString& all) {
    auto* box = new QComboBox;
    box->setObjectName("side");
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(18);
    if (!all.isEmpty()) {
        box->addItem(all, QString());
    }
    for (const Side& side : setting.sides) {
        box->addItem(qs(side.label()), qs(side.id));
    }
    return box;
}

} // namespace sandtable::gui
