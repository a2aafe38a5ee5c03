#include "gui/ruleset_editor/forms/rule_finder.hpp"

#include "gui/ruleset_editor/forms/new_entry.hpp"
#include "gui/ruleset_editor/forms/rule_search.hpp"
#include "gui/ruleset_editor/forms/value_field.hpp"
#include "gui/widgets/text.hpp"
#include "gui/widgets/theme.hpp"
#include "gui/widgets/wrapping.hpp"

#include <QGridLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QTreeWidget>

#include <numeric>

namespace sandtable::gui {
namespace {

constexpr std::size_t most_fields_shown = 200;

} // namespace

RuleFinder::RuleFinder(MakeEdits make_edits, std::function<void(const QStringList&)> show_text)
    : make_edits_(std::move(make_edits)), search_(new QLineEdit), list_(new QTreeWidget),
      title_(label({}, Look::Title)), about_(label({}, Look::Quiet)), form_(new QScrollArea),
      show_all_(button("show-all-values", tr("Show All Its Values"),
                       [this] {
                           shows_all_ = true;
                           show_rule();
                       })),
      show_text_(button("show-rule-text", tr("Show as Text"), [this, show = std::move(show_text)] { show(chosen_); })) {
    search_->setObjectName("rule-search");
    search_->setAccessibleName(tr("Search for a rule"));
    search_->setClearButtonEnabled(true);
    list_->setObjectName("rule-list");
    list_->setAccessibleName(tr("Rules"));
    list_->setHeaderHidden(true);
    list_->setIndentation(14);
    list_->setFixedWidth(215);
    wrap_rows(*list_);
    title_->setObjectName("rule-title");
    form_->setWidgetResizable(true);
    form_->setFrameShape(QFrame::NoFrame);
    form_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusProxy(search_);

    auto* top = new QHBoxLayout;
    top->addWidget(search_, 1);
    const auto adder = [this](NewEntry::Kind kind) {
        return [this, kind] {
            if (const QStringList added = ask_for_new_entry(*this, ruleset_, kind, make_edits_); !added.isEmpty()) {
                choose(added);
            }
        };
    };
    top->addWidget(button("add-troop-type", tr("Add Troop Type…"), adder(NewEntry::Kind::TroopType)));
    top->addWidget(button("add-race", tr("Add Race…"), adder(NewEntry::Kind::Race)));
    auto* foot = new QHBoxLayout;
    foot->addWidget(show_all_);
    foot->addStretch();
    foot->addWidget(show_text_);
    auto* grid = new QGridLayout(this);
    grid->addLayout(top, 0, 0, 1, 2);
    grid->addWidget(list_, 1, 0, 4, 1);
    grid->addWidget(title_, 1, 1);
    grid->addWidget(about_, 2, 1);
    grid->addWidget(form_, 3, 1);
    grid->addLayout(foot, 4, 1);
    grid->setRowStretch(3, 1);
    grid->setHorizontalSpacing(12);

    connect(search_, &QLineEdit::textChanged, this, [this] {
        shows_all_ = false;
        list_rules(true);
    });
    connect(list_, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* item) {
        chosen_ = item ? item->data(0, Qt::UserRole).toStringList() : QStringList();
        shows_all_ = false;
        show_rule();
    });
    connect(list_, &QTreeWidget::itemClicked, this, [](QTreeWidgetItem* item) { item->setExpanded(true); });
}

void RuleFinder::show_ruleset(std::shared_ptr<const Ruleset> rules, std::shared_ptr<const Ruleset> inherited) {
    is_read_ = is_read_ && rules == ruleset_;
    ruleset_ = std::move(rules);
    inherited_ = std::move(inherited);
    if (isVisible()) {
        read_rules();
    }
}

void RuleFinder::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    read_rules();
}

void RuleFinder::read_rules() {
    if (ruleset_ && !is_read_) {
        is_read_ = true;
        index_ = index_of_rules(*ruleset_, inherited_.get());
        search_->setPlaceholderText(tr("Search for a rule, such as “%1”").arg(search_example(*ruleset_, index_)));
        list_rules(false);
    }
}

void RuleFinder::choose(const QStringList& path) {
    read_rules();
    search_->clear();
    chosen_ = path;
    list_rules(false);
}

const IndexedRule* RuleFinder::chosen_rule() const {
    const auto found = std::ranges::find(index_, chosen_, &IndexedRule::path);
    return found == index_.end() ? nullptr : &*found;
}

