#include "gui/ruleset_editor/inherited_rules.hpp"

#include "gui/ruleset_editor/json_edit.hpp"
#include "gui/widgets/text.hpp"
#include "gui/widgets/theme.hpp"

#include <QGridLayout>
#include <QJsonDocument>
#include <QLabel>
#include <QPushButton>
#include <QTreeWidget>

namespace sandtable::gui {
namespace {

QTreeWidgetItem* child_with_key(const QTreeWidgetItem& owner, const QString& key) {
    for (int i = 0; i < owner.childCount(); ++i) {
        if (normal_id(owner.child(i)->text(0).toStdString()) == normal_id(key.toStdString())) {
            return owner.child(i);
        }
    }
    return nullptr;
}

} // namespace

InheritedRules::InheritedRules(JsonEdit& own, MakeEdits make_edits)
    : own_(own), make_edits_(std::move(make_edits)), caption_(plain_label()), complaint_(label({}, Look::Bad)),
      rules_(new QTreeWidget), rule_(new JsonEdit), override_(new QPushButton(tr("&Override This"))) {
    rules_->setObjectName("inherited-rules");
    rules_->setAccessibleName(tr("Inherited rules"));
    rules_->setHeaderHidden(true);
    rules_->setIndentation(14);
    rules_->setFixedWidth(170);
    rule_->setObjectName("inherited-rule");
    rule_->setAccessibleName(tr("Inherited rule"));
    complaint_->setObjectName("override-complaint");
    override_->setObjectName("override-rule");
    override_->setToolTip(tr("Writes into your text what you have changed here, and nothing else."));
    auto* grid = new QGridLayout(this);
    grid->addWidget(caption_, 0, 0, 1, 3);
    grid->addWidget(rules_, 1, 0, 2, 1);
    grid->addWidget(rule_, 1, 1, 1, 2);
    grid->addWidget(complaint_, 2, 1);
    grid->addWidget(override_, 2, 2);
    grid->setRowStretch(1, 1);
    grid->setColumnStretch(1, 1);
    connect(rule_, &QPlainTextEdit::textChanged, this, &InheritedRules::show_caption);
    connect(rules_, &QTreeWidget::currentItemChanged, this, &InheritedRules::show_rule);
    connect(override_, &QPushButton::clicked, this, &InheritedRules::override_rule);
    connect(&own_, &QPlainTextEdit::cursorPositionChanged, this, &InheritedRules::follow_cursor);
    show_rule();
}

void InheritedRules::show_ruleset(const std::shared_ptr<const Ruleset>& inherited) {
    const bool same = inherited && inherited_ && inherited->source == inherited_->source;
    inherited_ = inherited;
    if (!same) {
        rules_->clear();
        outline_ = JsonOutline(inherited ? qs(inherited->source) : QString());
        list_rules();
        show_rule();
        follow_cursor();
    }
}

void InheritedRules::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    follow_cursor();
}

void InheritedRules::list_rules() {
    for (const QString& key : outline_.keys({})) {
        const QStringList members = outline_.keys({key});
        if (members.isEmpty() || key == "examples" || key == "stand_ins") {
            continue;
        }
        auto* section = new QTreeWidgetItem(rules_, {key});
        for (const QString& member : members) {
            if (!is_provenance(member, outline_.formatted(*outline_.find({key, member})))) {
                new QTreeWidgetItem(section, {member});
            }
        }
    }
}

QStringList InheritedRules::chosen_path() const {
    QStringList path;
    for (const QTreeWidgetItem* item = rules_->currentItem(); item; item = item->parent()) {
        path.prepend(item->text(0));
    }
    return path;
}

void InheritedRules::follow_cursor() {
    if (inherited_ && isVisible() && !is_changed()) {
        choose(JsonOutline::caret_at(own_.text(), own_.textCursor().position()).path);
    }
}

void InheritedRules::choose(const QStringList& path) {
    if (QTreeWidgetItem* section = child_with_key(*rules_->invisibleRootItem(), path.value(0))) {
        QTreeWidgetItem* entry = child_with_key(*section, path.value(1));
        rules_->setCurrentItem(entry ? entry : section);
    }
}

QString InheritedRules::inherited_text() const {
    const QStringList path = chosen_path();
    const JsonOutline::Node* rule = path.isEmpty() || !inherited_ ? nullptr : outline_.find(path);
    return rule ? outline_.formatted(*rule) : QString();
}

bool InheritedRules::is_changed() const {
    return rule_->text() != inherited_text();
}

void InheritedRules::show_rule() {
    const QString text = inherited_text();
    rule_->setReadOnly(text.isEmpty());
    rule_->setPlainText(text);
    show_caption();
}

void InheritedRules::show_caption() {
    override_->setEnabled(is_changed());
    complaint_->clear();
    if (!inherited_) {
        caption_->setText(tr("This file \"extends\" no other ruleset, so it inherits nothing."));
    } else if (rule_->isReadOnly()) {
        caption_->setText(tr("Choose one of the rules of %1, or put the cursor in your change to one.")
                              .arg(isolated_name(inherited_->name)));
    } else {
        caption_->setText(tr("%1, as %2 has it. Change it here, and Override This writes only your changes.")
                              .arg(chosen_path().join('.'), isolated_name(inherited_->name)));
    }
}

void InheritedRules::override_rule() {
    QJsonParseError error;
    if (QJsonDocument::fromJson(('[' + rule_->text() + ']').toUtf8(), &error).isNull()) {
        complaint_->setText(tr("This is no longer JSON: %1.").arg(error.errorString()));
        return;
    }
    const QString problem = make_edits_(edits_between(inherited_text(), rule_->text(), chosen_path()));
    if (problem.isEmpty()) {
        show_rule();
    }
    complaint_->setText(problem);
}

} // namespace sandtable::gui
