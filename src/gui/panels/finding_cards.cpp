#include "gui/panels/finding_cards.hpp"

#include "gui/dialogs/progress_dialog.hpp"
#include "gui/shell/menu_actions.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/model/messages/checks.hpp"
#include "sandtable/model/messages/common.hpp"
#include "sandtable/rules/check.hpp"

#include <QLineEdit>
#include <QPainter>
#include <QShortcut>

#include <unordered_set>

namespace sandtable::gui {
namespace {

constexpr std::size_t most_finding_cards = 25;

/// A finding's sentence, without the notes on what is assumed.
Message gist_of(const Message& message) {
    if (message.pattern() == messages::two_sentences.pattern) {
        const auto part = [&](std::size_t i) { return gist_of(std::get<Message>(message.arguments().at(i).value)); };
        return part(0).then(part(1));
    }
    const bool is_note = message.pattern() == messages::base_assumed.pattern ||
                         message.pattern() == messages::base_usual.pattern ||
                         message.pattern() == messages::rule_assumed.pattern;
    return is_note ? Message() : message;
}

} // namespace

FindingCards::FindingCards(MainWindow& window) : window_(window), editor_(window.editor()) {
    setObjectName("findings");
    (new QVBoxLayout(this))->setContentsMargins({});
    new QShortcut(Qt::Key_Escape, this, &editor_, &Editor::end_preview, Qt::WidgetWithChildrenShortcut);
    window.table().add_overlay([this](QPainter& painter, const render::Map& map) {
        painter.setPen(QPen(render::colours::ink, 1.2, Qt::DashLine));
        for (std::size_t i = 0; offer_ && i < offer_->ghosts.size(); ++i) {
            painter.drawPolygon(map.view.to_screen(offer_->ghosts[i]));
        }
    });
    // Whatever else changes the table ends the offer.
    connect(&editor_, &Editor::changed, this, [this] { offer_.reset(); });
    connect(&editor_, &Editor::selection_changed, this, [this] {
        if (offer_) {
            editor_.end_preview();
        }
    });
}

std::vector<Finding> FindingCards::concerning_selection() const {
    const std::unordered_set<std::string_view> selected(editor_.selection().begin(), editor_.selection().end());
    std::vector<Finding> found;
    for (const Finding& finding : editor_.report().findings) {
        const bool own =
            std::ranges::any_of(finding.subjects, [&](const std::string& id) { return selected.contains(id); });
        if (!editor_.selected_terrain() && (selected.empty() || own)) {
            found.push_back(finding);
        }
    }
    std::ranges::stable_partition(found, [](const Finding& each) { return !each.accepted; });
    return found;
}

bool FindingCards::refresh() {
    std::vector<Finding> findings = offer_ ? std::vector<Finding>() : concerning_selection();
    const std::size_t more = findings.size() - std::min(findings.size(), most_finding_cards) +
                             (editor_.selection().empty() ? editor_.report().unlisted() : 0);
    findings.resize(std::min(findings.size(), most_finding_cards));
    QStringList wanted{QString::number(more), offer_ ? editor_.text(offer_->fix.what) : QString()};
    for (const Finding& finding : findings) {
        wanted << (finding.accepted ? "+" : "") + editor_.text(finding.message);
    }
    if (std::exchange(shown_, wanted) != wanted) {
        discard(std::exchange(cards_, new QWidget));
        auto* column = new QVBoxLayout(cards_);
        column->setContentsMargins({});
        if (offer_) {
            add_offer(*column);
        }
        for (const Finding& finding : findings) {
            add_finding(*column, finding);
        }
        if (more > 0) {
            column->addWidget(label(tr("and %1 more").arg(more), Look::Quiet));
        }
        layout()->addWidget(cards_);
        cards_->show();
    }
    return offer_ || !findings.empty();
}

void FindingCards::add_finding(QVBoxLayout& column, const Finding& finding) {
    const bool is_error = finding.severity == Severity::Error;
    auto* card = new Card(finding.accepted ? Look::Card : is_error ? Look::BadCard : Look::DoubtfulCard);
    const QString text = editor_.text(gist_of(finding.message));
    card->setObjectName("finding");
    card->setToolTip(plain_tip(with_rule(editor_.text(finding.message), finding.citation)));
    card->add_text(finding.accepted ? tr("Let stand: %1").arg(text) : (is_error ? "✗ " : "! ") + text);
    card->on_click(text, [this, finding] {
        Bounds place = editor_.bounds_of(finding.subjects);
        if (finding.line) {
            place.add(finding.line->from);
            place.add(finding.line->to);
        }
        editor_.select(finding.subjects);
        window_.table().reveal(place);
    });
    const std::string key = finding.key();
    if (finding.accepted) {
        card->add_chips({button("take-back", tr("Take back"), [this, key] {
            editor_.perform(tr("Take Back a Decision"), {{act::Accept{key, false}}});
        })});
    } else if (finding.code == code::close_call) {
        card->add_chips({command_button(window_.commands().close_calls, tr("Measure it"))});
    } else {
        card->add_chips({button("fix-it", tr("Fix it"), [this, finding] { offer_fix({finding}); }),
                         button("let-stand", tr("Let it stand"), [this, card, key] { ask_reason(*card, key); })});
    }
    column.addWidget(card);
}

void FindingCards::ask_reason(Card& card, const std::string& key) {
    auto* note = card.findChild<QLineEdit*>();
    if (note) {
        editor_.perform(tr("Let a Finding Stand"), {{act::Accept{key}, false, note->text().toStdString()}});
        return;
    }
    note = new QLineEdit;
    note->setObjectName("note");
    note->setPlaceholderText(tr("A reason for the log, then Enter"));
    note->setAccessibleName(note->placeholderText());
    connect(note, &QLineEdit::returnPressed, this, [this, &card, key] { ask_reason(card, key); });
    card.add(note);
    note->show();
    note->setFocus();
}

void FindingCards::add_offer(QVBoxLayout& column) {
    auto* card = new Card(Look::CurrentCard);
    card->setObjectName("fix-offer");
    card->add_text(tr("Preview: not yet applied"), Look::Doubtful);
    card->add_text(title_of(offer_->fix.what.display(editor_.unit())), Look::Strong);
    card->add_text(editor_.text(gist_of(offer_->finding.message)), Look::Quiet);
    QPushButton* apply = button("fix-apply", tr("Apply"), [this] { fix_first(); });
    apply->setAutoDefault(true); // So that Enter presses it.
    card->add_chips({apply, button("fix-cancel", tr("Cancel"), [this] { editor_.end_preview(); })});
    column.addWidget(card);
}

void FindingCards::fix_first() {
    constexpr std::size_t most_tried = 10;
    if (offer_) {
        const planning::Fix fix = offer_->fix;
        editor_.perform(tr("Fix: %1").arg(editor_.text(fix.what)), fix.actions);
        return;
    }
    std::vector<Finding> tried = concerning_selection();
    tried = tried.empty() ? editor_.report().findings : tried;
    std::erase_if(tried, [](const Finding& each) { return each.accepted || each.code == code::close_call; });
    tried.resize(std::min(tried.size(), most_tried));
    offer_fix(tried);
}

void FindingCards::offer_fix(const std::vector<Finding>& tried) {
    editor_.end_preview();
    const play::Position position = editor_.position(); // A copy, as a phone may change the battle during the search.
    std::optional<Offer> found;
    const auto search = [&](const Progress& progress) {
        for (std::size_t i = 0; i < tried.size() && !found; ++i) {
            const auto report_share = [&](double share) {
                progress((static_cast<double>(i) + share) / static_cast<double>(tried.size()));
            };
            if (auto fix = planning::fix_for(position.game(), position.report(), tried[i], report_share)) {
                found = {std::move(*fix), tried[i]};
            }
        }
    };
    if (editor_.read_only() || !run_with_progress(window_, tr("Looking for a Repair"), search, a_moment)) {
        return;
    }
    if (!found) {
        window_.show_notice(
            "no-fix", tried.empty() ? tr("There is nothing to repair.")
                                    : tr("No repair was found that the rules allow and that breaks nothing else."));
        return;
    }
    for (const std::string& id : found->finding.subjects) {
        if (const Footprint* place = rules::footprint_of(position.battle(), position.report(), id);
            place && !place->empty()) {
            found->ghosts.push_back(place->hull());
        }
    }
    editor_.select(found->finding.subjects);
    editor_.preview(found->fix.actions);
    window_.table().reveal(editor_.bounds_of(editor_.selection()));
    offer_ = std::move(found);
    refresh();
    show();
    findChild<QWidget*>("fix-apply")->setFocus();
}

} // namespace sandtable::gui
