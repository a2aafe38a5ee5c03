#include "gui/shell/agenda.hpp"

#include "gui/widgets/text.hpp"
#include "sandtable/play/moves.hpp"

namespace sandtable::gui {
namespace {

QString task_title(const Ruleset& ruleset, const rules::Owed& owed) {
    switch (owed.kind) {
    case rules::Owed::Kind::Test:
        return title_of(ruleset.tests.name_of(owed.id));
    case rules::Owed::Kind::Move:
        return Editor::tr("Compulsory moves");
    case rules::Owed::Kind::Order:
        return Editor::tr("Give orders");
    case rules::Owed::Kind::CarryOut:
        break;
    }
    return play::takes_a_test(ruleset, owed) ? Editor::tr("Reform") : Editor::tr("Carry out orders");
}

} // namespace

std::vector<Task> tasks_of(const Editor& editor) {
    std::vector<Task> tasks;
    if (!editor.is_open() || editor.read_only()) {
        return tasks;
    }
    for (rules::Owed& owed : rules::owed_now(editor.ruleset(), editor.battle(), editor.report())) {
        const QString title = task_title(editor.ruleset(), owed);
        const auto same = std::ranges::find_if(tasks, [&](const Task& task) {
            const rules::Owed& first = task.items.front();
            return task.title == title && first.kind == owed.kind &&
                   (owed.kind != rules::Owed::Kind::Test || first.id == owed.id);
        });
        (same == tasks.end() ? tasks.emplace_back(title) : *same).items.push_back(std::move(owed));
    }
    return tasks;
}

} // namespace sandtable::gui