void RuleFinder::list_rules(bool take_best) {
    const RuleSearch search(search_->text());
    std::vector<std::pair<int, const IndexedRule*>> found;
    for (const IndexedRule& rule : index_) {
        // A rule that is being changed stays, even if the change takes away what it was found by.
        if (const int score = search.is_empty() ? 1 : search.score(rule);
            score > 0 || (!take_best && rule.path == chosen_)) {
            found.emplace_back(-score, &rule);
        }
    }
    std::ranges::stable_sort(found, {}, [](const auto& each) { return each.first; });
    if (take_best && !search.is_empty()) {
        chosen_ = found.empty() ? QStringList() : found.front().second->path;
    }
    const QSignalBlocker quiet(list_);
    list_->clear();
    QHash<QString, QTreeWidgetItem*> sections;
    for (const auto& [score, rule] : found) {
        QTreeWidgetItem*& section = sections[rule->section];
        if (!section) {
            section = new QTreeWidgetItem(list_, {rule->section});
            QFont bold = list_->font();
            bold.setBold(true);
            section->setFont(0, bold);
            section->setExpanded(!search.is_empty());
        }
        auto* item = new QTreeWidgetItem(section, {rule->name});
        item->setData(0, Qt::UserRole, rule->path);
        if (rule->path == chosen_) {
            section->setExpanded(true);
            list_->setCurrentItem(item);
        }
    }
    show_rule();
}

void RuleFinder::show_rule() {
    const IndexedRule* rule = chosen_rule();
    std::vector<std::size_t> places;
    if (rule && shows_all_) {
        places.resize(rule->values.size());
        std::iota(places.begin(), places.end(), 0);
    } else if (rule) {
        places = RuleSearch(search_->text()).values_in(*rule);
    }
    QStringList about{rule ? rule->about : QString()};
    if (!rule) {
        about << (list_->topLevelItemCount() == 0
                      ? tr("No rule has all of those words. Try fewer, or others.")
                      : tr("Search for a rule, or choose one from the list. Type a new value and press Enter: it is "
                           "written into the text for you, and Undo takes it back."));
    } else if (places.size() > most_fields_shown) {
        about << tr("These are the first %1 of its %2 values. Search for the others.")
                     .arg(most_fields_shown)
                     .arg(places.size());
        places.resize(most_fields_shown);
    } else if (places.empty()) {
        about << tr("It has no number to change.");
    }
    title_->setText(rule ? rule->name : tr("Change a rule"));
    about_->setText(about.join(' ').trimmed());
    show_text_->setVisible(rule != nullptr);
    show_all_->setVisible(rule && !shows_all_ && places.size() < std::min(rule->values.size(), most_fields_shown));
    // Fields are kept where they can be, so that the keyboard stays where it is.
    const auto suits = [&](const ValueField* field, std::size_t place) { return field->suits(rule->values[place]); };
    if (std::ranges::equal(fields_, places, suits)) {
        for (std::size_t i = 0; i < places.size(); ++i) {
            fields_[i]->show_value(rule->values[places[i]]);
        }
    } else {
        make_fields(rule ? *rule : IndexedRule(), places);
    }
}

void RuleFinder::make_fields(const IndexedRule& rule, const std::vector<std::size_t>& places) {
    fields_.clear();
    auto* page = new QWidget;
    auto* grid = new QGridLayout(page);
    grid->setContentsMargins(10, 8, 10, 8);
    grid->setVerticalSpacing(5);
    int row = 0;
    for (QString part; const std::size_t place : places) {
        const RuleValue& value = rule.values[place];
        if (value.part != part) {
            part = value.part;
            QLabel* heading = label(part, Look::Strong);
            heading->setContentsMargins(0, row == 0 ? 0 : 8, 0, 0);
            grid->addWidget(heading, row++, 0, 1, 2);
            if (!value.part_note.isEmpty()) {
                grid->addWidget(label(value.part_note, Look::Quiet), row++, 0, 1, 2);
            }
        }
        QLabel* caption = plain_label(value.label);
        caption->setFixedWidth(165);
        ValueField* field = fields_.emplace_back(new ValueField(value, ruleset_->unit, make_edits_));
        caption->setToolTip(field->toolTip());
        caption->setMinimumHeight(search_->sizeHint().height() - 4);
        grid->addWidget(caption, row, 0, Qt::AlignTop);
        grid->addWidget(field, row++, 1, Qt::AlignVCenter);
    }
    grid->setColumnStretch(1, 1);
    grid->setRowStretch(row, 1);
    // One of the old fields may be making the edit that has led here.
    QWidget* old = form_->takeWidget();
    form_->setWidget(page);
    if (old) {
        old->setParent(this);
        old->deleteLater();
    }
}

} // namespace sandtable::gui
