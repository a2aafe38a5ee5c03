#include "gui/ruleset_editor/inherited_rules.hpp"

#include "gui/ruleset_editor/json_edit.hpp"
#include "gui/widgets/text.hpp"

#include <QGridLayout>
#include <QLabel>
#include <QPushButton>
#include <QTreeWidget>

namespace sandtable::gui {
namespace {

/// A copy that kept these would credit the book with whatever is then changed in it.
bool is_provenance(const QString& key, const QString& value) {
    return key == "origins" || (value.startsWith('"') && QStringList{"origin", "where", "note"}.contains(key));
}

QTreeWidgetItem* child_with_key(const QTreeWidgetItem& owner, const QString& key) {
    for (int i = 0; i < owner.childCount(); ++i) {
        if (normal_id(owner.child(i)->text(0).toStdString()) == normal_id(key.toStdString())) {
            return owner.child(i);
        }
    }
    return nullptr;
}

} // namespace

InheritedRules::InheritedRules(JsonEdit& own, QWidget* parent)
    : QWidget(parent), own_(own), caption_(plain_label()), rules_(new QTreeWidget), rule_(new JsonEdit),
      override_(new QPushButton(tr("&Override This"))) {
    rules_->setObjectName("inherited-rules");
    rules_->setAccessibleName(tr("Inherited rules"));
    rules_->setHeaderHidden(true);
    rules_->setIndentation(14);
    rules_->setFixedWidth(170);
    rule_->setObjectName("inherited-rule");
    rule_->setAccessibleName(tr("Inherited rule"));
    rule_->setReadOnly(true);
    override_->setObjectName("override-rule");
    override_->setToolTip(tr("Copies the rule into your text, for you to change. Keys that you have written stay."));
    auto* grid = new QGridLayout(this);
    grid->addWidget(caption_, 0, 0, 1, 2);
    grid->addWidget(rules_, 1, 0, 2, 1);
    grid->addWidget(rule_, 1, 1);
    grid->addWidget(override_, 2, 1, Qt::AlignRight);
    grid->setRowStretch(1, 1);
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
        follow_cursor();
    }
    show_rule();
}

void InheritedRules::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    follow_cursor();
}

void InheritedRules::list_rules() {
    for (const QString& key : outline_.keys({})) {
        const QStringList members = outline_.keys({key});
        if (members.isEmpty() || key == "examples") {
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
    if (!inherited_ || !isVisible()) {
        return;
    }
    const QStringList path = JsonOutline::caret_at(own_.text(), own_.textCursor().position()).path;
    if (QTreeWidgetItem* section = child_with_key(*rules_->invisibleRootItem(), path.value(0))) {
        QTreeWidgetItem* entry = child_with_key(*section, path.value(1));
        rules_->setCurrentItem(entry ? entry : section);
    }
}

void InheritedRules::show_rule() {
    const QStringList path = chosen_path();
    const JsonOutline::Node* rule = path.isEmpty() || !inherited_ ? nullptr : outline_.find(path);
    if (const QString text = rule ? outline_.formatted(*rule) : QString(); text != rule_->text()) {
        rule_->setPlainText(text);
    }
    // Version 1 has other keys than those that are shown.
    const JsonOutline mine(own_.text());
    const JsonOutline::Node* version = mine.find({"version"});
    const bool is_old = version && version->children.empty() && mine.formatted(*version) == "1";
    override_->setEnabled(rule && !is_old && overriding_text() != own_.text());
    if (!inherited_) {
        caption_->setText(tr("This file \"extends\" no other ruleset, so it inherits nothing."));
    } else if (is_old) {
        caption_->setText(tr("These are the rules of %1 in version 2 of the format. To override one, first delete "
                             "\"version\" from your text.")
                              .arg(isolated_name(inherited_->name)));
    } else if (rule) {
        caption_->setText(tr("%1, as %2 has it:").arg(path.join('.'), isolated_name(inherited_->name)));
    } else {
        caption_->setText(tr("Choose one of the rules of %1, or put the cursor in your change to one.")
                              .arg(isolated_name(inherited_->name)));
    }
}

QString InheritedRules::overriding_text() const {
    const QStringList path = chosen_path();
    const JsonOutline mine(own_.text());
    if (!mine.find(path)) {
        return mine.with_member(path, outline_.formatted(*outline_.find(path), is_provenance));
    }
    QString text = own_.text();
    for (const QString& key : outline_.keys(path)) {
        const QStringList inner = path + QStringList(key);
        if (const QString value = outline_.formatted(*outline_.find(inner), is_provenance);
            !is_provenance(key, value)) {
            text = JsonOutline(text).with_member(inner, value);
        }
    }
    return text;
}

void InheritedRules::override_rule() {
    const QStringList path = chosen_path();
    own_.replace_text(overriding_text());
    const JsonOutline mine(own_.text());
    if (const JsonOutline::Node* rule = mine.find(path)) {
        QTextCursor cursor = own_.textCursor();
        cursor.setPosition(static_cast<int>(rule->start + (mine.is_object(*rule) ? 1 : 0)));
        own_.setTextCursor(cursor);
        own_.centerCursor();
        own_.setFocus();
    }
    show_rule();
}

} // namespace sandtable::gui
