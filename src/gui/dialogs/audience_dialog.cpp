#include "gui/dialogs/audience_dialog.hpp"

#include "gui/widgets/fields.hpp"
#include "gui/widgets/text.hpp"

#include <QCoreApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>

namespace sandtable::gui {
namespace {

struct Audiences {
    Q_DECLARE_TR_FUNCTIONS(Audiences)
};

} // namespace

std::optional<rules::Handout> ask_for_whom(QWidget& parent, const QString& title, const Game& game) {
    rules::Handout handout(game);
    if (!rules::keeps_secrets(handout, game)) {
        return handout;
    }
    QDialog dialog(&parent);
    dialog.setWindowTitle(title);
    QComboBox* audience = side_box(game.battle, Audiences::tr("Everyone"));
    audience->addItem(Audiences::tr("The umpire"), QString());
    QLabel* left_out = plain_label(left_out_text(handout, game));
    left_out->setObjectName("left-out");
    left_out->setAlignment(Qt::AlignTop);
    left_out->setMinimumSize(380, 3 * dialog.fontMetrics().lineSpacing());
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    auto* form = new QFormLayout(&dialog);
    form->addRow(Audiences::tr("&For:"), audience);
    form->addRow(left_out);
    form->addRow(buttons);
    QObject::connect(audience, &QComboBox::currentIndexChanged, &dialog, [&](int row) {
        handout = {game, {chosen(*audience), row == audience->count() - 1}};
        left_out->setText(left_out_text(handout, game));
    });
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    return dialog.exec() == QDialog::Accepted ? std::optional(handout) : std::nullopt;
}

QString left_out_text(const rules::Handout& handout, const Game& real) {
    if (!rules::keeps_secrets(handout, real)) {
        return Audiences::tr("Nothing is kept secret.");
    }
    const std::size_t hidden = real.battle.piece_ids().size() - handout.game.battle.piece_ids().size();
    const QString rest =
        handout.audience.side.empty()
            ? Audiences::tr("Any secret orders, notes, findings and photographs are kept back.")
            : Audiences::tr("Any photographs, and the secret orders, notes and findings of others, are kept back.");
    return hidden == 0 ? rest : Audiences::tr("Hidden pieces left out: %1.").arg(hidden) + '\n' + rest;
}

} // namespace sandtable::gui
