#include "sandtable/gui/editor.hpp"

#include "sandtable/gui/widgets.hpp"
#include "sandtable/io/battle_file.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/check.hpp"

#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>
#include <QPushButton>
#include <QSettings>
#include <QVBoxLayout>

#include <unordered_set>

namespace sandtable::gui {
namespace {

Actions overruled(Actions actions, const QString& note) {
    for (Action& action : actions) {
        action.force = true;
        action.note = note.toStdString();
    }
    return actions;
}

} // namespace

Editor::Editor(QWidget* window)
    : window_(window), unit_(parse_length_unit(QSettings().value("unit").toString().toStdString())) {
    connect(&document_, &workspace::Document::opened, this, [this] {
        selection_.clear();
        terrain_.clear();
        present(document_.game(), false, false);
        emit selection_changed();
    });
    connect(&document_, &workspace::Document::changed, this, [this] { present(document_.game(), false, false); });
}

void Editor::present(Game game, bool previewing, bool read_only) {
    report_ = game.ruleset ? rules::check(*game.ruleset, game.battle) : Report();
    shown_ = std::move(game);
    previewing_ = previewing;
    read_only_ = read_only;
    bool pruned = false;
    if (!selection_.empty() && (!previewing || read_only)) {
        const Ids ids = battle().piece_ids();
        const std::unordered_set<std::string_view> present(ids.begin(), ids.end());
        pruned = std::erase_if(selection_, [&](const std::string& id) { return !present.contains(id); }) > 0;
    }
    emit changed();
    if (!previewing || read_only) {
        emit settled();
    }
    if (pruned) {
        emit selection_changed();
    }
}

bool Editor::perform(const QString& step, Actions actions) {
    if (read_only_) {
        show_problem(window_, step, tr("This is a past turn. Go back to the present to change anything."));
        return false;
    }
    const Game before = document_.game();
    Outcome outcome = rules::apply_all(*before.ruleset, before.battle, actions);
    for (bool asked = false; std::holds_alternative<Refusal>(outcome); asked = true) {
        const std::optional<QString> note = explain(std::get<Refusal>(outcome));
        if (!note || asked) {
            present(document_.game(), false, false);
            return false;
        }
        actions = overruled(std::move(actions), *note);
        outcome = rules::apply_all(*before.ruleset, before.battle, actions);
    }
    auto& applied = std::get<Applied>(outcome);
    if (applied.battle == before.battle) {
        end_preview();
        return true;
    }
    document_.perform(step, actions);
    emit performed(applied.log);
    return true;
}

std::optional<QString> Editor::explain(const Refusal& refusal) const {
    const QString reason = title_of(refusal.message.text(unit()));
    if (refusal.kind != Refusal::Kind::Forbidden) {
        show_problem(window_, tr("That cannot be done"), reason);
        return std::nullopt;
    }
    QDialog dialog(window_);
    dialog.setObjectName("refusal");
    dialog.setWindowTitle(tr("The rules say no"));
    dialog.setMinimumWidth(440);
    auto* layout = new QVBoxLayout(&dialog);
    layout->addWidget(plain_label(reason));
    if (refusal.citation) {
        layout->addWidget(plain_label(tr("Rule: %1").arg(qs(refusal.citation->text()))));
    }
    auto* note = new QLineEdit;
    note->setPlaceholderText(tr("The umpire's reason, for the log"));
    layout->addWidget(note);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(tr("&Allow Anyway"), QDialogButtonBox::AcceptRole)->setObjectName("allow");
    layout->addWidget(buttons);
    // Enter overrules only once a reason has been typed.
    buttons->button(QDialogButtonBox::Cancel)->setDefault(true);
    connect(note, &QLineEdit::textEdited, &dialog, [&] { dialog.findChild<QPushButton*>("allow")->setDefault(true); });
    connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    return dialog.exec() == QDialog::Accepted ? std::optional(note->text()) : std::nullopt;
}

std::optional<Refusal> Editor::preview(Actions actions) {
    if (read_only_) {
        return std::nullopt;
    }
    const Game& before = document_.game();
    Outcome outcome = rules::apply_all(*before.ruleset, before.battle, actions);
    std::optional<Refusal> refusal;
    if (const auto* refused = std::get_if<Refusal>(&outcome)) {
        refusal = *refused;
        outcome = rules::apply_all(*before.ruleset, before.battle, overruled(std::move(actions), {}));
    }
    auto* applied = std::get_if<Applied>(&outcome);
    present(applied ? Game{before.ruleset, std::move(applied->battle)} : before, true, false);
    return refusal;
}

void Editor::show_only(Battle battle) {
    present({document_.game().ruleset, std::move(battle)}, true, true);
}

void Editor::end_preview() {
    if (previewing_) {
        present(document_.game(), false, false);
    }
}

void Editor::change_ruleset(const QString& step, std::shared_ptr<const Ruleset> ruleset) {
    document_.perform(step, {{act::ChangeRuleset{std::move(ruleset)}}});
}

void Editor::select(Ids ids) {
    if (ids != selection_ || !terrain_.empty()) {
        selection_ = std::move(ids);
        terrain_.clear();
        emit selection_changed();
    }
}

std::optional<std::size_t> Editor::selected_unit() const {
    return selection_.size() == 1 ? battle().unit_index(selection_.front()) : std::nullopt;
}

Ids Editor::selected_on_table() const {
    Ids ids = selection_;
    std::erase_if(ids, [this](const std::string& id) { return !rules::pose_of(battle(), report_, id); });
    return ids;
}

const Terrain* Editor::selected_terrain() const {
    const auto found = std::ranges::find(*battle().terrain, terrain_, &Terrain::id);
    return found == battle().terrain->end() ? nullptr : &*found;
}

void Editor::select_terrain(const std::string& id) {
    terrain_ = id;
    selection_.clear();
    emit selection_changed();
}

QString Editor::name_of(const Ids& ids) const {
    return ids.size() == 1 ? qs(battle().label_of(ids.front())) : tr("%1 pieces").arg(ids.size());
}

LengthUnit Editor::unit() const {
    return unit_.value_or(is_open() ? ruleset().unit : LengthUnit::Centimetre);
}

void Editor::prefer_unit(std::optional<LengthUnit> unit) {
    unit_ = unit;
    QSettings().setValue("unit", unit ? qs(symbol_of(*unit)) : QString());
    emit changed();
    emit settled();
}

QString Editor::text(const Message& message) const {
    return qs(message.text(unit()));
}

QString Editor::length_text(double millimetres) const {
    return qs(format_length(millimetres, unit()));
}

} // namespace sandtable::gui
