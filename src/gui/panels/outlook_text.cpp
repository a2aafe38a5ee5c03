#include "outlook_text.hpp"

#include "gui/panels/inspector.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/rules/contacts.hpp"
#include "sandtable/rules/route.hpp"

namespace sandtable::gui {
namespace {

QString arc_name(rules::Arc arc) {
    return std::array{Inspector::tr("front"), Inspector::tr("left flank"), Inspector::tr("right flank"),
                      Inspector::tr("rear")}
        .at(static_cast<std::size_t>(arc));
}

QString spending_text(const Editor& editor) {
    if (editor.selection().empty() || editor.battle().turn == 0) {
        return {};
    }
    const Subject piece = *editor.battle().subject(editor.selection().front());
    const rules::Routes routes(editor.ruleset(), editor.battle(), editor.report());
    const QString spent = editor.length_text(routes.spent(piece));
    try {
        if (const auto allowance = routes.allowance(piece)) {
            return Inspector::tr("%1 of %2 spent").arg(spent, editor.length_text(*allowance));
        }
    } catch (const expr::Error&) {
        return {}; // The findings say why.
    }
    return routes.spent(piece) > 0 ? Inspector::tr("%1 spent").arg(spent) : QString();
}

QStringList fight_lines(const Editor& editor, bool brief) {
    const auto unit = editor.selected_unit();
    const auto contacts_of = [&](std::size_t of) {
        return rules::contacts_of(editor.ruleset(), editor.battle(), editor.report(), of);
    };
    QStringList lines;
    if (!unit) {
        return {};
    }
    for (const rules::Contact& own : contacts_of(*unit)) {
        const rules::Contacts theirs = contacts_of(own.with);
        const auto back = std::ranges::find(theirs, *unit, &rules::Contact::with);
        const QString numbers = Inspector::tr("%1 fight against %2")
                                    .arg(own.fighters.size())
                                    .arg(back == theirs.end() ? 0 : back->fighters.size());
        lines << (brief
                      ? numbers
                      : Inspector::tr("In contact with %1 to its %2: %3")
                            .arg(isolated_name(editor.battle().units[own.with]->label()), arc_name(own.arc), numbers));
    }
    return lines;
}

QString foe_line(const Editor& editor, const planning::Foe& foe) {
    QStringList parts{editor.length_text(foe.distance), arc_name(foe.arc)};
    for (const auto& [holds, word] :
         {std::pair(!foe.seen, Inspector::tr("unseen")), std::pair(foe.shot, Inspector::tr("can shoot")),
          std::pair(foe.reached, Inspector::tr("can reach"))}) {
        if (holds) {
            parts << word;
        }
    }
    return Inspector::tr("• %1: %2").arg(isolated_name(editor.battle().label_of(foe.id)), parts.join(", "));
}

} // namespace

QString running_cost(const Editor& editor) {
    QStringList parts = QStringList{spending_text(editor)} + fight_lines(editor, true);
    parts.removeAll(QString());
    return parts.join("; ");
}

QString outlook_summary(const Editor& editor) {
    constexpr std::size_t most_listed = 20;
    QStringList lines = fight_lines(editor, false);
    const auto outlook = editor.outlook();
    if (!outlook) {
        return lines.join('\n');
    }
    if (const QString spending = spending_text(editor); !spending.isEmpty()) {
        lines.prepend(Inspector::tr("Move: %1").arg(spending));
    }
    if (!outlook->immobile.empty() &&
        !(outlook->allowance && outlook->spent > 0 && within(*outlook->allowance, outlook->spent + noise))) {
        lines << editor.text(outlook->immobile);
    }
    lines << (outlook->foes.empty() ? Inspector::tr("No enemy is in sight or in reach.")
                                    : Inspector::tr("Enemies in sight or in reach:"));
    for (std::size_t i = 0; i < std::min(most_listed, outlook->foes.size()); ++i) {
        lines << foe_line(editor, outlook->foes[i]);
    }
    if (outlook->foes.size() > most_listed) {
        lines << Inspector::tr("and %1 further off").arg(outlook->foes.size() - most_listed);
    }
    return lines.join('\n');
}

} // namespace sandtable::gui
